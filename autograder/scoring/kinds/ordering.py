"""One mark for each item of an ordering."""

from aurora.catalog import Exercise, Item
from aurora.notebook.cells import Value, as_list
from autograder.scoring.hints import explained
from autograder.scoring.results import Mark


def marks(exercise: Exercise, answer: Value, reference: Value) -> tuple[Mark, ...]:
    """Credit each item that stands in its place. The marks follow the student's order."""

    def place(item: Item, value: Value) -> str:
        names = as_list(value)
        return f"{names.index(item.id) + 1}º lugar" if item.id in names else ""

    return tuple(
        explained(exercise, item.id, item.text, given == wanted != "", given, wanted)
        for item in sorted(exercise.items, key=lambda item: place(item, answer).zfill(12))
        for given, wanted in [(place(item, answer), place(item, reference))]
    )
