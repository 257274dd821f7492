"""Writing one task's files, as its results now stand."""

import hashlib
import json
import os
import shutil
from collections.abc import Callable
from pathlib import Path
from urllib.parse import quote

from autograder.marking.standing import Standing
from autograder.marking.term import Results
from autograder.nbgrader_adapter.settings import Settings
from autograder.reports.autograded import write_notebooks
from autograder.reports.feedback import feedback_path, write_feedback
from autograder.reports.files import write
from autograder.reports.grades import grades_csv
from autograder.reports.report import class_report

GRADES = "grades.csv"
REPORT = "relatorio.html"
WRITTEN = ".escritas.json"  # for each student, a digest of what their files were made from


def write_results(
    settings: Settings,
    results: Results,
    version: str,
    key: bool = False,
    progress: Callable[[int, int], None] = lambda done, total: None,
) -> None:
    """Write the class's files, and those of each student for whom something has changed.

    `version` covers our code and the course's content.
    """
    task, folder = results.task, settings.reports(results.task.name)
    common = repr((version, task, results.policy, key))
    common = hashlib.sha256(common.encode(errors="replace")).hexdigest()
    earlier, written = _read(folder / WRITTEN), {}
    recorded = [standing for standing in results.graded if standing.attempts]
    for done, standing in enumerate(recorded, 1):
        made_from = _version(standing, common)
        if earlier.get(standing.key) != (now := f"{made_from} {_on_disk(settings, standing)}"):
            write_notebooks(settings, standing)
            write_feedback(settings, standing, results.setting, key)
            now = f"{made_from} {_on_disk(settings, standing)}"
        written[standing.key] = now
        progress(done, len(recorded))
    for gone in earlier.keys() - written.keys():
        remove_pages(settings, gone, task.name)
    write(folder / WRITTEN, json.dumps(written))
    here = str(folder.resolve())

    def link(standing: Standing) -> str:
        return quote(os.path.relpath(feedback_path(settings, standing), here).replace(os.sep, "/"))

    write(folder / REPORT, class_report(results, settings.course.root, link))
    write(folder / GRADES, grades_csv(results))


def remove_pages(settings: Settings, key: str, task: str) -> None:
    for folder in (settings.autograded(key, task), settings.feedback(key, task)):
        shutil.rmtree(folder, ignore_errors=True)
        if folder.parent.is_dir() and not any(folder.parent.iterdir()):
            folder.parent.rmdir()


def _version(standing: Standing, common: str) -> str:
    entries = [
        (e.digest, e.attempt, e.score, e.comment, e.old_comment, e.result is e.machine or e.result)
        for e in standing.entries
    ]
    attempts = [(a.id, a.source, a.first, a.notes, a.receipt) for a in standing.attempts]
    own = (standing.person.name, standing.state, standing.points, standing.lateness.penalties)
    doubts = (standing.problems, standing.remarks, standing.held, sorted(standing.pending))
    said = ascii((common, entries, attempts, own, standing.lateness.seconds, doubts))
    return hashlib.sha256(said.encode()).hexdigest()[:24]


def _on_disk(settings: Settings, standing: Standing) -> int:
    """Sum a student's files' times, which shows any that was deleted or written by another."""
    place = standing.key, standing.task.name
    folders = (settings.autograded(*place), settings.feedback(*place))
    try:
        return sum(entry.stat().st_mtime_ns for folder in folders for entry in os.scandir(folder))
    except OSError:
        return 0


def _read(path: Path) -> dict[str, str]:
    try:
        return dict(json.loads(path.read_bytes()))
    except (OSError, TypeError, ValueError):
        return {}
