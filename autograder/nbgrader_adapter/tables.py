"""nbgrader's tables, used through bulk statements: its API costs several queries for each cell."""

import re
from collections.abc import Iterable, Mapping, Sequence
from datetime import datetime
from pathlib import Path
from typing import Any

import nbgrader
from nbgrader.api import Base, new_uuid
from nbgrader.utils import parse_utc
from sqlalchemy import Connection, Table, bindparam, text

_tables: Mapping[str, Table] = Base.metadata.tables

course = _tables["course"]
assignment = _tables["assignment"]
notebook = _tables["notebook"]
cell = _tables["base_cell"]
grade_cell = _tables["grade_cells"]
solution_cell = _tables["solution_cells"]
task_cell = _tables["task_cells"]
source_cell = _tables["source_cell"]
student = _tables["student"]
submission = _tables["submitted_assignment"]
submitted_notebook = _tables["submitted_notebook"]
grade = _tables["grade"]
comment = _tables["comment"]

Values = dict[str, Any]


def create(connection: Connection) -> None:
    """Do as nbgrader does, but in one transaction and without needing `alembic` on the PATH."""
    Base.metadata.create_all(connection)
    connection.execute(text("CREATE TABLE alembic_version (version_num VARCHAR(32) NOT NULL)"))
    connection.execute(text("INSERT INTO alembic_version VALUES (:head)"), {"head": _revision()})


def _revision() -> str:
    """Name the migration that no other follows. Asking alembic is a twentieth of a class's run."""
    scripts = (Path(nbgrader.__file__).parent / "alembic" / "versions").glob("*.py")
    text = "\n".join(script.read_text(encoding="utf-8") for script in scripts)
    named = re.findall(r"^(down_)?revision = .(\w+).$", text, re.MULTILINE)
    (head,) = {name for down, name in named if not down and ("down_", name) not in named}
    return str(head)


def new_id() -> str:
    return str(new_uuid())


def parse_time(stamp: str) -> datetime:
    time: datetime = parse_utc(stamp)
    return time


def insert(connection: Connection, table: Table, rows: Sequence[Values]) -> None:
    if rows:
        connection.execute(table.insert(), rows)


def update(connection: Connection, table: Table, rows: Mapping[str, Values]) -> None:
    """Set the same columns in each row, by id."""
    if rows:
        statement = table.update().where(table.c.id == bindparam("row"))
        connection.execute(statement, [{"row": id, **values} for id, values in rows.items()])


def delete(connection: Connection, table: Table, ids: Iterable[str], column: str = "id") -> None:
    if rows := [{"row": id} for id in ids]:
        connection.execute(table.delete().where(table.c[column] == bindparam("row")), rows)
