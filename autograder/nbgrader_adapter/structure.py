"""The assignment's notebooks and cells, saved as `nbgrader generate_assignment` would save them.

nbgrader refuses to add or remove a cell once there are submissions. Here the tables follow
`source/`. The marks of a cell that goes away are among the facts, in case it comes back.
"""

import hashlib
import json
from collections.abc import Iterator
from typing import Any

from nbgrader import utils
from sqlalchemy import Connection, select
from traitlets.utils.bunch import Bunch

from aurora.errors import AuroraError
from aurora.notebook import cells
from autograder.course import Assignment
from autograder.nbgrader_adapter import tables as t
from autograder.nbgrader_adapter.settings import Settings
from autograder.rules.tasks import Task

_SUBTABLES = {"GradeCell": t.grade_cell, "SolutionCell": t.solution_cell, "TaskCell": t.task_cell}
_FLAGS = {"GradeCell": "grade", "SolutionCell": "solution", "TaskCell": "task"}


def version(settings: Settings, task: Task) -> list[str]:
    """Sum up the notebooks that a task's cells are read from."""
    folder = settings.course.root / "source" / task.assignment
    paths = (folder / f"{stem}.ipynb" for stem in _notebooks(task))
    return [hashlib.sha256(path.read_bytes()).hexdigest() for path in paths]


def follow_source(connection: Connection, settings: Settings, task: Task) -> None:
    assignment, assignment_id = task.whole, _assignment(connection, settings.course_id, task.name)
    query = select(t.notebook).where(t.notebook.c.assignment_id == assignment_id)
    saved = {row.name: row.id for row in connection.execute(query)}
    for stem in _notebooks(task):
        path = settings.course.root / "source" / assignment.name / f"{stem}.ipynb"
        source = json.loads(path.read_bytes())
        if (notebook_id := saved.pop(stem, None)) is None:
            notebook_id = t.new_id()
            kernelspec = json.dumps(source.get("metadata", {}).get("kernelspec", {}))
            row = {"id": notebook_id, "name": stem, "kernelspec": kernelspec}
            t.insert(connection, t.notebook, [row | {"assignment_id": assignment_id}])
        _set_cells(connection, notebook_id, [*_cells(source, assignment, stem)])
    for notebook_id in saved.values():
        _set_cells(connection, notebook_id, [])
        t.delete(connection, t.submitted_notebook, [notebook_id], "notebook_id")
        t.delete(connection, t.notebook, [notebook_id])


def _notebooks(task: Task) -> tuple[str, ...]:
    """A task under its assignment's name has every notebook, as nbgrader's own commands expect."""
    return task.whole.notebooks if task.name == task.assignment else task.notebooks


def _assignment(connection: Connection, course_id: str, name: str) -> str:
    if found := connection.scalar(select(t.assignment.c.id).where(t.assignment.c.name == name)):
        return str(found)
    if connection.scalar(select(t.course.c.id).where(t.course.c.id == course_id)) is None:
        t.insert(connection, t.course, [{"id": course_id}])
    id = t.new_id()
    t.insert(connection, t.assignment, [{"id": id, "name": name, "course_id": course_id}])
    return id


def _cells(source: Any, assignment: Assignment, stem: str) -> Iterator[Bunch]:
    """Yield the cells that nbgrader tracks, with our answers blank and our points."""
    asked = [question for question in assignment.questions if question.notebook == stem]
    answers = {question.answer_cell for question in asked if not question.kind}
    points = {question.cell: question.points for question in asked}
    where, seen = f"source/{assignment.name}/{stem}.ipynb", set()
    for raw in source["cells"]:
        flags = raw["metadata"].get("nbgrader", {})
        if not any(map(flags.get, ("grade", "solution", "locked", "task"))):
            continue
        if (name := flags.get("grade_id", "")) in seen or not name:
            raise AuroraError(
                f"{where}: cada célula marcada para o nbgrader precisa de um nome (grade_id) só "
                f"seu, e “{name}” não serve."
            )
        seen.add(name)
        text = cells.render(name, None) if name in answers else "".join(raw["source"])
        if flags.get("solution"):
            answers.discard(name)
        flags = flags | ({"points": points[name]} if name in points else {})
        yield Bunch(raw, source=text, metadata=Bunch(nbgrader=Bunch(flags)))
    for name in answers:
        raise AuroraError(f"{where}: a célula de resposta “{name}” perdeu a marcação do nbgrader.")


def _set_cells(connection: Connection, notebook_id: str, wanted: list[Bunch]) -> None:
    query = select(t.cell).where(t.cell.c.notebook_id == notebook_id)
    saved = {(row.name, row.type): row.id for row in connection.execute(query)}
    _set_sources(connection, notebook_id, wanted)
    for cell in wanted:
        flags = cell.metadata["nbgrader"]
        for kind in (kind for kind, flag in _FLAGS.items() if flags.get(flag)):
            table, own = _SUBTABLES[kind], {}
            if kind != "SolutionCell":
                own = {"max_score": float(flags.points), "cell_type": cell.cell_type}
            if (id := saved.pop((flags.grade_id, kind), None)) is None:
                named = {"id": (id := t.new_id()), "name": flags.grade_id, "type": kind}
                t.insert(connection, t.cell, [named | {"notebook_id": notebook_id}])
                t.insert(connection, table, [{"id": id, **own}])
            elif own and not connection.scalar(select(table.c.id).filter_by(id=id, **own)):
                t.update(connection, table, {id: own})
    for (_, kind), id in saved.items():
        for table in (t.grade, t.comment):
            t.delete(connection, table, [id], "cell_id")
        t.delete(connection, _SUBTABLES[kind], [id])
        t.delete(connection, t.cell, [id])


def _set_sources(connection: Connection, notebook_id: str, wanted: list[Bunch]) -> None:
    rows = [
        {"name": cell.metadata["nbgrader"].grade_id, "notebook_id": notebook_id}
        | {"cell_type": cell.cell_type, "source": cell.source, "locked": utils.is_locked(cell)}
        | {"checksum": utils.compute_checksum(cell)}
        for cell in wanted
    ]
    query = select(t.source_cell.c.checksum).where(t.source_cell.c.notebook_id == notebook_id)
    if set(connection.scalars(query)) != {row["checksum"] for row in rows}:
        t.delete(connection, t.source_cell, [notebook_id], "notebook_id")
        t.insert(connection, t.source_cell, [{"id": t.new_id(), **row} for row in rows])
