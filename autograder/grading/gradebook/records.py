"""What nbgrader has no column for. It sits in the same database, to commit with the grades."""

import json
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Any, TypeVar

from sqlalchemy import Column, Connection, Integer, MetaData, String, Table, Text, bindparam, select

from autograder.course import Assignment, Question
from autograder.grading.attempts import Choice
from autograder.grading.gradebook.formats import readable_rows
from autograder.grading.intake import roster
from autograder.grading.intake.submission import Attempt, Origin, Receipt, Sender
from autograder.grading.people import Decisions, Person
from autograder.scoring import Mark, Result

FORMAT = 2
COURSE = ""  # stands for the assignment in what belongs to the whole course
FEW = 500  # up to this many rows are asked for by name

T = TypeVar("T")

TABLE = Table(
    "aurora_record",
    MetaData(),
    Column("assignment", String(128), primary_key=True),
    Column("kind", String(16), primary_key=True),
    Column("student", String(128), primary_key=True),
    Column("format", Integer, nullable=False),
    Column("content", Text, nullable=False),
)


class Kind(StrEnum):
    """Each kind's comment says what its rows are keyed by, in the column `student`."""

    ROSTER = "roster"
    DECISIONS = "decisions"
    PEOPLE = "people"
    ASSIGNMENT = "assignment"
    ATTEMPT = "attempt"  # the attempt's id
    RECORD = "record"  # the person's key
    RESULT = "result"  # a digest of the answer and of all that scored it
    SHELF = "shelf"  # the person's key: marks of cells that have left `source/`
    DRAWER = "drawer"  # the attempt's id: marks that wait for it to count again
    WORTH = "worth"  # the points that each question's marks are out of
    SUBMISSION = "submission"  # format 1 alone


@dataclass(frozen=True)
class Record:
    """One person in one assignment. `attempts` are ids, oldest first.

    `results` names each exercise's result, `asked` the doubts already put to the teacher, and
    `basis` is a digest of all that these follow from.
    """

    attempts: tuple[str, ...] = ()
    choice: Choice = field(default_factory=Choice)
    results: Mapping[str, str] = field(default_factory=dict)
    asked: tuple[str, ...] = ()
    receipt: Receipt = field(default_factory=Receipt)
    basis: str = ""


@dataclass(frozen=True)
class Graded:
    """An assignment as it was last graded, with digests of the course and of our own code then."""

    assignment: Assignment
    course: str = ""
    code: str = ""


@dataclass(frozen=True)
class Records:
    """One assignment's records, or the whole course's."""

    connection: Connection
    assignment: str = COURSE

    def read(self, kind: Kind, only: Collection[str] | None = None) -> Iterable[tuple[str, Any]]:
        query = select(TABLE).where(TABLE.c.assignment == self.assignment, TABLE.c.kind == kind)
        if only is not None and len(only) <= FEW:
            query = query.where(TABLE.c.student.in_(only))
        for row in readable_rows(self.connection, query, FORMAT):
            if only is None or row.student in only:
                yield row.student, json.loads(row.content)

    def one(self, kind: Kind) -> Any:
        return dict(self.read(kind)).get("")

    def names(self, kind: Kind) -> set[str]:
        ours = (TABLE.c.assignment == self.assignment) & (TABLE.c.kind == kind)
        return set(self.connection.scalars(select(TABLE.c.student).where(ours)))

    def write(self, kind: Kind, contents: Mapping[str, object]) -> None:
        self.delete(kind, contents)
        common = {"assignment": self.assignment, "kind": kind, "format": FORMAT}
        rows = [
            {**common, "student": key, "content": json.dumps(it, default=vars, ensure_ascii=False)}
            for key, it in contents.items()
        ]
        if rows:
            self.connection.execute(TABLE.insert(), rows)

    def delete(self, kind: Kind, keys: Iterable[str]) -> None:
        ours = (TABLE.c.assignment == self.assignment) & (TABLE.c.kind == kind)
        if rows := [{"key": key} for key in keys]:
            statement = TABLE.delete().where(ours, TABLE.c.student == bindparam("key"))
            self.connection.execute(statement, rows)

    def roster(self) -> list[roster.Person]:
        return [_built(roster.Person, row) for row in self.one(Kind.ROSTER) or ()]

    def decisions(self) -> Decisions:
        return Decisions(**self.one(Kind.DECISIONS) or {})

    def people(self) -> list[Person]:
        return [_built(Person, person) for person in self.one(Kind.PEOPLE) or ()]

    def graded(self) -> Graded | None:
        if (stored := self.one(Kind.ASSIGNMENT)) is None:
            return None
        return Graded(**stored | {"assignment": assignment_from(stored["assignment"])})

    def attempts(self, only: Collection[str] | None = None) -> dict[str, Attempt]:
        return {id: _attempt(stored) for id, stored in self.read(Kind.ATTEMPT, only)}

    def records(self, only: Collection[str] | None = None) -> dict[str, Record]:
        return {
            key: _built(Record, it, choice=Choice(**it["choice"]), receipt=Receipt(**it["receipt"]))
            for key, it in self.read(Kind.RECORD, only)
        }

    def results(self, only: Collection[str]) -> dict[str, Result]:
        return {name: result_from(stored) for name, stored in self.read(Kind.RESULT, only)}


def graded_assignments(connection: Connection) -> list[str]:
    query = select(TABLE.c.assignment).where(TABLE.c.kind == Kind.ASSIGNMENT)
    return sorted(connection.scalars(query))


def assignment_from(stored: Any) -> Assignment:
    questions = tuple(_built(Question, q, reference=q["reference"]) for q in stored["questions"])
    return _built(Assignment, stored, questions=questions)


def result_from(stored: Any) -> Result:
    marks = tuple(
        _built(Mark, mark) if mark.get("span") else Mark(**mark) for mark in stored["marks"]
    )
    return Result(**stored | {"marks": marks})


def _attempt(stored: Any) -> Attempt:
    sender = Sender(**stored["sender"] | {"origin": Origin(stored["sender"]["origin"])})
    return _built(Attempt, stored, sender=sender, receipt=Receipt(**stored["receipt"]))


def _built(kind: type[T], stored: Mapping[str, Any], **parts: object) -> T:
    """Make a dataclass again from its JSON, where its tuples became lists."""
    fields = {name: tuple(it) if type(it) is list else it for name, it in stored.items()}
    return kind(**fields | parts)
