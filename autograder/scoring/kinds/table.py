"""One mark for each cell of the table."""

from aurora.catalog import Exercise
from aurora.notebook.cells import Value, as_dict
from autograder.scoring.picks import pick
from autograder.scoring.results import Mark


def marks(exercise: Exercise, answer: Value, reference: Value) -> tuple[Mark, ...]:
    return tuple(
        pick(
            exercise,
            f"{item.id}.{column.id}",
            f"{item.text} — {column.text}",
            column,
            as_dict(answer).get(item.id),
            as_dict(reference).get(item.id),
        )
        for item in exercise.items
        for column in exercise.columns
    )
