"""What Moodle's worksheets have said that its zips don't: who was late, and who is in a group.

It is kept by account, so joining or splitting people leaves it true.
"""

import json
from collections.abc import Mapping
from dataclasses import dataclass

from sqlalchemy import Column, Connection, Integer, MetaData, String, Table, Text, inspect, select

from autograder.grading.gradebook.formats import readable_rows
from autograder.grading.intake.roster import Person, id_key
from autograder.grading.intake.submission import Attempt
from autograder.nbgrader_adapter import tables as t

FORMAT = 1

TABLE = Table(
    "aurora_worksheet",
    MetaData(),
    Column("assignment", String(128), primary_key=True),
    Column("account", String(255), primary_key=True),
    Column("format", Integer, nullable=False),
    Column("seconds_late", Integer, nullable=False),
    Column("members", Text, nullable=False),
)


@dataclass(frozen=True)
class Reported:
    seconds_late: int = 0
    members: tuple[Person, ...] = ()


def account_of(attempt: Attempt) -> str:
    return f"{attempt.lms_id} {id_key(attempt.lms_name)}"[:255]


def read(connection: Connection, assignment: str) -> dict[str, Reported]:
    if not inspect(connection).has_table(TABLE.name):
        return {}
    query = select(TABLE).where(TABLE.c.assignment == assignment)
    return {
        row.account: Reported(
            row.seconds_late,
            tuple(Person(name, tuple(ids)) for name, ids in json.loads(row.members)),
        )
        for row in readable_rows(connection, query, FORMAT)
    }


def remember(
    connection: Connection, assignment: str, news: Mapping[str, Reported]
) -> dict[str, Reported]:
    """Add to what is known of an assignment's accounts, and return it all."""
    known = read(connection, assignment)
    if (updated := {**known, **news}) != known:
        TABLE.create(connection, checkfirst=True)
        connection.execute(TABLE.delete().where(TABLE.c.assignment == assignment))
        rows = [
            {"assignment": assignment, "account": account, "format": FORMAT}
            | {"seconds_late": said.seconds_late}
            | {"members": json.dumps([(member.name, member.ids) for member in said.members])}
            for account, said in updated.items()
        ]
        t.insert(connection, TABLE, rows)
    return updated
