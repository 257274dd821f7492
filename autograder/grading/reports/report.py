"""The class report."""

from collections.abc import Callable
from pathlib import Path

from autograder.grading.copies import find_copies
from autograder.grading.gradebook import ClassResults, Standing
from autograder.grading.reports import statistics
from autograder.grading.reports.families import families
from autograder.grading.reports.grades import notes
from autograder.grading.reports.history import history
from autograder.grading.reports.pages import render
from autograder.invocation import command_for


def class_report(
    results: ClassResults, course: Path, link: Callable[[Standing], str] | None = None
) -> str:
    """Render the report. `link` gives the address of a student's feedback."""
    mistakes, swaps = statistics.misconceptions(results)
    return render(
        "report.html",
        results=results,
        link=link,
        command=lambda name, *arguments: command_for(name, course, *arguments),
        notes=notes,
        history=history,
        summary=statistics.summary(results),
        bands=statistics.distribution(results).to_dict("records"),
        classes=statistics.classes(results),
        exercises=statistics.difficulty(results).to_dict("records"),
        mistakes=mistakes.to_dict("records"),
        swaps=swaps.to_dict("records"),
        families=families(results),
        queue=statistics.review_queue(results),
        copies=find_copies(results),
    )
