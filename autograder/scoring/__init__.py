"""Scoring: pure functions from an answer and its reference solution to explained marks."""

from dataclasses import replace
from pathlib import Path

from aurora import exercises
from aurora.cells import Value, as_text, is_blank
from aurora.exercises import Exercise, Kind
from autograder.scoring import items, register, replay
from autograder.scoring.results import Mark, Result

__all__ = ["Mark", "Result", "score"]


def score(exercise: str, answer: Value, reference: Value, *, model: Path | None = None) -> Result:
    """Mark an answer of any shape. `model` replaces the shipped free-text model."""
    spec = exercises.load(exercise)
    marks = tuple(
        mark if mark.reread else replace(mark, reread=spec.reread)
        for mark in _marks(spec, answer, reference, model)
    )
    if is_blank(answer):
        unmet = tuple(replace(mark, met=False, review=False) for mark in marks)
        return Result(exercise, unmet, 0.0, answered=False, note="Sem resposta.")
    if (length := len(as_text(answer).strip())) < spec.minimum:
        doubtful = tuple(replace(mark, review=mark.met) for mark in marks)
        note = f"Texto incompleto: tem {length} dos {spec.minimum} caracteres exigidos."
        return Result(exercise, doubtful, 0.0, note=note)
    earned = sum(mark.weight for mark in marks if mark.met)
    return Result(exercise, marks, earned / (sum(mark.weight for mark in marks) or 1))


def _marks(spec: Exercise, answer: Value, reference: Value, model: Path | None) -> tuple[Mark, ...]:
    if spec.scorer == "labs":
        from autograder.scoring import labs

        return labs.marks(spec, answer, reference)
    if spec.kind is Kind.TEXT:
        from autograder.scoring import text

        return text.marks(spec.id, as_text(answer), as_text(reference), text.load_model(model))
    return _SCORERS[spec.kind](spec, answer, reference)


_SCORERS = {
    Kind.CHOICE: items.pairs,
    Kind.MATCHING: items.pairs,
    Kind.TABLE: items.table,
    Kind.ORDERING: items.order,
    Kind.FILL: items.fill,
    Kind.REGISTER: register.marks,
    Kind.SIMULATION: replay.marks,
}
