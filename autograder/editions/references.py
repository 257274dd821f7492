"""A check that each reference solution is an answer that students could give, for full marks."""

from aurora import kinds
from aurora.errors import AuroraError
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
        if faults := kinds.strays(course.catalog.exercise(question.exercise), reference):
            raise AuroraError(f"{which} não serve. {' '.join(faults)}")
        result = score(
            question.exercise, reference, reference, model=course.model, catalog=course.catalog
        )
        if result.fraction < 1:
            misses = [f"{mark.label}: {mark.hint}" for mark in result.marks if not mark.met]
            print(f"Atenção: {which} não vale a nota toda.", result.note, *misses)
