"""Reading, writing and adding to the notebooks of `source/`."""

import json
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from aurora.errors import AuroraError
from aurora.notebook import cells
from aurora.notebook.cells import Value
from autograder.course import Course
from autograder.files import write_whole

Json = dict[str, Any]

SETUP = "# Preparação do caderno: não edite esta célula.\nimport aurora\naurora.prepare()"
_TEST = """\
# Correção do exercício {0}: não edite esta célula.
### BEGIN HIDDEN TESTS
from autograder.kernel import points

points("{0}")
### END HIDDEN TESTS"""
_FLAGS = {"grade": False, "locked": False, "schema_version": 3, "solution": False, "task": False}


def read_notebook(path: Path) -> Json:
    try:
        notebook: Json = json.loads(path.read_bytes())
        for cell in notebook["cells"]:
            cell["metadata"].get("nbgrader")
    except (ValueError, KeyError, TypeError, AttributeError):
        raise AuroraError(f"{path} não é um caderno que se possa ler.") from None
    return notebook


def as_json(notebook: Json) -> str:
    """Lay a notebook out as Jupyter does."""
    return json.dumps(notebook, ensure_ascii=False, indent=1, sort_keys=True) + "\n"


def write_notebook(path: Path, notebook: Json) -> None:
    write_whole(path, as_json(notebook))


def replace_code(notebook: Json, old: str, new: str) -> None:
    for cell in notebook["cells"]:
        if cell["cell_type"] == "code" and old in (text := "".join(cell["source"])):
            cell["source"] = text.replace(old, new, 1).splitlines(keepends=True)


def answer_cells(notebook: Json) -> dict[str, Json]:
    code = (cell for cell in notebook["cells"] if cell["cell_type"] == "code")
    return {name: cell for cell in code if (name := cells.exercise_of("".join(cell["source"])))}


def point_cells(notebook_cells: Iterable[Json]) -> dict[str, Json]:
    """Return the nbgrader metadata that holds each exercise's points."""
    flags = (cell["metadata"].get("nbgrader", {}) for cell in notebook_cells)
    return {
        name.removesuffix("-nota"): found
        for found in flags
        if (name := found.get("grade_id", "")).endswith("-nota") and "points" in found
    }


def cell_points(course: Course) -> dict[str, float]:
    return {
        exercise: float(flags["points"])
        for path in (course.root / "source").glob("[!.]*/[!.]*.ipynb")
        for exercise, flags in point_cells(read_notebook(path)["cells"]).items()
    }


def new_notebook(assignment: str, stem: str, title: str) -> Json:
    heading = {"cell_type": "markdown", "id": "titulo", "metadata": {}, "source": [f"# {title}"]}
    return {
        "cells": [heading, code_cell("preparacao", "setup", SETUP)],
        "metadata": {
            "aurora": {
                "assignment": assignment,
                "edition": "source",
                "format": 1,
                "notebook": stem,
            },
            "kernelspec": {"display_name": "Python 3", "language": "python", "name": "python3"},
            "language_info": {"name": "python"},
        },
        "nbformat": 4,
        "nbformat_minor": 5,
    }


def exercise_cells(exercise: str, reference: Value, points: float) -> list[Json]:
    """Make an exercise's two cells: the answer, holding the reference, and its hidden test."""
    test = _TEST.format(exercise)
    return [
        code_cell(exercise, "answer", cells.render(exercise, reference), solution=True),
        code_cell(f"{exercise}-nota", "test", test, grade=True, locked=True, points=points),
    ]


def code_cell(name: str, role: str, source: str, **flags: object) -> Json:
    graded = {"nbgrader": {**_FLAGS, "grade_id": name, **flags}} if flags else {}
    return {
        "cell_type": "code",
        "execution_count": None,
        "id": name,
        "metadata": {"aurora": {"role": role}, "jupyter": {"source_hidden": True}, **graded},
        "outputs": [],
        "source": source.splitlines(keepends=True),
    }
