"""One self-contained page for each student."""

from pathlib import Path

from autograder.grading.gradebook import ClassResults, Settings, Standing
from autograder.grading.intake.submission import Receipt
from autograder.grading.reports.cards import card
from autograder.grading.reports.files import remove_others, write
from autograder.grading.reports.history import RULES, history
from autograder.grading.reports.pages import render

PAGE = "devolutiva.html"


def feedback_path(settings: Settings, assignment: str, standing: Standing) -> Path:
    """`nbgrader fetch_feedback` finds a page only under the name of a submitted notebook."""
    receipt = standing.receipt
    name = f"{receipt.notebook}.html" if receipt.timestamp and receipt.notebook else PAGE
    return settings.feedback(standing.key, assignment) / name


def write_feedback(
    settings: Settings, results: ClassResults, standing: Standing, key: bool
) -> None:
    shown = [entry for entry in standing.entries if entry.question.points or entry.result.answered]
    page = render(
        "feedback.html",
        results=results,
        standing=standing,
        cards=[(entry, card(entry, key=key)) for entry in shown],
        history=history(standing),
        rule=RULES[results.policy.attempts],
    )
    path = write(feedback_path(settings, results.assignment.name, standing), page)
    remove_others(path.parent, "*.html", {path.name})
    write_receipt(path.parent, standing.receipt)


def write_receipt(folder: Path, receipt: Receipt) -> None:
    """Leave what `nbgrader release_feedback` reads beside each page."""
    write(folder / "timestamp.txt", receipt.timestamp)
    write(folder / "submission_secret.txt", receipt.secret)
