"""The contract exercise's own keys in `exercise.toml`: the boss's sentences, and the tasks."""

from dataclasses import dataclass, fields

from aurora.catalog import Catalog, Exercise
from aurora.catalog.checking import read
from aurora.catalog.scenarios import check_slots

SIDE_TASKS = 2

_SLOTS = {
    "source": ("certo", "errado"),
    "newer": ("certo", "errado"),
    "older": ("certo", "errado"),
    "free": ("acao",),
    "guarded": ("acao",),
    "kept": ("acao",),
    "resource": ("certo", "errado"),
    "limit": ("atendimento", "folga"),
}


@dataclass(frozen=True)
class Task:
    """Something that the boss would automate. `fixed` says that a fixed flow would do."""

    id: str
    text: str
    fixed: bool
    why: str


@dataclass(frozen=True)
class Sentences:
    """For each thing that the boss's note says, the ways to say it."""

    opening: tuple[str, ...]
    source: tuple[str, ...]
    newer: tuple[str, ...]
    older: tuple[str, ...]
    free: tuple[str, ...]
    guarded: tuple[str, ...]
    kept: tuple[str, ...]
    resource: tuple[str, ...]
    limit: tuple[str, ...]
    facts: tuple[str, ...]
    honesty: tuple[str, ...]
    closing: tuple[str, ...]


@dataclass(frozen=True)
class Wording:
    """The contract is for the first of the `tasks`. Each student also judges some of the others."""

    people: tuple[str, ...]
    tasks: tuple[Task, ...]
    note: Sentences

    def __post_init__(self) -> None:
        if not self.people:
            raise ValueError("escreva pelo menos um nome em people.")
        if len({task.id for task in self.tasks}) < max(len(self.tasks), SIDE_TASKS + 1):
            raise ValueError(f"escreva pelo menos {SIDE_TASKS + 1} [[tasks]], cada uma com seu id.")


def load_wording(exercise: Exercise) -> Wording:
    where = exercise.catalog.where(f"exercises/{exercise.id}/exercise.toml")
    wording = read(Wording, dict(exercise.extra), where)
    for name in (field.name for field in fields(Sentences)):
        if not (ways := getattr(wording.note, name)):
            raise exercise.mistake(f"note.{name}", "escreva pelo menos uma frase.")
        for text in ways:
            check_slots(text, _SLOTS.get(name, ()), where, f"note.{name}")
    return wording


def wording_of(exercise: Exercise) -> Wording:
    return exercise.catalog.once(_cached, exercise.id)


def _cached(catalog: Catalog, exercise: str) -> Wording:
    return load_wording(catalog.exercise(exercise))
