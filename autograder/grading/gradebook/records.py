"""What nbgrader has no column for. It sits in the same database, to commit with the grades."""

import json
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Any

from sqlalchemy import Column, Connection, Integer, MetaData, String, Table, Text, bindparam, select

from aurora.errors import AuroraError
from autograder.course import Assignment, Question
from autograder.grading.intake.roster import Person
from autograder.grading.intake.submission import Origin, Receipt, Student, Submission
from autograder.scoring import Mark, Result

FORMAT = 1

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
    ASSIGNMENT = "assignment"
    ROSTER = "roster"
    SUBMISSION = "submission"
    SHELF = "shelf"


@dataclass(frozen=True)
class Record:
    """`asked` names the answers already put to the teacher, and `source` the path they came by."""

    submission: Submission
    source: str = ""
    results: Mapping[str, Result] = field(default_factory=dict)
    asked: tuple[str, ...] = ()


@dataclass(frozen=True)
class Records:
    """One assignment's records."""

    connection: Connection
    assignment: str

    def read(self, kind: Kind, only: str | None = None) -> Iterable[tuple[str, Any]]:
        query = select(TABLE).where(TABLE.c.assignment == self.assignment, TABLE.c.kind == kind)
        if only is not None:
            query = query.where(TABLE.c.student == only)
        for row in self.connection.execute(query):
            if row.format != FORMAT:
                raise AuroraError("O livro de notas é de uma versão mais nova. Atualize o curso.")
            yield row.student, json.loads(row.content)

    def write(self, kind: Kind, contents: Mapping[str, object]) -> None:
        self.delete(kind, contents)
        common = {"assignment": self.assignment, "kind": kind, "format": FORMAT}
        for key, content in contents.items():
            written = json.dumps(content, default=vars, ensure_ascii=False)
            self.connection.execute(_INSERT, {**common, "student": key, "content": written})

    def delete(self, kind: Kind, keys: Iterable[str]) -> None:
        ours = (TABLE.c.assignment == self.assignment) & (TABLE.c.kind == kind)
        if rows := [{"key": key} for key in keys]:
            statement = TABLE.delete().where(ours, TABLE.c.student == bindparam("key"))
            self.connection.execute(statement, rows)

    def submissions(self, only: str | None = None) -> dict[str, Record]:
        return {key: _record(**content) for key, content in self.read(Kind.SUBMISSION, only)}

    def roster(self) -> list[Person]:
        listed = dict(self.read(Kind.ROSTER)).get("", [])
        return [Person(person["name"], tuple(person["ids"])) for person in listed]

    def as_graded(self) -> Assignment | None:
        if (stored := dict(self.read(Kind.ASSIGNMENT)).get("")) is None:
            return None
        questions = tuple(Question(**question) for question in stored["questions"])
        return Assignment(stored["name"], tuple(stored["notebooks"]), questions)


_INSERT = TABLE.insert()


def graded_assignments(connection: Connection) -> list[str]:
    query = select(TABLE.c.assignment).where(TABLE.c.kind == Kind.ASSIGNMENT)
    return sorted(connection.scalars(query))


def _record(submission: Any, source: str, results: Any, asked: list[str]) -> Record:
    student = submission["student"]
    restored = Submission(
        Student(**student | {"origin": Origin(student["origin"])}),
        submission["answers"],
        submission["faults"],
        tuple(submission["problems"]),
        tuple(submission["remarks"]),
        Receipt(**submission["receipt"]),
    )
    scored = {
        exercise: Result(**result | {"marks": tuple(Mark(**mark) for mark in result["marks"])})
        for exercise, result in results.items()
    }
    return Record(restored, source, scored, tuple(asked))
