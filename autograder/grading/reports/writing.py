"""Writing everything that follows from the gradebook, as it now stands."""

import hashlib
import json
import os
from collections.abc import Callable
from pathlib import Path
from urllib.parse import quote

from autograder.grading.gradebook import ClassResults, Settings, Standing
from autograder.grading.gradebook.versions import code_version, course_version
from autograder.grading.reports.autograded import write_notebooks
from autograder.grading.reports.feedback import feedback_path, write_feedback
from autograder.grading.reports.files import write
from autograder.grading.reports.grades import grades_csv
from autograder.grading.reports.report import class_report

GRADES = "grades.csv"
REPORT = "relatorio.html"
WRITTEN = ".escritas.json"  # for each student, a digest of what their files were made from

# What a standing's `basis` already covers, and what no page shows.
_COVERED = {
    "exercise",
    "question",
    "answer",
    "answers",
    "result",
    "machine",
    "path",
    "first",
    "last",
}


def publish(
    settings: Settings,
    results: ClassResults,
    *,
    key: bool = False,
    progress: Callable[[int, int], None] = lambda done, total: None,
) -> None:
    """Write the class's files, and those of each student for whom something has changed."""
    name, folder = results.assignment.name, settings.reports(results.assignment.name)
    common = repr((code_version(), course_version(settings, name), results.policy, key))
    earlier, written = _read(folder / WRITTEN), {}
    recorded = [standing for standing in results.graded if standing.recorded]
    for done, standing in enumerate(recorded, 1):
        version = _version(standing, common)
        if earlier.get(standing.key) != (
            now := f"{version} {_on_disk(settings, results, standing)}"
        ):
            write_notebooks(settings, results.assignment, standing)
            write_feedback(settings, results, standing, key)
            now = f"{version} {_on_disk(settings, results, standing)}"
        written[standing.key] = now
        progress(done, len(recorded))
    write(folder / WRITTEN, json.dumps(written))
    here = folder.resolve()

    def link(standing: Standing) -> str:
        page = feedback_path(settings, name, standing)
        return quote(Path(os.path.relpath(page, here)).as_posix())

    write(folder / REPORT, class_report(results, settings.course.root, link))
    write(folder / GRADES, grades_csv(results))


def _version(standing: Standing, common: str) -> str:
    parts = [
        [value for name, value in vars(part).items() if name not in _COVERED]
        for part in (*standing.entries, *standing.attempts)
    ]
    decided = [entry.result for entry in standing.entries if entry.result is not entry.machine]
    own = [value for name, value in vars(standing).items() if name not in ("entries", "attempts")]
    return hashlib.sha256(ascii((common, own, parts, decided)).encode()).hexdigest()[:24]


def _on_disk(settings: Settings, results: ClassResults, standing: Standing) -> int:
    """Sum a student's files' times, which shows any that was deleted or written by another."""
    name = results.assignment.name
    folders = (settings.autograded(standing.key, name), settings.feedback(standing.key, name))
    try:
        return sum(entry.stat().st_mtime_ns for folder in folders for entry in os.scandir(folder))
    except OSError:
        return 0


def _read(path: Path) -> dict[str, str]:
    try:
        return dict(json.loads(path.read_bytes()))
    except (OSError, TypeError, ValueError):
        return {}
