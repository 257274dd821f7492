"""One mark, for a short typed answer."""

from aurora.catalog import Exercise
from aurora.folding import same
from aurora.notebook.cells import Value, as_text
from autograder.scoring.hints import explained
from autograder.scoring.results import Mark


def marks(exercise: Exercise, answer: Value, reference: Value) -> tuple[Mark, ...]:
    given, wanted = as_text(answer), as_text(reference)
    met = same(given, wanted) or same(given, f"{exercise.label} {wanted}")
    return (explained(exercise, "resposta", exercise.label, met, given, wanted),)
