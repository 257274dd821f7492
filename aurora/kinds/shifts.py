"""Plantão's shifts: the student decides on generated proposals.

A graded answer has the `matricula`, the `casos` that were dealt to it (packed), and `decisoes` by
case. Self-study keeps its own state under `treino`.
"""

from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from typing import Any

from aurora.catalog import Exercise
from aurora.catalog.checking import read
from aurora.catalog.workplaces import first_workplaces, workplace_names, workplaces
from aurora.errors import AuroraError
from aurora.kinds import Lines
from aurora.notebook.cells import Value, as_dict, as_text
from aurora.shifts import answers, dealing
from aurora.shifts.cases import Deal, pack
from aurora.shifts.decisions import KEYS as PARTS
from aurora.shifts.decisions import NO, STATES, YES, Choice, Judged, Slip, judged, opened
from aurora.shifts.draws import Work, bare
from aurora.shifts.editions import CURRENT, EDITIONS, FIRST, Edition
from aurora.shifts.switching import Switch
from aurora.shifts.themes import FAMILIES
from aurora.shifts.training import GOAL, PARTLY, Training

KEYS = ("turma", "faults")


@dataclass(frozen=True)
class Settings:
    """`turma` seeds the graded cases, and `faults` is how many of each family a student gets."""

    turma: str = ""
    faults: int = 3


def settings(exercise: Exercise) -> Settings:
    where = exercise.catalog.where(f"exercises/{exercise.id}/exercise.toml")
    return read(Settings, dict(exercise.extra), where)


def check(exercise: Exercise) -> None:
    if settings(exercise).faults not in answers.FAULTS:
        raise exercise.mistake("faults", "escreva um número de 2 a 6.")
    if not workplace_names(exercise.catalog):
        raise exercise.mistake("kind", "este tipo precisa de um arquivo em content/workplaces/.")


def issued(exercise: Exercise, matricula: str) -> Deal:
    """Deal the shifts that a matrícula is graded on."""
    return _deal(exercise, settings(exercise).turma, matricula, CURRENT)


def _deal(exercise: Exercise, turma: str, matricula: str, edition: Edition) -> Deal:
    places = (first_workplaces if edition is FIRST else workplaces)(exercise.catalog)
    return dealing.graded(places, turma, matricula, settings(exercise).faults, edition)


def answered(exercise: Exercise, value: Value) -> tuple[Judged, ...]:
    """Find the cases that an answer was given to. One that has lost them gets its matrícula's."""
    work = answers.counted(value)
    with suppress(AuroraError):
        return answers.cases_of(work)[1]
    return judged(_dealt_again(exercise, work))


def _dealt_again(exercise: Exercise, work: Work) -> Deal:
    """Deal to the work's matrícula, by the version of the generator that its decisions fit."""
    matricula = as_text(work.get("matricula"))
    deals = [issued(exercise, matricula)]
    with suppress(AuroraError):
        deals.append(_deal(exercise, settings(exercise).turma, matricula, FIRST))
    return max(deals, key=lambda deal: answers.lines_found(work, judged(deal)))


def solved(exercise: Exercise, matricula: str) -> dict[str, Value]:
    deal = issued(exercise, matricula)
    decisions = {case.key: case.right.stored() for case in judged(deal)}
    return {"matricula": deal.student, "decisoes": decisions, "casos": pack(deal)}


def issued_to(_exercise: Exercise, value: Value) -> str:
    """Name the matrícula inside the cases, which replacing the visible one doesn't change."""
    if answers.only_trains(value):
        return ""
    work = answers.counted(value)
    with suppress(AuroraError):
        return opened(as_text(work.get("casos")))[0].student
    return as_text(work.get("matricula"))


def dealt(exercise: Exercise, value: Value, turma: str) -> bool:
    """Tell whether the cases that count are those that `turma` deals to their matrícula."""
    work = answers.counted(value)
    if not answers.begun(work) and not work.get("casos"):
        return bool(issued_to(exercise, value)) and turma == settings(exercise).turma
    try:
        deal, _ = answers.cases_of(work)
        return deal.generator in EDITIONS and deal == _deal(
            exercise, turma, deal.student, EDITIONS[deal.generator]
        )
    except AuroraError:
        return False


def drawn_under(_exercise: Exercise, value: Value) -> str:
    """Name the `turma` that the cases that count say they were dealt under."""
    with suppress(AuroraError):
        return opened(as_text(answers.counted(value).get("casos")))[0].group
    return ""


def strays(_exercise: Exercise, value: Value) -> list[str]:
    return [] if value is None else answers.strays(value)


def lines(_exercise: Exercise, value: Value) -> Lines:
    answer = as_dict(value) | answers.counted(value)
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
    return {"selfChecking": True, "states": STATES}


def respond(exercise: Exercise, question: dict[str, Any], studying: bool) -> dict[str, Any]:
    """Give the widget its cases. Verdicts go only to self-study, and only for its own cases."""
    if studying:
        return _training(exercise, Training.read(question.get("treino")), "next" in question)
    answer = as_dict(question.get("answer"))
    matricula = as_text(question.get("matricula")) or issued_to(exercise, answer)
    deal = issued(exercise, matricula)
    fresh: Work = {"matricula": deal.student, "decisoes": {}, "casos": pack(deal)}
    trained = {key: answer[key] for key in ("treino", "concluido") if key in answer}
    graded = {key: part for key, part in answer.items() if key not in trained}
    switch = Switch(partial(_key, exercise), answers.begun)
    laid = switch.laid_out(graded, as_text(question.get("open")), fresh)
    deal = _on_screen(exercise, laid["answer"])
    laid["answer"] |= trained | {"matricula": deal.student, "casos": pack(deal)}
    return laid | {"shifts": _screens(deal, judged(deal))}


def _on_screen(exercise: Exercise, work: Work) -> Deal:
    with suppress(AuroraError):
        return opened(as_text(work.get("casos")))[0]
    return _dealt_again(exercise, work)


def _key(exercise: Exercise, work: Work) -> str:
    deal = _on_screen(exercise, work)
    return f"{bare(deal.student)} {deal.group}"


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
            [
                name,
                totals.tally[family],
                *(totals.tally[f"{family} {how}"] for how in (*Slip, PARTLY)),
            ]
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
        "whyState": case.verdict.why_state,
        "whole": case.wholly_right(choice),
        "proofs": [line.id for line in case.verdict.proofs],
    }
