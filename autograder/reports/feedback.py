"""One self-contained page for each student."""

from dataclasses import replace
from pathlib import Path

from autograder.facts.attempts import Receipt, digest
from autograder.marking.final import Final
from autograder.marking.setting import Setting
from autograder.marking.standing import Standing
from autograder.nbgrader_adapter.settings import Settings
from autograder.reports.cards import card
from autograder.reports.files import remove_others, write
from autograder.reports.history import RULES, history
from autograder.reports.pages import render

PAGE = "devolutiva.html"


def feedback_page(standing: Standing, setting: Setting, key: bool = False) -> str:
    """A held grade is left off the page, and so is the reason: nobody is accused."""
    shown = [entry for entry in standing.entries if entry.question.points or entry.result.answered]
    return render(
        "feedback.html",
        setting=setting,
        title=standing.task.title,
        standing=standing,
        cards=[(entry, card(entry, standing, key=key)) for entry in shown],
        history=history(standing),
        rule=RULES[setting.policy.attempts],
    )


def final_page(final: Final, setting: Setting) -> str:
    return render("final.html", setting=setting, title="Nota final", final=final)


def feedback_path(settings: Settings, standing: Standing) -> Path:
    """`nbgrader fetch_feedback` finds a page only under the name of a submitted notebook."""
    receipt = receipt_of(standing)
    name = f"{receipt.notebook}.html" if receipt.timestamp and receipt.notebook else PAGE
    return settings.feedback(standing.key, standing.task.name) / name


def write_feedback(settings: Settings, standing: Standing, setting: Setting, key: bool) -> None:
    path = write(feedback_path(settings, standing), feedback_page(standing, setting, key))
    remove_others(path.parent, "*.html", {path.name})
    write_receipt(path.parent, receipt_of(standing))


def receipt_of(standing: Standing) -> Receipt:
    """`nbgrader release_feedback` stops at the first student who has no secret."""
    receipts = [attempt.receipt for attempt in reversed(standing.attempts)]
    receipt = next((found for found in receipts if found.timestamp), receipts[0])
    return replace(receipt, secret=receipt.secret or digest(standing.attempts[0].id, length=64))


def write_receipt(folder: Path, receipt: Receipt) -> None:
    """Leave what `nbgrader release_feedback` reads beside each page."""
    write(folder / "timestamp.txt", receipt.timestamp)
    write(folder / "submission_secret.txt", receipt.secret)
