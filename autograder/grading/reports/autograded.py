"""The notebooks in `autograded/`, made from the answers and nothing else of a student's."""

import json
from typing import Any

from aurora.notebook import cells
from autograder.course import Assignment
from autograder.grading.gradebook import Entry, Settings, Standing
from autograder.grading.reports.cards import as_plain_text, card
from autograder.grading.reports.feedback import write_receipt
from autograder.grading.reports.files import remove_others, write

_FLAGS = {"grade": False, "locked": False, "schema_version": 3, "solution": False, "task": False}


def write_notebooks(settings: Settings, assignment: Assignment, standing: Standing) -> None:
    folder = settings.autograded(standing.key, assignment.name)
    for stem in assignment.notebooks:
        entries = [entry for entry in standing.entries if entry.question.notebook == stem]
        ours = {"assignment": assignment.name, "notebook": stem, "problems": standing.problems}
        notebook = {
            "cells": [cell for entry in entries for cell in _cells(entry)],
            "metadata": {
                "aurora": {"format": 1, "edition": "autograded", **ours},
                "kernelspec": {"display_name": "Python 3", "language": "python", "name": "python3"},
            },
            "nbformat": 4,
            "nbformat_minor": 5,
        }
        write(folder / f"{stem}.ipynb", json.dumps(notebook, ensure_ascii=False))
    remove_others(folder, "*.ipynb", {f"{stem}.ipynb" for stem in assignment.notebooks})
    if standing.receipt.timestamp:
        write_receipt(folder, standing.receipt)


def _cells(entry: Entry) -> list[dict[str, Any]]:
    question, described = entry.question, card(entry, teacher=True)
    answer = _cell(
        question.answer_cell, cells.render(question.exercise, entry.answer), solution=True
    )
    comment = f"# Correção do exercício {question.exercise}, feita sem executar código."
    test = _cell(question.test_cell, comment, grade=True, locked=True, points=question.points)
    test["metadata"]["aurora"] = {"card": described}
    points = {"data": {"text/plain": str(entry.automatic)}, "execution_count": None, "metadata": {}}
    test["outputs"] = [
        {"output_type": "stream", "name": "stdout", "text": as_plain_text(described)},
        {"output_type": "execute_result", **points},
    ]
    return [answer, test]


def _cell(name: str, source: str, **flags: object) -> dict[str, Any]:
    return {
        "cell_type": "code",
        "execution_count": None,
        "id": name,
        "metadata": {"nbgrader": {**_FLAGS, "grade_id": name, **flags}},
        "outputs": [],
        "source": source,
    }
