"""One mark for each item."""

from aurora.catalog import Exercise
from aurora.notebook.cells import Value
from autograder.scoring.picks import pick
from autograder.scoring.results import Mark


def marks(exercise: Exercise, answer: Value, reference: Value) -> tuple[Mark, ...]:
    return tuple(
        pick(exercise, item.id, item.text, item, answer, reference) for item in exercise.items
    )
