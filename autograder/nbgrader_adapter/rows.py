"""Each student's rows in the gradebook: a grade and a comment for every question."""

from collections.abc import Collection
from typing import Any

from sqlalchemy import ColumnElement, Connection, Select, Table, select, true

from autograder.nbgrader_adapter import tables as t

FEW = 500  # up to this many students are asked for by name

_UNMARKED: dict[Table, dict[str, Any]] = {
    t.grade: {"manual_score": None, "extra_credit": None, "needs_manual_grade": False},
    t.comment: {"manual_comment": None},
}
_CELLS = {t.grade: ("GradeCell", "TaskCell"), t.comment: ("SolutionCell", "TaskCell")}

Only = Collection[str] | None  # some students, or all


def everyone(connection: Connection) -> dict[tuple[str, str], Any]:
    """Return every submission's due date and extension, by assignment and student."""
    submission, assignment = t.submission.c, t.assignment.c
    query = select(assignment.name, submission.student_id, assignment.duedate, submission.extension)
    return {row[:2]: row for row in connection.execute(query.join_from(t.submission, t.assignment))}


def submissions(connection: Connection, assignment: str, only: Only = None) -> dict[str, Any]:
    """Return the assignment's submissions by student, each with the due date."""
    query = select(t.submission, t.assignment.c.duedate).join_from(t.submission, t.assignment)
    return {row.student_id: row for row in _rows(connection, query, assignment, only)}


def notebooks(
    connection: Connection, assignment: str, only: Only = None
) -> dict[tuple[str, str], Any]:
    """Return the submitted notebooks by student and name."""
    query = select(t.submitted_notebook, t.submission.c.student_id, t.notebook.c.name)
    rows = _rows(connection, query.select_from(_submitted), assignment, only)
    return {(row.student_id, row.name): row for row in rows}


def by_cell(
    connection: Connection,
    table: Table,
    assignment: str,
    only: Only = None,
    where: ColumnElement[bool] | None = None,
) -> dict[tuple[str, str, str], Any]:
    """Return the grades, or the comments, by student, notebook and cell."""
    place = (t.submission.c.student_id, t.notebook.c.name.label("notebook"), t.cell.c.name)
    joined = _submitted.join(table).join(t.cell, t.cell.c.id == table.c.cell_id)
    query = select(*place, table).select_from(joined).where(true() if where is None else where)
    if only is not None and len(only) <= FEW:  # no index leads here, so skip the others unjoined
        theirs = [row.id for row in notebooks(connection, assignment, only).values()]
        query = query.where(table.c.notebook_id.in_(theirs))
    rows = _rows(connection, query, assignment, only)
    return {row[:3]: row for row in rows}


_submitted = (
    t.assignment.join(t.submission)
    .join(t.submitted_notebook)
    .join(t.notebook, t.notebook.c.id == t.submitted_notebook.c.notebook_id)
)


def _rows(connection: Connection, query: Select[Any], assignment: str, only: Only) -> list[Any]:
    query = query.where(t.assignment.c.name == assignment)
    wanted = None if only is None else set(only)
    if wanted is not None and len(wanted) <= FEW:
        query = query.where(t.submission.c.student_id.in_(wanted))
    rows = connection.execute(query).all()
    return [row for row in rows if wanted is None or row.student_id in wanted]


def complete(connection: Connection, assignment: str, students: Collection[str]) -> None:
    """Add the rows that these students lack."""
    id = connection.scalar(select(t.assignment.c.id).where(t.assignment.c.name == assignment))
    known = submissions(connection, assignment, students)
    new = [
        {"id": t.new_id(), "assignment_id": id, "student_id": key}
        for key in students
        if key not in known
    ]
    t.insert(connection, t.submission, new)
    parts = connection.execute(select(t.notebook).where(t.notebook.c.assignment_id == id)).all()
    pages = {place: row.id for place, row in notebooks(connection, assignment, students).items()}
    missing = [
        {"id": pages.setdefault((key, part.name), t.new_id()), "assignment_id": row.id}
        | {"notebook_id": part.id}
        for key, row in submissions(connection, assignment, students).items()
        for part in parts
        if (key, part.name) not in pages
    ]
    t.insert(connection, t.submitted_notebook, missing)

    query = select(t.cell, t.notebook.c.name.label("notebook")).join_from(t.cell, t.notebook)
    cells = connection.execute(query.where(t.notebook.c.assignment_id == id)).all()
    for table, blank in _UNMARKED.items():
        present = by_cell(connection, table, assignment, students)
        new = [
            {"id": t.new_id(), "cell_id": cell.id, "notebook_id": pages[key, cell.notebook]} | blank
            for cell in cells
            if cell.type in _CELLS[table]
            for key in students
            if (key, cell.notebook, cell.name) not in present
        ]
        t.insert(connection, table, new)


def withdraw(connection: Connection, assignment: str, keys: Collection[str]) -> None:
    """Remove these students' submissions."""
    if not keys:
        return
    for table in _UNMARKED:
        rows = by_cell(connection, table, assignment, keys)
        t.delete(connection, table, [row.id for row in rows.values()])
    for table, find in ((t.submitted_notebook, notebooks), (t.submission, submissions)):
        t.delete(connection, table, [row.id for row in find(connection, assignment, keys).values()])
