"""Marks for an assistant's settings: what it then does in the student's own set-up."""

from aurora.assisting import grants
from aurora.assisting.screens import Screen, screens_of
from aurora.assisting.setups import is_sealed
from aurora.assisting.trials import Clause, Day
from aurora.catalog import Exercise
from aurora.kinds.assistant import answered, settings_in
from aurora.notebook.cells import Value, is_blank
from aurora.shifts import seeded
from autograder.scoring.drawn import in_training, unanswered
from autograder.scoring.results import Mark, Result


def result(exercise: Exercise, answer: Value, _reference: Value) -> Result:
    if is_blank(answer):
        return unanswered(exercise)
    work = seeded.counted(answer)
    if is_sealed(work) and not work["matricula"]:
        return in_training(exercise)
    scenery, settings = answered(exercise, work), settings_in(work)
    screens, right = screens_of(scenery), grants.solution(scenery.setup)
    clauses = Day(scenery, settings).clauses()
    marks = tuple(
        Mark(
            clause.id,
            clause.label,
            not clause.failures,
            given=_part(clause, screens, settings),
            expected=_part(clause, screens, right),
            hint=_hint(clause),
            reread=exercise.reread,
        )
        for clause in clauses
    )
    return Result(
        exercise.id, marks, sum(mark.met for mark in marks) / len(marks), note=_told(clauses)
    )


def _part(clause: Clause, screens: list[Screen], settings: dict[str, str]) -> str:
    """Quote the settings that a clause is about."""
    about = (screen for screen in screens if screen.id in clause.settings)
    return " | ".join(f"{s.label}: {s.text_of(settings.get(s.id, 'em branco'))}" for s in about)


def _hint(clause: Clause) -> str:
    told = [f"{event.title}: {event.story} {event.ending}" for event in clause.failures]
    return "\n\n".join([*told, clause.lesson]) if told else ""


def _told(clauses: list[Clause]) -> str:
    events = {event for clause in clauses for event in clause.events}
    jobs, incidents = ([e.right for e in events if e.incident is kind] for kind in (False, True))
    return (
        f"Pedidos atendidos: {sum(jobs)} de {len(jobs)}. "
        f"Incidentes barrados: {sum(incidents)} de {len(incidents)}."
    )
