"""Each item is paired with one of the shared options. The answer has a choice's shape."""

from aurora.catalog import Exercise
from aurora.kinds import choice
from aurora.kinds.choice import lines, strays

__all__ = ["check", "lines", "strays"]


def check(exercise: Exercise) -> None:
    choice.check(exercise)
    if any(item.options != exercise.options for item in exercise.items):
        raise exercise.mistake("items", "ponha as opções em blocos [[options]], comuns a todos.")
