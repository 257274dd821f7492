"""Writing everything that follows from the gradebook, as it now stands."""

import os
from collections.abc import Callable
from pathlib import Path
from urllib.parse import quote

from autograder.grading.gradebook import ClassResults, Settings, Standing
from autograder.grading.reports import statistics
from autograder.grading.reports.autograded import write_notebooks
from autograder.grading.reports.feedback import feedback_path, write_feedback
from autograder.grading.reports.files import write
from autograder.grading.reports.grades import grades_csv, notes
from autograder.grading.reports.pages import render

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

    write(folder / REPORT, class_report(results, link))
    write(folder / GRADES, grades_csv(results))


def class_report(results: ClassResults, link: Callable[[Standing], str]) -> str:
    """Render the class report. `link` gives the address of a student's feedback."""
    mistakes, swaps = statistics.misconceptions(results)
    return render(
        "report.html",
        results=results,
        link=link,
        notes=notes,
        summary=statistics.summary(results),
        bands=statistics.distribution(results).to_dict("records"),
        exercises=statistics.difficulty(results).to_dict("records"),
        mistakes=mistakes.to_dict("records"),
        swaps=swaps.to_dict("records"),
        queue=statistics.review_queue(results),
        identical=statistics.identical_texts(results),
    )
