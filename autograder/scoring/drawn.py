"""What the scorers of kinds with drawn cases share."""

from aurora.catalog import Exercise
from autograder.scoring.results import Mark, Result


def in_training(exercise: Exercise) -> Result:
    """Give an answer from self-study nothing, and say why. A teacher may decide otherwise."""
    why = "Esta resposta é do modo de treino, que não tem os casos que valem nota."
    mark = Mark("casos", "Os casos que valem nota", False, hint=why, review=True)
    return Result(exercise.id, (mark,), 0.0, note=why)


def unanswered(exercise: Exercise) -> Result:
    blank = Mark(exercise.id, exercise.title, False, reread=exercise.reread)
    return Result(exercise.id, (blank,), 0.0, answered=False, note="Sem resposta.")
