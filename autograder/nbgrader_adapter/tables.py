"""nbgrader's tables, used through bulk statements: its API costs several queries for each cell."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from nbgrader.api import Base
from sqlalchemy import Connection, Table, bindparam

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
