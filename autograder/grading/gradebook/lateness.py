"""Late penalties by nbgrader's rule and plugin, but always on the marks as they now stand."""

from collections import defaultdict
from datetime import timedelta
from typing import Any

from nbgrader.preprocessors import AssignLatePenalties
from sqlalchemy import Connection
from traitlets import TraitError

from aurora.errors import AuroraError
from autograder.grading.gradebook import marks
from autograder.grading.gradebook.settings import Settings
from autograder.nbgrader_adapter import tables as t


def seconds_late(submission: Any) -> float:
    if submission.timestamp is None or submission.duedate is None:
        return 0.0
    due = submission.duedate + (submission.extension or timedelta())
    return max(0.0, float((submission.timestamp - due).total_seconds()))


def earned(grade: Any) -> float:
    """Return a grade's points: the teacher's mark if there is one, plus any extra credit."""
    points = grade.auto_score if grade.manual_score is None else grade.manual_score
    return 0.0 if points is None else float(points + (grade.extra_credit or 0))


def settle_penalties(
    connection: Connection,
    settings: Settings,
    assignment: str,
    grades: marks.Rows,
    only: str | None,
) -> dict[str, float]:
    """Bring each notebook's penalty up to date, and return each student's total."""
    try:
        (assigner := AssignLatePenalties(config=settings.config)).init_plugin()
    except (ImportError, TraitError) as error:
        raise AuroraError(f"A regra de atraso em nbgrader_config.py não vale: {error}") from None
    submissions = marks.submissions(connection, assignment, only)
    scores: dict[str, float] = defaultdict(float)
    for grade in grades.values():
        scores[grade.notebook_id] += earned(grade)
    totals: dict[str, float] = defaultdict(float)
    changes = {}
    for (key, _), row in marks.notebooks(connection, assignment, only).items():
        penalty = None
        if late := seconds_late(submissions[key]):
            penalty = assigner.plugin_inst.late_submission_penalty(key, scores[row.id], late)
        if penalty is not None:
            penalty = min(max(penalty, 0), scores[row.id])
            totals[key] += penalty
        if penalty != row.late_submission_penalty:
            changes[row.id] = {"late_submission_penalty": penalty}
    t.update(connection, t.submitted_notebook, changes)
    return totals
