"""`aurora grade` from end to end: intake, scores, gradebook, feedback and report."""

from itertools import count
from pathlib import Path

from autograder.course import Course
from autograder.grading import intake
from autograder.grading.intake.roster import read_roster
from autograder.grading.reports.terminal import print_summary, progress_bar


def grade_class(
    path: Path | None,
    course: Course,
    assignment: str | None = None,
    roster: Path | None = None,
    key: bool = False,
) -> None:
    """Grade what is at `path` along with the earlier submissions, or with no path only those."""
    people = read_roster(roster) if roster else None
    with progress_bar() as stage:
        step, seen = stage("Lendo as entregas"), count(1)
        delivery = path and intake.receive(path, course, assignment, lambda: step(next(seen), None))
        step = stage("Corrigindo")
        # Importing nbgrader takes seconds, which bad input shouldn't have to wait for.
        from autograder.grading import gradebook
        from autograder.grading.reports.writing import publish

        settings = gradebook.Settings.load(course)
        if not delivery:
            name = gradebook.graded_name(settings, assignment)
            delivery = intake.Delivery(course.assignment(name), ())
        source = str(path.resolve()) if path else ""
        with gradebook.open_gradebook(settings) as book:
            replaced = gradebook.grade(
                book, delivery.assignment, delivery.submissions, source, people, step
            )
            results = gradebook.class_results(book, delivery.assignment.name)
            publish(settings, results, key=key, progress=stage("Escrevendo as devolutivas"))
    warnings = [
        *delivery.warnings,
        *(f"A entrega de {s.student.name} mudou e substituiu a anterior." for s in replaced),
    ]
    print_summary(results, course.root, warnings)
