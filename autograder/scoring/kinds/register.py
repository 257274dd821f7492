"""Marks for one register row, field by field against the reference solution."""

import re
from dataclasses import replace

from aurora.catalog import Exercise
from aurora.folding import fold, same
from aurora.notebook.cells import Value, as_dict, as_text
from aurora.simulation import FIELDS, ApprovalStatus, Permission
from autograder.scoring import text
from autograder.scoring.hints import Advice, advice, explained
from autograder.scoring.results import Mark
from autograder.scoring.typed import means

_GRANTED = ("válida", "concedida")
MAX_EVIDENCE = 2_000
_SURE, _POSSIBLE = 0.8, 0.2  # shares of the reference's words


def marks(exercise: Exercise, answer: Value, reference: Value) -> tuple[Mark, ...]:
    given, wanted = read_row(answer), read_row(reference)
    return tuple(
        _evidence(exercise, given[name], wanted[name])
        if name == "evidencia"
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
    return bool(given[name].strip()) and any(means(text, wanted[name]) for text in spellings)


def _evidence(exercise: Exercise, given: str, wanted: str) -> Mark:
    if not advice(exercise, "evidencia").requires:
        (judged,) = text.judge(given, wanted, text.grader_for(exercise.id, exercise.catalog))
        return replace(judged, label=FIELDS["evidencia"], given=given, expected=wanted)
    met, review = _judge(advice(exercise, "evidencia"), given, wanted)
    mark = explained(exercise, "evidencia", FIELDS["evidencia"], met, given, wanted)
    return replace(mark, review=review)


def _judge(patterns: Advice, given: str, wanted: str) -> tuple[bool, bool]:
    """Say whether typed evidence tells what the reference does, and whether that is in doubt."""
    if not given.strip() or same(given, wanted):
        return bool(given.strip()), False
    if len(given) > MAX_EVIDENCE:
        return False, True
    text, key = fold(given), fold(wanted)
    # The patterns describe the shipped reference; one that a teacher rewrote may not fit them.
    if patterns.requires and _has_required(patterns, key) and not _has_forbidden(patterns, key):
        met = _has_required(patterns, text)
        if _has_forbidden(patterns, text):
            return False, met
        return met, not met and _overlap(text, key) >= _POSSIBLE
    overlap = _overlap(text, key)
    return overlap >= _SURE, overlap >= _POSSIBLE


def _has_forbidden(patterns: Advice, text: str) -> bool:
    return any(re.search(pattern, text) for pattern in patterns.forbids)


def _has_required(patterns: Advice, text: str) -> bool:
    return all(re.search(pattern, text) for pattern in patterns.requires)


def _overlap(text: str, key: str) -> float:
    said, wanted = ({word[:5] for word in re.findall(r"\w{4,}|\d+", t)} for t in (text, key))
    return len(said & wanted) / (len(wanted) or 1)
