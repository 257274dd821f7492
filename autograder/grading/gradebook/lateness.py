"""What lateness costs: by the course's policy, or else by nbgrader's plugin.

Penalties are worked out whenever results are read, so they follow the teacher's marks.
"""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace
from datetime import UTC, timedelta
from typing import TYPE_CHECKING, Any

from nbgrader.preprocessors import AssignLatePenalties
from sqlalchemy import Connection
from traitlets import TraitError

from aurora.errors import AuroraError
from aurora.folding import same
from autograder.grading.gradebook import marks, worksheets
from autograder.grading.gradebook.settings import Settings
from autograder.grading.gradebook.worksheets import Reported, account_of
from autograder.grading.intake import Origin
from autograder.grading.intake.roster import id_key
from autograder.grading.intake.submission import Attempt
from autograder.grading.policy import DAY, Late
from autograder.nbgrader_adapter import tables as t

if TYPE_CHECKING:
    from autograder.grading.gradebook.standings import Standing


def settle(
    connection: Connection,
    settings: Settings,
    assignment: str,
    standings: Sequence["Standing"],
    only: str | None = None,
) -> list["Standing"]:
    """Give each standing its lateness and penalty, and keep nbgrader's own column in step."""
    late, plugin = settings.policy.late, _plugin(settings)
    submissions = marks.submissions(connection, assignment, only)
    reported = worksheets.read(connection, assignment)
    penalties: dict[str, float] = defaultdict(float)  # by submitted notebook
    settled = []
    for standing in standings:
        row = submissions.get(standing.key)
        counting = [attempt for attempt in standing.attempts if _counts(attempt, standing)]
        delays = [(attempt, _delay(attempt, row, reported)) for attempt in counting]
        overdue = seconds_late(row) if row else 0.0
        if late.charges:
            lost = _by_policy(late, standing, delays, overdue)
            seconds = max((delay for _, delay in delays), default=overdue)
        else:
            lost = _by_plugin(plugin, standing, overdue) if overdue else {}
            seconds = max([overdue, *(delay for _, delay in delays)])
        if lost and not _is_excused(late, standing):
            penalties |= lost
            standing = replace(standing, penalty=round(sum(lost.values()), 2))
        settled.append(replace(standing, seconds_late=seconds) if seconds else standing)
    changes = {
        row.id: {"late_submission_penalty": penalties.get(row.id)}
        for row in marks.notebooks(connection, assignment, only).values()
        if penalties.get(row.id) != row.late_submission_penalty
    }
    t.update(connection, t.submitted_notebook, changes)
    return settled


def _counts(attempt: Attempt, standing: "Standing") -> bool:
    return any(entry.question.exercise in attempt.used for entry in standing.entries)


def _delay(attempt: Attempt, submission: Any, reported: Mapping[str, Reported]) -> float:
    """Return the seconds by which an attempt is known to be late."""
    if attempt.origin is Origin.MOODLE:
        return reported.get(account_of(attempt), Reported()).seconds_late
    if not (attempt.receipt.timestamp and submission and submission.duedate):
        return 0.0
    if not attempt.seconds:
        return seconds_late(submission)
    return max(0.0, attempt.seconds - float(_due(submission).replace(tzinfo=UTC).timestamp()))


def _due(submission: Any) -> Any:
    return submission.duedate + (submission.extension or timedelta())


def _by_policy(
    late: Late, standing: "Standing", delays: Sequence[tuple[Attempt, float]], overdue: float
) -> dict[str, float]:
    """Only the answers that came late pay. Canvas doesn't say how late, which counts as a day."""
    seconds = {
        exercise: delay or DAY * attempt.late
        for attempt, delay in delays
        for exercise in attempt.used
    }
    lost: dict[str, float] = defaultdict(float)
    for entry in standing.entries:
        if share := late.share(seconds.get(entry.question.exercise, 0 if delays else overdue)):
            lost[entry.page] += max(entry.score, 0) * share
    return lost


def _by_plugin(plugin: Any, standing: "Standing", seconds: float) -> dict[str, float]:
    scores: dict[str, float] = defaultdict(float)
    for entry in standing.entries:
        scores[entry.page] += entry.score
    return {
        page: min(max(penalty, 0), score)
        for page, score in scores.items()
        if (penalty := plugin.late_submission_penalty(standing.key, score, seconds)) is not None
    }


def _plugin(settings: Settings) -> Any:
    try:
        (assigner := AssignLatePenalties(config=settings.config)).init_plugin()
    except (ImportError, TraitError) as error:
        raise AuroraError(f"A regra de atraso em nbgrader_config.py não vale: {error}") from None
    return assigner.plugin_inst


def _is_excused(late: Late, standing: "Standing") -> bool:
    ids = {id_key(id) for id in (standing.student.id, *standing.ids)}
    named = map(str, late.excused)
    return any(id_key(who) in ids or same(who, standing.student.name) for who in named)


def seconds_late(submission: Any) -> float:
    if submission.timestamp is None or submission.duedate is None:
        return 0.0
    return max(0.0, float((submission.timestamp - _due(submission)).total_seconds()))


def earned(grade: Any) -> float:
    """Return a grade's points: the teacher's mark if there is one, plus any extra credit."""
    points = grade.auto_score if grade.manual_score is None else grade.manual_score
    return 0.0 if points is None else float(points + (grade.extra_credit or 0))
