"""What lateness costs: by the course's policy, or else by nbgrader's plugin.

Penalties are worked out whenever results are read, so they follow the teacher's marks.
"""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace
from datetime import UTC, timedelta
from typing import TYPE_CHECKING, Any

from nbgrader.preprocessors import AssignLatePenalties
from sqlalchemy import Column, Connection, Integer, MetaData, String, Table, inspect, select
from traitlets import TraitError

from aurora.errors import AuroraError
from aurora.folding import same
from autograder.grading.gradebook import marks
from autograder.grading.gradebook.database import Gradebook
from autograder.grading.gradebook.settings import Settings
from autograder.grading.intake import Origin
from autograder.grading.intake.roster import id_key
from autograder.grading.intake.submission import Attempt
from autograder.grading.policy import DAY, Late
from autograder.nbgrader_adapter import tables as t

if TYPE_CHECKING:
    from autograder.grading.gradebook.standings import Standing

FORMAT = 1

# What Moodle's worksheets said. It is kept by account, so joining people leaves it true.
DELAYS = Table(
    "aurora_delay",
    MetaData(),
    Column("assignment", String(128), primary_key=True),
    Column("account", String(255), primary_key=True),
    Column("format", Integer, nullable=False),
    Column("seconds", Integer, nullable=False),
)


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
    reported = _reported(connection, assignment)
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


def remember(book: Gradebook, assignment: str, delays: Mapping[str, int]) -> bool:
    """Keep what a worksheet says of each account's lateness. Tell whether any of it is news."""
    with book.engine.begin() as connection:
        known = _reported(connection, assignment)
        if all(known.get(account, 0) == seconds for account, seconds in delays.items()):
            return False
        DELAYS.create(connection, checkfirst=True)
        connection.execute(DELAYS.delete().where(DELAYS.c.assignment == assignment))
        rows = [
            {"assignment": assignment, "account": account, "format": FORMAT, "seconds": seconds}
            for account, seconds in {**known, **delays}.items()
            if seconds
        ]
        t.insert(connection, DELAYS, rows)
    return True


def account_of(attempt: Attempt) -> str:
    return f"{attempt.lms_id} {id_key(attempt.lms_name)}"[:255]


def _reported(connection: Connection, assignment: str) -> dict[str, int]:
    if not inspect(connection).has_table(DELAYS.name):
        return {}
    rows = connection.execute(select(DELAYS).where(DELAYS.c.assignment == assignment)).all()
    if any(row.format > FORMAT for row in rows):
        raise AuroraError("O livro de notas é de uma versão mais nova. Atualize o curso.")
    return {row.account: row.seconds for row in rows}


def _counts(attempt: Attempt, standing: "Standing") -> bool:
    return any(entry.question.exercise in attempt.used for entry in standing.entries)


def _delay(attempt: Attempt, submission: Any, reported: Mapping[str, int]) -> float:
    """Return the seconds by which an attempt is known to be late."""
    if attempt.origin is Origin.MOODLE:
        return reported.get(account_of(attempt), 0)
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
