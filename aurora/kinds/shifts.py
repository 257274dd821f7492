"""Plantão's shifts: the student decides on generated proposals.

A graded answer has the `matricula`, the `casos` that were dealt to it (packed), and `decisoes` by
case. Self-study keeps its own state under `treino`.
"""

from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from aurora.catalog import Exercise
from aurora.catalog.checking import read
from aurora.catalog.workplaces import workplace_names, workplaces
from aurora.errors import AuroraError
from aurora.kinds import Lines
from aurora.notebook.cells import Value, as_dict, as_text
from aurora.shifts import dealing
from aurora.shifts.cases import Deal, pack
from aurora.shifts.decisions import KEYS as PARTS
from aurora.shifts.decisions import NO, YES, Choice, Judged, Slip, judged, opened
from aurora.shifts.themes import FAMILIES
from aurora.shifts.training import GOAL, Training
from aurora.simulation import State

KEYS = ("turma", "faults")
_AFTER_EXECUTING = (State.RUNNING, State.CONCLUDED, State.STEP_LIMIT, State.UNAVAILABLE)


@dataclass(frozen=True)
class Settings:
    """`turma` seeds the graded cases, and `faults` is how many of each family a student gets."""

    turma: str = ""
    faults: int = 3


def settings(exercise: Exercise) -> Settings:
    where = exercise.catalog.where(f"exercises/{exercise.id}/exercise.toml")
    return read(Settings, dict(exercise.extra), where)


def check(exercise: Exercise) -> None:
    if not 2 <= settings(exercise).faults <= 6:
        raise exercise.mistake("faults", "escreva um número de 2 a 6.")
    if not workplace_names(exercise.catalog):
        raise exercise.mistake("kind", "este tipo precisa de um arquivo em content/workplaces/.")


def issued(exercise: Exercise, matricula: str) -> Deal:
    """Deal the shifts that a matrícula is graded on."""
    chosen = settings(exercise)
    return dealing.graded(workplaces(exercise.catalog), chosen.turma, matricula, chosen.faults)


def solved(exercise: Exercise, matricula: str) -> dict[str, Value]:
    deal = issued(exercise, matricula)
    decisions = {case.key: case.right.stored() for case in judged(deal)}
    return {"matricula": deal.student, "decisoes": decisions, "casos": pack(deal)}


def issued_to(_exercise: Exercise, value: Value) -> str:
    """Name the matrícula inside the cases, which replacing the visible one doesn't change."""
    with suppress(AuroraError):
        return opened(as_text(as_dict(value).get("casos")))[0].student
    return as_text(as_dict(value).get("matricula"))


def strays(_exercise: Exercise, value: Value) -> list[str]:
    answer = as_dict(value)
    if "treino" in answer and "decisoes" not in answer:
        return []
    try:
        deal, _ = opened(as_text(answer.get("casos")))
    except AuroraError as error:
        return [str(error)]
    if not deal.student:
        return ["Os casos desta resposta são de treino, e não os sorteados para uma matrícula."]
    if deal.student != (stated := as_text(answer.get("matricula"))):
        return [f"A resposta diz ser da matrícula {stated}, mas traz os casos de {deal.student}."]
    return []


def lines(_exercise: Exercise, value: Value) -> Lines:
    answer = as_dict(value)
    said = {YES: "executar", NO: "não executar", "": ""}
    choices = {key: Choice.read(one) for key, one in as_dict(answer.get("decisoes")).items()}
    training = Training.read(answer["treino"]) if "treino" in answer else None
    return [
        ("Matrícula", as_text(answer.get("matricula"))),
        ("Treino", f"turno {training.number}" if training else ""),
        *(
            (f"Caso {key}", " | ".join(filter(None, (said[one.execute], one.state, one.line))))
            for key, one in choices.items()
        ),
    ]


def outline(exercise: Exercise) -> dict[str, Any]:
    count = 2 * len(FAMILIES) * settings(exercise).faults
    hidden = ("casos", "anteriores", "semente", "placar", "peso", "registrada")
    return {
        "needs": [{"at": ["decisoes"], "count": count, "noun": "decisões", "having": list(PARTS)}],
        "words": dict.fromkeys(hidden, "") | {"matricula": "matrícula", "decisoes": "decisões"},
    }


def form(_exercise: Exercise) -> dict[str, Any]:
    blocks = [state for state in State if state not in _AFTER_EXECUTING]
    states = {YES: _AFTER_EXECUTING, NO: (*_AFTER_EXECUTING, *blocks)}
    return {
        "selfChecking": True,
        "states": {key: [*map(str, some)] for key, some in states.items()},
    }


def respond(exercise: Exercise, question: dict[str, Any], studying: bool) -> dict[str, Any]:
    """Give the widget its cases. Verdicts go only to self-study, and only for its own cases."""
    if studying:
        return _training(exercise, Training.read(question.get("treino")), "next" in question)
    packed = as_text(question.get("casos"))
    try:
        deal, cases = opened(packed)
    except AuroraError:
        packed = pack(issued(exercise, as_text(question.get("matricula"))))
        deal, cases = opened(packed)
    return {
        "matricula": deal.student,
        "turma": deal.group,
        "current": settings(exercise).turma,
        "casos": packed,
        "shifts": _screens(deal, cases),
    }


def _training(exercise: Exercise, training: Training, advancing: bool) -> dict[str, Any]:
    places = workplaces(exercise.catalog)
    try:
        if opened(training.packed)[0].student:
            training = training.dealt(places)
        elif advancing and training.finished:
            training = training.counted().dealt(places)
    except AuroraError:
        training = training.dealt(places)
    totals = training.counted()
    return {
        "treino": training.stored(),
        "shifts": _screens(*opened(training.packed)),
        "verdicts": {case.key: _feedback(case, choice) for case, choice in training.recorded()},
        "streak": totals.streak,
        "best": totals.best,
        "goal": GOAL,
        "tally": [
            [name, totals.tally[family], *(totals.tally[f"{family} {slip}"] for slip in Slip)]
            for family, name in FAMILIES.items()
        ],
    }


def _screens(deal: Deal, cases: tuple[Judged, ...]) -> list[dict[str, Any]]:
    return [
        {
            "title": shift.title,
            "intro": shift.intro,
            "cases": [
                {
                    "key": one.key,
                    "words": one.case.words,
                    "draft": one.case.draft,
                    "filed": one.case.approval is not None,
                    "lines": [vars(line) for line in one.verdict.lines],
                }
                for one in cases
                if one.shift is shift
            ],
        }
        for shift in deal.shifts
    ]


def _feedback(case: Judged, choice: Choice) -> dict[str, Any]:
    return {
        "slip": str(case.slip(choice) or ""),
        "execute": case.verdict.execute,
        "state": str(case.verdict.state),
        "name": f"{FAMILIES.get(case.case.family, '')}: {case.name}",
        "sequel": case.sequel(choice),
        "reason": case.verdict.reason,
        "proofs": [line.id for line in case.verdict.proofs],
    }
