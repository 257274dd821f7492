"""`aurora grade` from end to end: intake, people, scores, gradebook, reports."""

from itertools import count
from pathlib import Path

from autograder.course import Course
from autograder.grading import intake
from autograder.grading.intake.roster import read_roster
from autograder.grading.policy import load_policy
from autograder.grading.reports.terminal import progress_bar


def grade_class(
    path: Path | None,
    course: Course,
    assignment: str | None = None,
    roster: Path | None = None,
    key: bool = False,
    run_code: bool = False,
) -> None:
    """Grade what is at `path` along with the earlier attempts, or with no path only those."""
    course = Course(course.root)  # its content as it is now, not as the caller last read it
    load_policy(course.root)  # a wrong setting stops the run before any work
    listed = read_roster(roster) if roster else []
    with progress_bar() as stage:
        step, seen = stage("Lendo as entregas"), count(1)
        delivery = path and intake.receive(path, course, assignment, lambda: step(next(seen), None))
        # Importing nbgrader takes seconds, which bad input shouldn't have to wait for.
        from autograder.grading import gradebook, notices
        from autograder.grading.reports.writing import publish

        settings = gradebook.Settings.load(course)
        delivery = delivery or notices.as_before(settings, assignment, required=not roster)
        warnings = notices.before_grading(settings, delivery)
        with gradebook.open_gradebook(settings) as book:
            before = book.term()
            term = before.adding(delivery.attempts, listed).identified()
            scores = gradebook.score_term(
                settings, before, term, book.results, delivery.assignments,
                everyone=path is None, run_code=run_code, progress=stage("Corrigindo"),
            )  # fmt: skip
            book.save(before, term, scores)
            warnings += notices.reworded(book, delivery)
            graded = [
                gradebook.class_results(book, name)
                for name in notices.touched(before, term, scores)
            ]
            for results in graded:
                publish(settings, results, key=key, progress=stage("Escrevendo as devolutivas"))
    notices.report(graded, delivery, before, term, course, warnings)
