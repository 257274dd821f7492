"""What a hidden test calls when unconfigured nbgrader runs a submission in a kernel."""

from pathlib import Path

from aurora.calls import answers
from aurora.errors import AuroraError
from autograder.course import Course
from autograder.scoring import score


def points(exercise: str) -> float:
    """Explain each miss and return the points earned: nbgrader takes no number as full marks."""
    course, assignment = _course(), Path.cwd().name
    questions = (
        question
        for name in sorted(course.assignments(), key=lambda name: name != assignment)
        for question in course.assignment(name).questions
    )
    if (question := next((q for q in questions if q.exercise == exercise), None)) is None:
        raise AuroraError(f"O exercício {exercise} não está em {course.root / 'source'}.")
    result = score(
        exercise,
        answers.get(exercise),
        question.reference,
        model=course.model,
        catalog=course.catalog,
    )
    if result.note:
        print(result.note)
    for mark in result.marks if result.answered else ():
        if not mark.met:
            print(f"✗ {mark.label}: {mark.hint} Releia “{mark.reread}”.")
        if mark.review:
            print(f"? {mark.label}: a correção automática ficou em dúvida.")
    return result.points(question.points)


def _course() -> Course:
    """Find the course above the folder where nbgrader runs the notebook."""
    for course in map(Course, Path.cwd().parents):
        if course.has_source:
            return course
    raise AuroraError(f"Não há uma pasta source/ com as soluções acima de {Path.cwd()}.")
