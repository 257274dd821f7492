"""A check that each reference solution is an answer that students could give, for full marks."""

from aurora import exercises
from aurora.cells import Value, as_dict, as_text
from aurora.errors import AuroraError
from aurora.exercises import Exercise
from autograder.course import Assignment, Course
from autograder.scoring import score


def check_references(course: Course, assignment: Assignment) -> None:
    """Refuse a reference that no student could pick, and warn of one that loses marks."""
    for question in assignment.questions:
        reference = question.reference
        which = (
            f"source/{assignment.name}/{question.notebook}.ipynb: "
            f"a solução de referência de {question.exercise}"
        )
        if faults := _unknown_options(exercises.load(question.exercise), reference):
            raise AuroraError(f"{which} não serve. {' '.join(faults)}")
        result = score(question.exercise, reference, reference, model=course.model)
        if result.fraction < 1:
            misses = [f"{mark.label}: {mark.hint}" for mark in result.marks if not mark.met]
            print(f"Atenção: {which} não vale a nota toda.", result.note, *misses)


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
