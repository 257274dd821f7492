"""The teacher's yes or no on each criterion of a written answer.

A verdict belongs to a text, not to a student. It holds for everyone who wrote that text, through
any regrade, and for no other text.
"""

import hashlib
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from enum import StrEnum
from typing import NamedTuple

from sqlalchemy import (
    Boolean,
    Column,
    Connection,
    Integer,
    MetaData,
    String,
    Table,
    func,
    inspect,
    select,
)

from aurora.catalog import Exercise
from aurora.notebook.cells import Value
from autograder.grading.gradebook.formats import readable_rows
from autograder.scoring import Mark, Result
from autograder.scoring.kinds.text import criterion_hint, written

FORMAT = 1

TABLE = Table(
    "aurora_verdict",
    MetaData(),
    Column("assignment", String(128), primary_key=True),
    Column("exercise", String(128), primary_key=True),
    Column("criterion", String(128), primary_key=True),
    Column("text", String(32), primary_key=True),
    Column("format", Integer, nullable=False),
    Column("serial", Integer, nullable=False),
    Column("met", Boolean, nullable=False),
    Column("source", String(16), nullable=False),
    Column("automatic", Boolean, nullable=False),
)


class Source(StrEnum):
    TEACHER = "teacher"
    SAMPLE = "sample"  # the teacher again, on a sure verdict drawn at random
    SETTLED = "settled"  # predicted from the teacher's other verdicts, at the teacher's request


class Subject(NamedTuple):
    """What a verdict is about. `text` is the text's digest."""

    exercise: str
    criterion: str
    text: str


@dataclass(frozen=True)
class Verdict:
    """`automatic` is what the grader said when the teacher was asked."""

    met: bool
    source: Source
    automatic: bool


@dataclass(frozen=True)
class Verdicts:
    """One assignment's verdicts, oldest first."""

    given: Mapping[Subject, Verdict] = field(default_factory=dict)

    def applied(self, exercise: Exercise, answer: Value, result: Result) -> Result:
        """Return the grader's result with these verdicts in place of its own."""
        if not self.given or exercise.kind not in ("text", "register"):
            return result
        text = digest(written(exercise, answer))
        found = [self.given.get(Subject(exercise.id, mark.id, text)) for mark in result.marks]
        if not any(found):
            return result
        marks = tuple(
            _decided(exercise, mark, verdict) if verdict else mark
            for mark, verdict in zip(result.marks, found, strict=True)
        )
        # A text below the minimum length earns only what the teacher grants.
        earned = sum(m.weight for m in marks if m.met and (m.decided or result.fraction))
        return replace(result, marks=marks, fraction=earned / (sum(m.weight for m in marks) or 1))

    @property
    def sample(self) -> dict[Subject, Verdict]:
        return {about: v for about, v in self.given.items() if v.source is Source.SAMPLE}

    @property
    def agreements(self) -> int:
        """Count the sampled verdicts on which the teacher agreed with the grader."""
        return sum(verdict.met == verdict.automatic for verdict in self.sample.values())


NONE = Verdicts()


def digest(text: str) -> str:
    """Name a text, whatever its spacing."""
    return hashlib.sha256(" ".join(text.split()).encode(errors="replace")).hexdigest()[:32]


def read(connection: Connection, assignment: str) -> Verdicts:
    if not inspect(connection).has_table(TABLE.name):
        return NONE
    query = select(TABLE).where(TABLE.c.assignment == assignment).order_by(TABLE.c.serial)
    given = {}
    for row in readable_rows(connection, query, FORMAT):
        verdict = Verdict(row.met, Source(row.source), row.automatic)
        given[Subject(row.exercise, row.criterion, row.text)] = verdict
    return Verdicts(given)


def write(
    connection: Connection, assignment: str, changes: Mapping[Subject, Verdict | None]
) -> None:
    """Keep each verdict, or with None take it back."""
    TABLE.create(connection, checkfirst=True)
    last = connection.scalar(select(func.max(TABLE.c.serial))) or 0
    for serial, (subject, verdict) in enumerate(changes.items(), last + 1):
        place = {"assignment": assignment, **subject._asdict()}
        connection.execute(TABLE.delete().filter_by(**place))
        if verdict:
            row = place | vars(verdict) | {"format": FORMAT, "serial": serial}
            connection.execute(TABLE.insert(), row)


def _decided(exercise: Exercise, mark: Mark, verdict: Verdict) -> Mark:
    by = Source.SETTLED if verdict.source is Source.SETTLED else Source.TEACHER
    decided = replace(mark, met=verdict.met, review=False, decided=by.value)
    if verdict.met:
        return replace(decided, hint="")
    if not mark.met and (mark.confidence or 0) > 0.5:  # the grader saw what is missing
        return decided
    hint, reread = criterion_hint(exercise, mark.id)
    quote = "" if exercise.kind == "text" else mark.given
    return replace(decided, given=quote, hint=hint, reread=reread or mark.reread)
