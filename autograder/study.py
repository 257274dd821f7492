"""Self-study: the grader's own scoring, behind each widget's "Conferir" button."""

from collections.abc import Mapping
from functools import partial
from typing import Any

from aurora import exercises, kernel
from aurora.cells import Value
from autograder.scoring import score


def enable(references: Mapping[str, Value]) -> None:
    """Give the exercises that are shown from now on their instant feedback."""
    for exercise, reference in references.items():
        kernel.checkers[exercise] = partial(check, exercise, reference)
        score(exercise, reference, reference)  # loads hints and model ahead of the first click


def check(exercise: str, reference: Value, answer: Value) -> dict[str, Any]:
    """Return what the widget shows. The key goes along only where the exercise reveals it."""
    spec, result = exercises.load(exercise), score(exercise, answer, reference)
    shown = ("id", "label", "met", "given", "hint", "reread", "review")
    return {
        "fraction": result.fraction,
        "review": result.review,
        "note": result.note,
        "marks": [{name: getattr(mark, name) for name in shown} for mark in result.marks],
        "reference": exercises.describe(spec, reference) if spec.reveal and result.answered else [],
    }
