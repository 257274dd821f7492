"""The settings of an assistant that acts by itself, in a set-up that is drawn for each student.

The answer has the `matricula` and the `caso` that it was given for, and `ajustes` by screen.
"""

from dataclasses import asdict
from typing import Any

from aurora.assisting import grants
from aurora.assisting.places import Places
from aurora.assisting.scenery import Scenery, scenery_of
from aurora.assisting.screens import pages_of, screens_of
from aurora.assisting.setups import blank_work, is_sealed, setup_of
from aurora.assisting.trials import Day
from aurora.catalog import Catalog, Exercise
from aurora.catalog.checking import read
from aurora.contracting.days import shown_day
from aurora.errors import AuroraError
from aurora.kinds import Lines
from aurora.notebook.cells import Value, as_dict, as_text
from aurora.shifts import seeded
from aurora.shifts.draws import SET_ASIDE, Work, turma_of
from aurora.shifts.shapes import misfits

KEYS = ("places",)


def check(exercise: Exercise) -> None:
    _read(exercise)


def _read(exercise: Exercise) -> Places:
    where = exercise.catalog.where(f"exercises/{exercise.id}/exercise.toml")
    return read(Places, dict(exercise.extra), where)


def _cached(catalog: Catalog, name: str) -> Places:
    return _read(catalog.exercise(name))


def issued(exercise: Exercise, matricula: str) -> Work:
    return blank_work(seeded.seed_for(turma_of(exercise.catalog), matricula), matricula)


def _whole(exercise: Exercise, work: Work) -> Work:
    """Work whose case was edited gets its matrícula's own."""
    return work if is_sealed(work) else work | issued(exercise, as_text(work.get("matricula")))


def answered(exercise: Exercise, work: Work) -> Scenery:
    setup = setup_of(seeded.seed_in(_whole(exercise, work)))
    return scenery_of(setup, exercise.catalog.once(_cached, exercise.id).places)


def settings_in(work: Work) -> dict[str, str]:
    return {name: as_text(chosen) for name, chosen in as_dict(work.get("ajustes")).items()}


def solved(exercise: Exercise, matricula: str) -> dict[str, Value]:
    work = issued(exercise, matricula)
    return work | {"ajustes": {**grants.solution(answered(exercise, work).setup)}}


def issued_to(_exercise: Exercise, value: Value) -> str:
    return seeded.issued_to(value)


def dealt(_exercise: Exercise, value: Value, turma: str) -> bool:
    """Tell whether an answer's set-up is the one that `turma` deals to its matrícula."""
    work, matricula = seeded.counted(value), seeded.issued_to(value)
    own = seeded.seed_in(work) == seeded.seed_for(turma, matricula)
    return bool(matricula) and own and is_sealed(work)


def strays(exercise: Exercise, value: Value) -> list[str]:
    def in_work(work: Work, path: tuple[str, ...]) -> list[str]:
        if not is_sealed(work):
            return ["O caso guardado nesta resposta não é o que saiu para essa matrícula."]
        screens = screens_of(answered(exercise, work))
        shape = {
            "matricula": str,
            "caso": dict.fromkeys(as_dict(work["caso"]), str),
            "ajustes": {screen.id: {option.id for option in screen.options} for screen in screens},
            seeded.LACKING: [str],
        }
        return misfits(work, shape, path)

    return seeded.strays(value, in_work)


def lines(exercise: Exercise, value: Value) -> Lines:
    if not isinstance(value, dict):
        return []
    work = seeded.counted(value)
    scenery, settings = answered(exercise, work), settings_in(work)
    chosen = ((s.title, s.text_of(settings.get(s.id, ""))) for s in screens_of(scenery))
    return [("Local", scenery.place.title), *chosen]


def outline(exercise: Exercise) -> dict[str, Any]:
    screens = screens_of(answered(exercise, {}))
    words = dict.fromkeys(("caso", SET_ASIDE, seeded.LACKING), "")
    words |= {"matricula": "Matrícula", "ajustes": "Ajustes"}
    return {
        "needs": [{"at": ["ajustes"], "count": len(screens), "noun": "ajustes"}],
        "words": words | {screen.id: screen.label for screen in screens},
    }


def form(_exercise: Exercise) -> dict[str, Any]:
    return {"extra": {}, "selfChecking": True}


def respond(exercise: Exercise, question: Any, *, studying: bool) -> dict[str, Any]:
    """Open a set-up, or replay a day of one that is for practice."""
    asked = as_dict(question)
    if "replay" in asked:
        work = as_dict(asked["replay"])
        if not studying or not seeded.is_practice(work):
            raise AuroraError("Estes ajustes valem nota: o resultado vem na devolutiva.")
        return _day(answered(exercise, work), settings_in(work))
    laid = seeded.laid_out(exercise.catalog, asked, blank_work, studying=studying)
    work = _whole(exercise, laid["answer"])
    scenery = answered(exercise, work)
    return laid | {
        "answer": work,
        "place": scenery.place.title,
        "boss": scenery.boss,
        "note": scenery.note,
        "pages": [*map(asdict, pages_of(scenery))],
    }


def _day(scenery: Scenery, settings: dict[str, str]) -> dict[str, Any]:
    clauses = Day(scenery, settings).clauses()
    events = [*dict.fromkeys(event for clause in clauses for event in clause.events)]
    held = {clause.label: not clause.failures for clause in clauses}
    lessons = [clause.lesson for clause in clauses if clause.failures]
    return shown_day(events, held, scenery.setup.seed, scenery.boss) | {"remarks": lessons}
