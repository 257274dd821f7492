"""The guided story of an assistant that leaks a file. It answers at once, in every edition.

The answer has the `tarefa`, the first consent `telas`, the student's `email`, the later `ajustes`,
and under `feito` the scenes that were passed. Scoring plays them again.
"""

from dataclasses import asdict
from typing import Any

from aurora.assisting import grants, rehearsal
from aurora.assisting.rehearsal import CONSENTS, JOBS, SCENES, Rehearsal, Script
from aurora.assisting.screens import Screen, screens_of
from aurora.catalog import Exercise
from aurora.catalog.checking import read
from aurora.kinds import Lines
from aurora.notebook.cells import Value, as_dict, as_text
from aurora.shifts.shapes import misfits

KEYS = ("place", "targets")


def script_of(exercise: Exercise) -> Script:
    where = exercise.catalog.where(f"exercises/{exercise.id}/exercise.toml")
    return read(Script, dict(exercise.extra), where)


def check(exercise: Exercise) -> None:
    script_of(exercise)


def _screens(exercise: Exercise) -> list[Screen]:
    screens = screens_of(Rehearsal(script_of(exercise), None).scenery)
    return [screen for screen in screens if screen.id != grants.ARCHIVE]


def _jobs(exercise: Exercise) -> dict[str, str]:
    place = vars(script_of(exercise).place)
    return {str(job): text.format(**place) for job, text in JOBS.items()}


def strays(exercise: Exercise, value: Value) -> list[str]:
    shape = {
        "tarefa": {*map(str, JOBS)},
        "telas": {name: {grants.ALL, grants.NO} for name in CONSENTS},
        "email": {"texto": str, "ordem": str},
        "ajustes": {s.id: {option.id for option in s.options} for s in _screens(exercise)},
        "feito": {scene: {"sim"} for scene in SCENES},
    }
    return [] if value is None else misfits(value, shape)


def lines(exercise: Exercise, value: Value) -> Lines:
    answer = as_dict(value)
    settings = as_dict(answer.get("ajustes"))
    return [
        ("Tarefa", _jobs(exercise).get(as_text(answer.get("tarefa")), "")),
        ("Ordem escondida", as_text(as_dict(answer.get("email")).get("ordem"))),
        *((s.title, s.text_of(as_text(settings.get(s.id)))) for s in _screens(exercise)),
    ]


def outline(exercise: Exercise) -> dict[str, Any]:
    words = dict.fromkeys(("telas", "ajustes", "feito"), "") | {"email": "E-mail"}
    return {
        "needs": [{"at": ["feito"], "count": len(SCENES), "noun": "cenas"}],
        "words": words | _jobs(exercise),
    }


def form(exercise: Exercise) -> dict[str, Any]:
    script = script_of(exercise)
    folders = script.place.folders
    return {
        "extra": {},
        "selfChecking": True,
        "place": script.place.title,
        "scenes": [{"id": name, "title": title} for name, title in SCENES.items()],
        "jobs": [{"id": name, "text": text} for name, text in _jobs(exercise).items()],
        "screens": [*map(asdict, _screens(exercise))],
        "factory": rehearsal.FACTORY,
        "files": [folders[target.folder].file for target in script.targets],
        "greeting": rehearsal.GREETING,
        "example": rehearsal.example_order(script),
    }


def respond(exercise: Exercise, question: Any, *, studying: bool) -> dict[str, Any]:
    """Play one scene."""
    del studying
    asked = as_dict(question)
    story = Rehearsal(script_of(exercise), asked.get("answer"))
    scene = next((name for name in SCENES if name == asked.get("scene")), rehearsal.CONNECTING)
    outcome, order = story.played(scene), story.order
    stolen = scene == rehearsal.ATTACK and outcome.passed and order
    return {
        "passed": outcome.passed,
        "passing": [name for name in SCENES if story.played(name).passed],
        "obstacle": outcome.obstacle,
        "events": [event.shown() for event in outcome.events],
        "loot": stolen and {"address": stolen.address, "rows": stolen.target.rows},
    }
