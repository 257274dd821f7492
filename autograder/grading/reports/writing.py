"""Writing everything that follows from the gradebook, as it now stands."""

import os
from collections.abc import Callable
from pathlib import Path
from urllib.parse import quote

from autograder.grading.gradebook import ClassResults, Settings, Standing
from autograder.grading.reports.autograded import write_notebooks
from autograder.grading.reports.feedback import feedback_path, write_feedback
from autograder.grading.reports.files import write
from autograder.grading.reports.grades import grades_csv
from autograder.grading.reports.report import class_report

GRADES = "grades.csv"
REPORT = "relatorio.html"


def publish(
    settings: Settings,
    results: ClassResults,
    *,
    key: bool = False,
    progress: Callable[[int, int], None] = lambda done, total: None,
) -> None:
    name = results.assignment.name
    recorded = [standing for standing in results.graded if standing.recorded]
    for done, standing in enumerate(recorded, 1):
        write_notebooks(settings, results.assignment, standing)
        write_feedback(settings, results, standing, key)
        progress(done, len(recorded))
    folder = settings.reports(name)

    def link(standing: Standing) -> str:
        page = feedback_path(settings, name, standing)
        return quote(Path(os.path.relpath(page, folder.resolve())).as_posix())

    write(folder / REPORT, class_report(results, settings.course.root, link))
    write(folder / GRADES, grades_csv(results))
