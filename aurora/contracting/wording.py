"""The contract exercise's own keys in `exercise.toml`: the boss's sentences, and the tasks."""

from dataclasses import dataclass, fields, replace
from typing import Any

from aurora.catalog import Catalog, Exercise
from aurora.catalog.checking import mistake, read
from aurora.catalog.scenarios import check_slots

SIDE_TASKS = 2
FIXED, AGENT = "fixo", "agente"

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
    """Something that the boss would automate. `fixed` says that a fixed flow would do.

    That key and its `why` are in `hints.toml`. Only courses made before that have them here.
    """

    id: str
    text: str
    fixed: bool | None = None
    why: str = ""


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


def without_keys(table: dict[str, Any]) -> dict[str, Any]:
    """Take the keys out of an `exercise.toml` that has them."""
    tasks = [{"id": task["id"], "text": task["text"]} for task in table["tasks"]]
    return table | {"tasks": tasks}


def keyed_tasks(exercise: Exercise) -> dict[str, Task]:
    """Give each task its key. A kernel of a graded edition has none, and never asks."""
    return exercise.catalog.once(_keyed, exercise.id)


def _keyed(catalog: Catalog, exercise: str) -> dict[str, Task]:
    file = f"exercises/{exercise}/hints.toml"
    table = catalog.toml(file) if file in catalog.files else {}
    hints = read(dict[str, dict[str, Any]], table.get("marks", {}), catalog.where(file), "marks")

    def keyed(task: Task) -> Task:
        if task.fixed is not None:
            return task
        key = f"marks.{task.id}.when"
        wrong = hints.get(task.id, {}).get("when", {})
        match [*read(dict[str, str], wrong, catalog.where(file), key).items()]:
            case [(choice, why)] if choice in (FIXED, AGENT):
                return replace(task, fixed=choice == AGENT, why=why)
        remedy = f'explique só a escolha errada: {FIXED} = "…" ou {AGENT} = "…".'
        raise mistake(catalog.where(file), key, remedy)

    return {task.id: keyed(task) for task in wording_of(catalog.exercise(exercise)).tasks}


def _cached(catalog: Catalog, exercise: str) -> Wording:
    return load_wording(catalog.exercise(exercise))
