"""Scoring: pure functions from an answer and its reference solution to explained marks."""

import unicodedata
from dataclasses import replace
from importlib import import_module
from pathlib import Path
from typing import cast

from aurora.catalog import Catalog, shipped
from aurora.notebook.cells import Value, as_text, is_blank
from autograder.scoring.results import MODEL, NO_IDEA, Mark, Result

__all__ = ["Mark", "Result", "score"]


def score(
    exercise: str,
    answer: Value,
    reference: Value,
    *,
    model: Path | None = None,
    catalog: Catalog | None = None,
) -> Result:
    """Mark an answer of any shape. `model` and `catalog` replace the shipped ones."""
    catalog = catalog or shipped()
    spec = (catalog.once(_with_model, model) if model else catalog).exercise(exercise)
    module = "labs" if spec.scorer == "labs" else f"kinds.{spec.kind}"
    scorer = import_module(f"{__name__}.{module}")
    if hasattr(scorer, "result"):  # a kind whose fraction is not a share of its marks
        return cast(Result, scorer.result(spec, answer, reference))
    marks = tuple(
        mark if mark.reread else replace(mark, reread=spec.reread)
        for mark in scorer.marks(spec, answer, reference)
    )
    if is_blank(answer):
        unmet = tuple(replace(mark, met=False, review=False) for mark in marks)
        return Result(exercise, unmet, 0.0, answered=False, note="Sem resposta.")
    if (length := len(unicodedata.normalize("NFC", as_text(answer).strip()))) < spec.minimum:
        doubtful = tuple(
            replace(mark, review=mark.met or mark.confidence == NO_IDEA) for mark in marks
        )
        note = f"Texto incompleto: tem {length} dos {spec.minimum} caracteres exigidos."
        return Result(exercise, doubtful, 0.0, note=note)
    earned = sum(mark.weight for mark in marks if mark.met)
    return Result(exercise, marks, earned / (sum(mark.weight for mark in marks) or 1))


def _with_model(catalog: Catalog, model: Path) -> Catalog:
    """Scorers find the model where they find everything else."""
    return Catalog({**catalog.files, MODEL: model})
