"""The first screen: where each task stands, and the next thing to do."""

from dataclasses import dataclass
from statistics import fmean

from autograder.desk import lag
from autograder.desk.receiving import course_warnings
from autograder.panel.replies import Page
from autograder.panel.screens import handing, history, inbox
from autograder.panel.visit import Visit
from autograder.rules.tasks import FINAL, Task


@dataclass(frozen=True)
class Row:
    task: Task
    handed_out: bool
    received: int
    held: int
    mean: float | None
    returned: str


def show(visit: Visit) -> Page:
    term = visit.term
    rows = [_row(visit, task) for task in term.tasks]
    counting = [row for row in rows if row.task.weight or row.received]
    holds = len(inbox.held(visit, term))
    to_return = [row for row in counting if row.received and row.returned != "done"]
    to_come = [row for row in counting if not row.received and row.task.declared]
    if holds:
        step, about = "decide", None
    elif not term.begun and not any(row.task.declared or row.handed_out for row in rows):
        step, about = "rules", None
    elif to_return and _returned(visit, FINAL) != "done":
        step, about = "return", to_return[0]
    elif to_come or not term.begun:
        about = (to_come or sorted(rows, key=lambda row: not row.handed_out))[0]
        step = "receive" if about.handed_out else "hand_out"
    else:
        step, about = "finished" if _returned(visit, FINAL) == "done" else "final", None
    recent = history.lines(visit)[:4]
    return Page(
        "start.html",
        term=term,
        rows=rows,
        warnings=course_warnings(term, ()) if term.begun else (),
        holds=holds,
        step=step,
        about=about,
        recent=[history.told(visit, line) for line in recent],
    )


def _row(visit: Visit, task: Task) -> Row:
    term = visit.term
    results = term.results(task).by_person if task in term.begun else []
    grades = [standing.provisional for standing in results if standing.has_work]
    handed_out = any((visit.desk.root / handing.FOLDER).glob(f"{task.name}-*.zip"))
    mean = fmean(grades) if grades else None
    return Row(
        task, handed_out, len(grades), len(term.held(task)), mean, _returned(visit, task.name)
    )


def _returned(visit: Visit, task: str) -> str:
    """Tell whether the last export is "done" or "outdated". With none, say nothing."""
    sent = [one for one in visit.term.facts.releases if one.task == task and one.given]
    if not sent:
        return ""
    return "outdated" if sent[-1] in lag.outdated(visit.desk.settings, visit.term, task) else "done"
