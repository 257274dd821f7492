"""One mark, for a short typed answer."""

from aurora.catalog import Exercise
from aurora.notebook.cells import Value, as_text
from autograder.scoring.hints import explained
from autograder.scoring.results import Mark
from autograder.scoring.typed import means


def marks(exercise: Exercise, answer: Value, reference: Value) -> tuple[Mark, ...]:
    given, wanted = as_text(answer), as_text(reference)
    met = means(given, wanted, exercise.label)
    return (explained(exercise, "resposta", exercise.label, met, given, wanted),)
