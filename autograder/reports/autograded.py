"""The notebooks in `autograded/`, made from the answers and nothing else of a student's."""

import json
from typing import Any

from aurora.notebook import cells
from aurora.notebook.cells import as_text
from autograder.marking.standing import Entry, Standing
from autograder.nbgrader_adapter.settings import Settings
from autograder.reports.cards import as_plain_text, card
from autograder.reports.feedback import receipt_of, write_receipt
from autograder.reports.files import remove_others, write
from autograder.reports.wording import sentences
from autograder.rules.ordinary import MANUAL, TASK

_FLAGS = {"grade": False, "locked": False, "schema_version": 3, "solution": False, "task": False}


def write_notebooks(settings: Settings, standing: Standing) -> None:
    task, problems = standing.task, sentences(standing.problems, standing)
    folder = settings.autograded(standing.key, task.name)
    for stem in task.notebooks:
        entries = [entry for entry in standing.entries if entry.question.notebook == stem]
        ours = {"assignment": task.name, "notebook": stem, "problems": problems}
        notebook = {
            "cells": list(
                {c["id"]: c for entry in entries for c in _cells(entry, standing)}.values()
            ),
            "metadata": {
                "aurora": {"format": 1, "edition": "autograded", **ours},
                "kernelspec": {"display_name": "Python 3", "language": "python", "name": "python3"},
            },
            "nbformat": 4,
            "nbformat_minor": 5,
        }
        write(folder / f"{stem}.ipynb", json.dumps(notebook, ensure_ascii=False))
    remove_others(folder, "*.ipynb", {f"{stem}.ipynb" for stem in task.notebooks})
    if (receipt := receipt_of(standing)).timestamp:
        write_receipt(folder, receipt)


def _cells(entry: Entry, standing: Standing) -> list[dict[str, Any]]:
    question, described = entry.question, card(entry, standing, teacher=True)
    comment = f"# Correção do exercício {question.exercise}."
    # Whatever a student wrote goes in a code cell, which no page renders as HTML.
    text = as_text(entry.answer) if question.kind else cells.render(question.exercise, entry.answer)
    answer = _cell(question.answer_cell, text, solution=True)
    test = _cell(question.cell, comment, grade=True, locked=True, points=question.points)
    if question.kind == MANUAL:
        test = _cell(question.cell, text, grade=True, solution=True, points=question.points)
    elif question.kind == TASK:
        test = _cell(question.cell, question.prompt, task=True, locked=True, points=question.points)
    test["metadata"]["aurora"] = {"card": described, "comment": question.answer_cell}
    if question.kind == TASK:
        return [
            {"cell_type": "markdown", **{key: test[key] for key in ("id", "metadata", "source")}}
        ]
    points = {"data": {"text/plain": str(entry.automatic)}, "execution_count": None, "metadata": {}}
    test["outputs"] = [
        {"output_type": "stream", "name": "stdout", "text": as_plain_text(described)},
        {"output_type": "execute_result", **points},
    ]
    return [test] if question.answer_cell in ("", question.cell) else [answer, test]


def _cell(name: str, source: str, **flags: object) -> dict[str, Any]:
    return {
        "cell_type": "code",
        "execution_count": None,
        "id": name[:64],
        "metadata": {"nbgrader": {**_FLAGS, "grade_id": name, **flags}},
        "outputs": [],
        "source": source,
    }
