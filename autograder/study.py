"""Self-study: the grader's own scoring, behind each widget's "Conferir" button."""

from collections.abc import Mapping
from functools import partial
from typing import Any

from aurora import kinds
from aurora.notebook import calls
from aurora.notebook.cells import Value
from autograder.scoring import score


def enable(references: Mapping[str, Value], content: Mapping[str, str] | None = None) -> None:
    """Give instant feedback from now on. `content` has the course's own hints and rubrics."""
    if content:
        calls.carry(content)
    for exercise, reference in references.items():
        calls.checkers[exercise] = partial(check, exercise, reference)
        check(exercise, reference, reference)  # loads hints and model ahead of the first click


def check(exercise: str, reference: Value, answer: Value) -> dict[str, Any]:
    """Return what the widget shows. The key goes along only where the exercise reveals it."""
    spec = calls.catalog().exercise(exercise)
    result = score(exercise, answer, reference, catalog=spec.catalog)
    shown = ("id", "label", "met", "given", "hint", "reread", "review")
    return {
        "fraction": result.fraction,
        "review": result.review,
        "note": result.note,
        "marks": [{name: getattr(mark, name) for name in shown} for mark in result.marks],
        "reference": kinds.describe(spec, reference) if spec.reveal and result.answered else [],
    }
