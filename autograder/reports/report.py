"""The class report."""

from collections.abc import Callable
from pathlib import Path

from autograder.invocation import command_for
from autograder.marking.standing import Standing
from autograder.marking.term import Results
from autograder.reports import statistics
from autograder.reports.families import families
from autograder.reports.grades import notes
from autograder.reports.history import history
from autograder.reports.pages import render


def class_report(
    results: Results, course: Path, link: Callable[[Standing], str] | None = None
) -> str:
    """Render the report. `link` gives the address of a student's feedback."""
    mistakes, swaps = statistics.misconceptions(results)
    return render(
        "report.html",
        results=results,
        setting=results.setting,
        title=results.task.title,
        link=link,
        command=lambda name, *arguments: command_for(name, course, *arguments),
        notes=notes,
        history=history,
        summary=statistics.summary(results),
        bands=statistics.distribution(results),
        classes=statistics.classes(results),
        exercises=statistics.difficulty(results),
        mistakes=mistakes,
        swaps=swaps,
        families=families(results),
        copies=results.copies,
    )
