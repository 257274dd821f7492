"""Each student's rows in the gradebook: a grade and a comment for every question."""

from collections import defaultdict
from collections.abc import Collection
from typing import Any

from nbgrader.api import new_uuid
from sqlalchemy import Connection, Select, Table, select

from autograder.grading.gradebook.records import FEW, Kind, Records
from autograder.nbgrader_adapter import tables as t

UNMARKED: dict[Table, dict[str, Any]] = {
    t.grade: {"manual_score": None, "extra_credit": None, "needs_manual_grade": False},
    t.comment: {"manual_comment": None},
}
_CELLS = {t.grade: ("GradeCell", "TaskCell"), t.comment: ("SolutionCell", "TaskCell")}

Only = str | Collection[str] | None  # one student, several, or all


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
    connection: Connection, table: Table, assignment: str, only: Only = None
) -> dict[tuple[str, str, str], Any]:
    """Return the grades, or the comments, by student, notebook and cell."""
    place = (t.submission.c.student_id, t.notebook.c.name.label("notebook"), t.cell.c.name)
    joined = _submitted.join(table).join(t.cell, t.cell.c.id == table.c.cell_id)
    rows = _rows(connection, select(*place, table).select_from(joined), assignment, only)
    return {row[:3]: row for row in rows}


_submitted = (
    t.assignment.join(t.submission)
    .join(t.submitted_notebook)
    .join(t.notebook, t.notebook.c.id == t.submitted_notebook.c.notebook_id)
)


def _rows(connection: Connection, query: Select[Any], assignment: str, only: Only) -> list[Any]:
    query = query.where(t.assignment.c.name == assignment)
    wanted = None if only is None else {only} if isinstance(only, str) else set(only)
    if wanted is not None and len(wanted) <= FEW:
        query = query.where(t.submission.c.student_id.in_(wanted))
    rows = connection.execute(query).all()
    return [row for row in rows if wanted is None or row.student_id in wanted]


def complete(connection: Connection, assignment: str, students: Collection[str]) -> None:
    """Add the rows that these students lack, with any marks from the shelf."""
    id = connection.scalar(select(t.assignment.c.id).where(t.assignment.c.name == assignment))
    known = submissions(connection, assignment, students)
    new = [{"assignment_id": id, "student_id": key} for key in students if key not in known]
    t.insert(connection, t.submission, new)
    parts = connection.execute(select(t.notebook).where(t.notebook.c.assignment_id == id)).all()
    pages = {place: row.id for place, row in notebooks(connection, assignment, students).items()}
    missing = [
        {"id": pages.setdefault((key, part.name), new_uuid()), "assignment_id": row.id}
        | {"notebook_id": part.id}
        for key, row in submissions(connection, assignment, students).items()
        for part in parts
        if (key, part.name) not in pages
    ]
    t.insert(connection, t.submitted_notebook, missing)

    records = Records(connection, assignment)
    shelf = dict(records.read(Kind.SHELF, students))
    query = select(t.cell, t.notebook.c.name.label("notebook")).join_from(t.cell, t.notebook)
    cells = connection.execute(query.where(t.notebook.c.assignment_id == id)).all()
    taken = set()
    for table, blank in UNMARKED.items():
        present, rows = by_cell(connection, table, assignment, students), []
        for cell in (cell for cell in cells if cell.type in _CELLS[table]):
            for key in (key for key in students if (key, cell.notebook, cell.name) not in present):
                kept = _off_the_shelf(shelf[key], cell, blank) if key in shelf else {}
                taken |= {key} if kept else set()
                row = {"cell_id": cell.id, "notebook_id": pages[key, cell.notebook]}
                rows.append(row | blank | kept)
        t.insert(connection, table, rows)
    records.delete(Kind.SHELF, taken)
    records.write(Kind.SHELF, {key: shelf[key] for key in taken if any(shelf[key].values())})


def _off_the_shelf(shelf: dict[str, Any], cell: Any, columns: Collection[str]) -> dict[str, Any]:
    kept = shelf.get(f"{cell.notebook}.{cell.name}") or shelf.get(cell.name, {})
    return {column: kept.pop(column) for column in columns if column in kept}


def shelve(connection: Connection, assignment: str, cell_id: str) -> None:
    """Take a cell's grades and comments out of the gradebook, keeping the teacher's part."""
    records = Records(connection, assignment)
    shelf = defaultdict(dict, records.read(Kind.SHELF))
    for table, columns in UNMARKED.items():
        for (key, notebook, name), row in by_cell(connection, table, assignment).items():
            if row.cell_id == cell_id:
                namesake = columns.keys() & shelf[key].get(name, {})  # from another notebook
                kept = shelf[key].setdefault(f"{notebook}.{name}" if namesake else name, {})
                kept.update({column: getattr(row, column) for column in columns})
        t.delete(connection, table, [cell_id], "cell_id")
    records.write(Kind.SHELF, shelf)


def withdraw(
    connection: Connection, assignment: str, keys: Collection[str], staying: Collection[str]
) -> None:
    """Remove these students' submissions, and the students too unless they are still needed."""
    for table in UNMARKED:
        rows = by_cell(connection, table, assignment, keys)
        t.delete(connection, table, [row.id for row in rows.values()])
    for table, find in ((t.submitted_notebook, notebooks), (t.submission, submissions)):
        t.delete(connection, table, [row.id for row in find(connection, assignment, keys).values()])
    busy = set(connection.scalars(select(t.submission.c.student_id))) if keys else set()
    t.delete(connection, t.student, [key for key in keys if key not in busy and key not in staying])


def rescale(connection: Connection, assignment: str, place: tuple[str, str], ratio: float) -> None:
    """Have each mark on a cell keep its share of the cell's points."""
    changes = {
        row.id: {"manual_score": round(row.manual_score * ratio, 6)}
        for (_, *cell), row in by_cell(connection, t.grade, assignment).items()
        if tuple(cell) == place and row.manual_score
    }
    t.update(connection, t.grade, changes)
