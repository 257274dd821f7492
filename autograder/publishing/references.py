"""A check that each reference solution is an answer that students could give, for full marks."""

from aurora import exercises
from aurora.cells import Value, as_dict, as_text
from aurora.errors import AuroraError
from aurora.exercises import Exercise
from autograder.course import Assignment, Course
from autograder.scoring import score


def check_references(course: Course, assignment: Assignment) -> None:
    for question in assignment.questions:
        reference = question.reference
        result = score(question.exercise, reference, reference, model=course.model)
        faults = _unknown_options(exercises.load(question.exercise), reference)
        if result.fraction < 1:
            faults += [result.note] if result.note else []
            faults += [f"{mark.label}: {mark.hint}" for mark in result.marks if not mark.met]
        if faults:
            raise AuroraError(
                f"source/{assignment.name}/{question.notebook}.ipynb: a solução de referência de "
                f"{question.exercise} não vale a nota toda. {' '.join(faults)}"
            )


def _unknown_options(exercise: Exercise, reference: Value) -> list[str]:
    parts = as_dict(reference)
    picks = [
        (column, as_dict(parts.get(item.id)).get(column.id))
        for item in exercise.items
        for column in exercise.columns
    ] or [(item, parts.get(item.id)) for item in exercise.items if item.options]
    return [
        f"“{picked}” não é uma das opções de “{asked.text}”."
        for asked, value in picks
        if (picked := as_text(value)) and picked not in [option.id for option in asked.options]
    ]
