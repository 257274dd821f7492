"""Each student's rows in the gradebook: one grade and one comment for every exercise."""

from collections import defaultdict
from collections.abc import Collection
from typing import Any

from nbgrader.api import new_uuid
from sqlalchemy import Connection, Select, Table, select

from autograder.grading.gradebook.records import Kind, Records
from autograder.nbgrader_adapter import tables as t

_TEACHERS_COLUMNS = {
    t.grade: ("manual_score", "extra_credit", "needs_manual_grade"),
    t.comment: ("manual_comment",),
}

Rows = dict[tuple[str, str], Any]


def submissions(connection: Connection, assignment: str, only: str | None = None) -> dict[str, Any]:
    """Return the assignment's submissions by student, each with the due date."""
    query = select(t.submission, t.assignment.c.duedate).join_from(t.submission, t.assignment)
    return {row.student_id: row for row in connection.execute(_of(query, assignment, only))}


def notebooks(connection: Connection, assignment: str, only: str | None = None) -> Rows:
    """Return the submitted notebooks by student and name."""
    query = select(t.submitted_notebook, t.submission.c.student_id, t.notebook.c.name)
    query = query.select_from(_submitted.join(t.notebook, _its_notebook))
    rows = connection.execute(_of(query, assignment, only))
    return {(row.student_id, row.name): row for row in rows}


def by_cell(connection: Connection, table: Table, assignment: str, only: str | None = None) -> Rows:
    """Return the grades, or the comments, by student and cell name."""
    query = select(table, t.submission.c.student_id, t.cell.c.name).select_from(
        _submitted.join(table).join(t.cell, t.cell.c.id == table.c.cell_id)
    )
    rows = connection.execute(_of(query, assignment, only))
    return {(row.student_id, row.name): row for row in rows}


_submitted = t.assignment.join(t.submission).join(t.submitted_notebook)
_its_notebook = t.notebook.c.id == t.submitted_notebook.c.notebook_id


def _of(query: Select[Any], assignment: str, only: str | None) -> Select[Any]:
    query = query.where(t.assignment.c.name == assignment)
    return query if only is None else query.where(t.submission.c.student_id == only)


def complete(connection: Connection, assignment: str, students: Collection[str]) -> None:
    """Add the rows that these students and the earlier ones lack, with any marks from the shelf."""
    id = connection.scalar(select(t.assignment.c.id).where(t.assignment.c.name == assignment))
    known = submissions(connection, assignment)
    new = [{"assignment_id": id, "student_id": key} for key in students if key not in known]
    t.insert(connection, t.submission, new)
    parts = connection.execute(select(t.notebook).where(t.notebook.c.assignment_id == id)).all()
    pages = {place: row.id for place, row in notebooks(connection, assignment).items()}
    everyone = submissions(connection, assignment)
    missing = [
        {"id": pages.setdefault((key, part.name), new_uuid()), "assignment_id": row.id}
        | {"notebook_id": part.id}
        for key, row in everyone.items()
        for part in parts
        if (key, part.name) not in pages
    ]
    t.insert(connection, t.submitted_notebook, missing)

    records = Records(connection, assignment)
    shelf = dict(records.read(Kind.SHELF))
    query = select(t.cell, t.notebook.c.name.label("notebook")).join_from(t.cell, t.notebook)
    cells = connection.execute(query.where(t.notebook.c.assignment_id == id)).all()
    for table, kind in ((t.grade, "GradeCell"), (t.comment, "SolutionCell")):
        present = by_cell(connection, table, assignment)
        blank = {name: False if "needs" in name else None for name in _TEACHERS_COLUMNS[table]}
        rows = [
            {"cell_id": cell.id, "notebook_id": pages[key, cell.notebook]}
            | shelf.get(key, {}).pop(cell.name, blank)
            for cell in cells
            for key in (everyone if cell.type == kind else ())
            if (key, cell.name) not in present
        ]
        t.insert(connection, table, rows)
    records.delete(Kind.SHELF, shelf)
    records.write(Kind.SHELF, {key: left for key, left in shelf.items() if left})


def shelve(connection: Connection, assignment: str, cell_id: str) -> None:
    """Take a cell's grades and comments out of the gradebook, keeping the teacher's part."""
    records = Records(connection, assignment)
    shelf = defaultdict(dict, records.read(Kind.SHELF))
    for table, columns in _TEACHERS_COLUMNS.items():
        for (key, name), row in by_cell(connection, table, assignment).items():
            if row.cell_id == cell_id:
                shelf[key][name] = {column: getattr(row, column) for column in columns}
        t.delete(connection, table, [cell_id], "cell_id")
    records.write(Kind.SHELF, shelf)


def withdraw_unmarked(connection: Connection, assignment: str, key: str) -> bool:
    """Remove a student's submission, unless the teacher has marked it. Tell whether it went."""
    rows = {table: by_cell(connection, table, assignment, key) for table in _TEACHERS_COLUMNS}
    written = [row.manual_comment or None for row in rows[t.comment].values()]
    for row in rows[t.grade].values():
        written += [row.manual_score, row.extra_credit]
    if any(value is not None for value in written):
        return False
    rows[t.submitted_notebook] = notebooks(connection, assignment, key)
    for table, found in rows.items():
        t.delete(connection, table, [row.id for row in found.values()])
    t.delete(connection, t.submission, [submissions(connection, assignment, key)[key].id])
    if not connection.scalar(select(t.submission.c.id).where(t.submission.c.student_id == key)):
        t.delete(connection, t.student, [key])
    return True
