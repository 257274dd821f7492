"""Marks for one register row, field by field against the reference solution."""

from dataclasses import replace

from aurora.catalog import Exercise
from aurora.folding import same
from aurora.notebook.cells import Value, as_dict, as_text
from aurora.simulation import FIELDS, ApprovalStatus, Permission
from autograder.scoring import text
from autograder.scoring.hints import explained
from autograder.scoring.results import Mark
from autograder.scoring.text.rubric import DEFAULT_HINT, EVIDENCE
from autograder.scoring.typed import means

_GRANTED = ("válida", "concedida")


def marks(exercise: Exercise, answer: Value, reference: Value) -> tuple[Mark, ...]:
    given, wanted = read_row(answer), read_row(reference)
    return tuple(
        _evidence(exercise, given[name], wanted[name])
        if name == EVIDENCE
        else explained(
            exercise, name, label, agrees(name, given, wanted), given[name], wanted[name]
        )
        for name, label in FIELDS.items()
    )


def read_row(value: Value) -> dict[str, str]:
    return {name: as_text(as_dict(value).get(name)) for name in FIELDS}


def agrees(name: str, given: dict[str, str], wanted: dict[str, str]) -> bool:
    """Compare one field of two rows, allowing for the spellings that mean the same."""
    spellings = [given[name]]
    if name == "etapa":
        spellings.append(f"Etapa {given[name]}")
    if name == "estado":
        spellings.append(f"encerrado: {given[name]}")
    if name == "aprovacao" and any(means(given[name], spelling) for spelling in _GRANTED):
        spellings.extend(_GRANTED)
    forbidden = same(wanted["permissao"], Permission.FORBIDDEN)
    if name == "aprovacao" and forbidden:
        unasked = (ApprovalStatus.NOT_REQUIRED, "não avaliada")
        if any(same(given[name], spelling) for spelling in unasked):
            spellings.extend(unasked)
    return bool(given[name].strip()) and any(means(typed, wanted[name]) for typed in spellings)


def _evidence(exercise: Exercise, given: str, wanted: str) -> Mark:
    """The text engine's verdict, under the field's name and with the hint from `hints.toml`."""
    (judged,) = text.judge(given, wanted, text.grader_for(exercise.id, exercise.catalog))
    mark = explained(exercise, EVIDENCE, FIELDS[EVIDENCE], judged.met, given, wanted)
    hint = mark.hint if judged.hint == DEFAULT_HINT else judged.hint
    return replace(
        mark, hint=hint, review=judged.review, span=judged.span, confidence=judged.confidence
    )
