"""What a lab exercise is scored with: an answer read as settings, and cases that run them."""

from collections.abc import Callable, Hashable, Mapping
from dataclasses import dataclass
from operator import eq
from typing import Any

from aurora.catalog import Exercise, Item
from aurora.folding import same
from aurora.notebook.cells import Value, as_dict, as_list, as_text


@dataclass(frozen=True)
class Outcome:
    """`facts` decide the mark, and `story` tells them to the student.

    `blame` names the part of the answer at fault, where only the case can tell. A case that
    couldn't run has no facts, and blames the blank part. `suspects` only narrows the search to
    the parts that the story is about.
    """

    facts: Hashable
    story: str
    blame: str = ""
    suspects: frozenset[str] = frozenset()


class BlankError(Exception):
    """A case needs a part of the answer that was left blank."""

    def __init__(self, part: str) -> None:
        self.part = part


class Sheet:
    """An answer as option ids by part. Reading a part that was left blank raises."""

    def __init__(self, exercise: Exercise, chosen: Mapping[str, str]) -> None:
        self.exercise, self.chosen = exercise, chosen
        self.read: list[str] = []

    def __getitem__(self, part: str) -> str:
        if part not in self.chosen:
            raise BlankError(part)
        self.read.append(part)
        return self.chosen[part]

    def order(self) -> list[str]:
        """An ordering's items, first to last."""
        return sorted((item.id for item in self.exercise.items), key=lambda item: int(self[item]))


@dataclass(frozen=True)
class Case:
    """`agrees` takes the student's facts and the reference's."""

    id: str
    label: str
    run: Callable[[Sheet], Outcome]
    weight: float = 1.0
    agrees: Callable[[Any, Any], bool] = eq


def parts(exercise: Exercise) -> dict[str, Item]:
    """Everything there is to answer, under the names that the feedback files use."""
    if exercise.kind != "table":
        return {item.id: item for item in exercise.items}
    return {
        f"{row.id}.{column.id}": Item(
            column.id, f"{row.text.rstrip('.')} — {column.text}", column.options
        )
        for row in exercise.items
        for column in exercise.columns
    }


def read(exercise: Exercise, value: Value) -> dict[str, str]:
    """The parts of an answer that hold a known option. An ordering's hold their places."""
    if exercise.kind == "ordering":
        known = parts(exercise)
        names = dict.fromkeys(name for name in map(as_text, as_list(value)) if name in known)
        return {name: str(place) for place, name in enumerate(names, 1)}
    chosen = {}
    for part, item in parts(exercise).items():
        cell = value
        for name in part.split("."):
            cell = as_dict(cell).get(name)
        if found := [option.id for option in item.options if same(option.id, as_text(cell))]:
            chosen[part] = found[0]
    return chosen
