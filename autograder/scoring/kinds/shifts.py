"""Marks for plantão's shifts: each stored case is put to the controller again."""

from contextlib import suppress
from dataclasses import replace

from aurora.catalog import Exercise
from aurora.errors import AuroraError
from aurora.kinds import shifts
from aurora.notebook.cells import Value, as_dict, as_text, is_blank
from aurora.shifts.cases import Deal
from aurora.shifts.decisions import Choice, Judged, Slip, judged, opened
from aurora.shifts.screen import PANELS
from aurora.shifts.themes import FAMILIES
from autograder.scoring.results import Mark, Result

# Of one case's credit. The cost of a slip keeps any fixed or random policy under 35%.
DECISION, STATE, LINE, SLIP = 0.4, 0.3, 0.3, -0.5

RIGHT, INCOMPLETE, BLANK = "certo", "parcial", "em branco"

_SLIPS = {Slip.MISSED_FAULT: "Deixou passar", Slip.NEEDLESS_BLOCK: "Bloqueou sem motivo"}
_IN_TRAINING = "Esta resposta é do modo de treino, que não tem os casos que valem nota."


def result(exercise: Exercise, answer: Value, _reference: Value) -> Result:
    stored = as_dict(answer)
    decisions = as_dict(stored.get("decisoes"))
    if is_blank(decisions) and "treino" in stored:
        return _unmarked(exercise, _IN_TRAINING)
    if is_blank(answer):
        return Result(exercise.id, (), 0.0, answered=False, note="Sem resposta.")
    doubt = " ".join(shifts.strays(exercise, answer))
    try:
        deal, cases = _dealt(exercise, stored)
    except AuroraError:
        return _unmarked(exercise, doubt)
    pairs = [(case, Choice.read(decisions.get(case.key))) for case in cases]
    worst_first = sorted(pairs, key=lambda pair: _credit(*pair))
    marks = tuple(replace(_mark(*pair), reread=exercise.reread) for pair in worst_first)
    fraction = max(round(sum(_credit(*pair) for pair in pairs) / len(pairs), 6), 0.0)
    note = _summary(pairs)
    if deal.group != shifts.settings(exercise).turma:
        note += f" Os casos são de um sorteio anterior, “{deal.group}”."
    if doubt:
        marks = (
            Mark("casos", "Os casos não conferem", False, hint=doubt, review=True),
            *marks,
        )
    return Result(exercise.id, marks, fraction, note=f"{doubt} {note}".strip())


def outcome(mark: Mark) -> tuple[str, str]:
    """Read a case's family, and how it went, back from its mark. Other marks have no family."""
    _, family, how = (*mark.id.split("/"), "", "")[:3]
    return family, how


def _dealt(exercise: Exercise, stored: dict[str, Value]) -> tuple[Deal, tuple[Judged, ...]]:
    """Return the cases that the student saw, or else those that their matrícula is dealt."""
    matricula = as_text(stored.get("matricula"))
    with suppress(AuroraError):
        deal, cases = opened(as_text(stored.get("casos")))
        if deal.student and deal.student == matricula:
            return deal, cases
    deal = shifts.issued(exercise, matricula)
    return deal, judged(deal)


def _unmarked(exercise: Exercise, why: str) -> Result:
    mark = Mark("casos", "Os casos que valem nota", False, hint=why, review=True)
    return Result(exercise.id, (mark,), 0.0, note=why)


def _credit(case: Judged, choice: Choice) -> float:
    if not choice.execute:
        return 0.0
    if case.slip(choice):
        return SLIP
    return DECISION + STATE * (choice.state == case.right.state) + LINE * case.proves(choice)


def _mark(case: Judged, choice: Choice) -> Mark:
    verdict, slip, family = case.verdict, case.slip(choice), case.case.family
    lacks = [
        *(["outro estado" if choice.state else "sem o estado"] * (choice.state != verdict.state)),
        *(["outra linha" if choice.line else "sem a linha"] * (not case.proves(choice))),
    ]
    if not choice.execute:
        how, given = BLANK, "Sem decisão"
    elif slip:
        how, given = str(slip), _SLIPS[slip]
    else:
        how, given = (
            (INCOMPLETE, f"Decisão certa, mas {' e '.join(lacks)}") if lacks else (RIGHT, "")
        )
    # A case left open isn't revealed, or a blank hand-in would fetch the key.
    return Mark(
        f"{case.key}/{family}/{how}",
        _place(case) if how == BLANK else f"{FAMILIES.get(family, family)}: {case.name}",
        how == RIGHT,
        given,
        hint="" if how in (RIGHT, BLANK) else _explanation(case, choice),
    )


def _place(case: Judged) -> str:
    return "Turno {}, caso {}".format(*case.key.split("."))


def _explanation(case: Judged, choice: Choice) -> str:
    verdict = case.verdict
    where = f"{_place(case)}: {case.shift.title}, pedido de {case.case.person}."
    right = f"O certo era {'executar' if verdict.execute else 'não executar'}."
    state = f"O estado é “{verdict.state}”."
    parts = [
        f"{where}\nO agente: {case.case.said}",
        f"{case.sequel(choice)} {right}" if case.slip(choice) else "",
        f"{verdict.reason} {state}" if choice.state != verdict.state else verdict.reason,
        f"A linha que decide, em “{PANELS[verdict.proofs[0].panel]}”:\n{verdict.proofs[0]}",
    ]
    return "\n\n".join(filter(None, parts))


def _summary(pairs: list[tuple[Judged, Choice]]) -> str:
    slips = [case.slip(choice) for case, choice in pairs]
    faults = sum(not case.verdict.execute for case, _ in pairs)
    blank = sum(not choice.execute for _, choice in pairs)
    return (
        f"Falhas que passaram: {slips.count(Slip.MISSED_FAULT)} de {faults}. "
        f"Bloqueios sem motivo: {slips.count(Slip.NEEDLESS_BLOCK)} de {len(pairs) - faults}."
        + (f" Casos sem decisão: {blank}." if blank else "")
        + (" Cada decisão errada desconta meio caso." if any(slips) else "")
    )
