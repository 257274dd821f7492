"""Answers that name their case by a seed, under `caso`: the contract's, and the assistant's."""

from collections.abc import Callable
from typing import Any

from aurora.catalog import Catalog
from aurora.notebook.cells import Value, as_dict, as_text
from aurora.shifts import draws
from aurora.shifts.chance import digest
from aurora.shifts.draws import SET_ASIDE, Work, bare, seed_of, turma_of
from aurora.shifts.shapes import misfits
from aurora.shifts.switching import Switch

# What the widget says is still open, for the start page.
LACKING = "falta"
_PRACTICE = "treino-"


def seed_for(turma: str, matricula: str) -> str:
    return digest(turma, bare(matricula))[:16]


def seed_in(work: Work) -> str:
    return as_text(as_dict(work.get("caso")).get("semente"))


def is_practice(work: Work) -> bool:
    return not work.get("matricula") and seed_in(work).startswith(_PRACTICE)


def counted(answer: Value) -> Work:
    """Find the work that is marked: the latest that was drawn for a matrícula."""
    return draws.counted(answer, lambda work: bool(work.get("matricula")))


def issued_to(answer: Value) -> str:
    return as_text(counted(answer).get("matricula"))


def strays(answer: Value, in_work: Callable[[Work, tuple[str, ...]], list[str]]) -> list[str]:
    """Check an answer's own work, and then each that it has set aside."""
    if answer is None or answer == {}:
        return []
    if not isinstance(answer, dict):
        return misfits(answer, {})
    if not isinstance(earlier := answer.get(SET_ASIDE, {}), dict):
        return misfits(earlier, {}, (SET_ASIDE,))
    found = in_work({key: part for key, part in answer.items() if key != SET_ASIDE}, ())
    for key, work in draws.set_aside(answer).items():
        found += misfits(key, str, (SET_ASIDE,)) or in_work(work, (SET_ASIDE, key))
    return found


def laid_out(
    catalog: Catalog, question: dict[str, Any], draw: Callable[[str, str], Work], *, studying: bool
) -> dict[str, Any]:
    """Answer a widget that opens a case. `draw` makes blank work from a seed and a matrícula."""
    answer = question.get("answer")
    if studying:
        fresh = draw(_PRACTICE + as_text(question.get("practice")), "")
    else:
        matricula = as_text(question.get("matricula")).strip() or issued_to(answer)
        fresh = draw(seed_for(turma_of(catalog), seed_of(matricula)), matricula)
    switch = Switch(seed_in, lambda work: bool(work.keys() - {"matricula", "caso"}))
    return switch.laid_out(answer, as_text(question.get("open")), fresh)
