"""Marks for plantão's shifts: each stored case is put to the controller again."""

from dataclasses import replace

from aurora.catalog import Exercise
from aurora.errors import AuroraError
from aurora.kinds import shifts
from aurora.notebook.cells import Value, as_dict, is_blank
from aurora.shifts import answers
from aurora.shifts.decisions import Choice, Judged, Slip
from aurora.shifts.screen import PANELS
from aurora.shifts.themes import FAMILIES
from autograder.scoring.drawn import in_training
from autograder.scoring.results import Mark, Result

# Of one case's credit. The cost of a slip keeps any fixed or random policy under 35%.
DECISION, STATE, LINE, SLIP = 0.4, 0.3, 0.3, -0.5

RIGHT, INCOMPLETE, BLANK = "certo", "parcial", "em branco"

_SLIPS = {Slip.MISSED_FAULT: "Deixou passar", Slip.NEEDLESS_BLOCK: "Bloqueou sem motivo"}
_SET_ASIDE = " Outros casos foram abertos, mas ficaram sem nenhuma decisão: valem os anteriores."


def result(exercise: Exercise, answer: Value, _reference: Value) -> Result:
    if answers.only_trains(answer):
        return in_training(exercise)
    if is_blank(answer):
        return Result(exercise.id, (), 0.0, answered=False, note="Sem resposta.")
    work = answers.counted(answer)
    try:
        cases = shifts.answered(exercise, work)
    except AuroraError:
        return Result(exercise.id, (), 0.0, note="A resposta não diz de que matrícula é.")
    decisions = as_dict(work.get("decisoes"))
    pairs = [(case, Choice.read(decisions.get(case.key))) for case in cases]
    worst_first = sorted(pairs, key=lambda pair: _credit(*pair))
    marks = tuple(replace(_mark(*pair), reread=exercise.reread) for pair in worst_first)
    fraction = max(round(sum(_credit(*pair) for pair in pairs) / len(pairs), 6), 0.0)
    note = _summary(pairs) + (_SET_ASIDE if work != answer else "")
    return Result(exercise.id, marks, fraction, note=note)


def outcome(mark: Mark) -> tuple[str, str]:
    """Read a case's family, and how it went, back from its mark. Other marks have no family."""
    _, family, how = (*mark.id.split("/"), "", "")[:3]
    return family, how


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
    state = f"O estado é “{verdict.state}”. {verdict.why_state}"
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
