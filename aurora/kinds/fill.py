"""A word or two, typed. The answer is that text."""

from aurora.catalog import Exercise
from aurora.kinds import Lines
from aurora.notebook.cells import Value, as_text


def lines(exercise: Exercise, value: Value) -> Lines:
    return [(exercise.label, as_text(value))]


def strays(_exercise: Exercise, value: Value) -> list[str]:
    return [] if isinstance(value, str) else ["A resposta não é um texto."]
