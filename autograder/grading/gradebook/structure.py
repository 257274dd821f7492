"""The assignment's notebooks and cells, saved as `nbgrader generate_assignment` would save them.

nbgrader refuses to add or remove a cell once there are submissions. Here the gradebook follows
`source/`, and the marks of a cell that goes away wait on a shelf in case it comes back.
"""

import json
from collections.abc import Iterator
from typing import Any

from nbformat import NotebookNode, from_dict
from nbgrader import utils
from nbgrader.api import new_uuid
from sqlalchemy import Connection, select

from aurora.errors import AuroraError
from aurora.notebook import cells
from autograder.course import Assignment
from autograder.grading.gradebook import marks
from autograder.grading.gradebook.settings import Settings
from autograder.nbgrader_adapter import tables as t

_SUBTABLES = {"GradeCell": t.grade_cell, "SolutionCell": t.solution_cell, "TaskCell": t.task_cell}


def follow_source(connection: Connection, settings: Settings, assignment: Assignment) -> None:
    assignment_id = _assignment(connection, settings.course_id, assignment.name)
    query = select(t.notebook).where(t.notebook.c.assignment_id == assignment_id)
    saved = {row.name: row.id for row in connection.execute(query)}
    for stem in assignment.notebooks:
        path = settings.course.root / "source" / assignment.name / f"{stem}.ipynb"
        source = json.loads(path.read_bytes())
        if (notebook_id := saved.pop(stem, None)) is None:
            notebook_id = new_uuid()
            kernelspec = json.dumps(source.get("metadata", {}).get("kernelspec", {}))
            row = {"id": notebook_id, "name": stem, "kernelspec": kernelspec}
            t.insert(connection, t.notebook, [row | {"assignment_id": assignment_id}])
        _set_cells(connection, assignment.name, notebook_id, [*_cells(source, assignment, stem)])
    for notebook_id in saved.values():
        _set_cells(connection, assignment.name, notebook_id, [])
        t.delete(connection, t.submitted_notebook, [notebook_id], "notebook_id")
        t.delete(connection, t.notebook, [notebook_id])


def _assignment(connection: Connection, course_id: str, name: str) -> str:
    if found := connection.scalar(select(t.assignment.c.id).where(t.assignment.c.name == name)):
        return str(found)
    if connection.scalar(select(t.course.c.id).where(t.course.c.id == course_id)) is None:
        t.insert(connection, t.course, [{"id": course_id}])
    id: str = new_uuid()
    t.insert(connection, t.assignment, [{"id": id, "name": name, "course_id": course_id}])
    return id


def _cells(source: Any, assignment: Assignment, stem: str) -> Iterator[NotebookNode]:
    """Yield the cells that nbgrader tracks, with their answers blank."""
    asked = [question for question in assignment.questions if question.notebook == stem]
    answers = {question.answer_cell for question in asked}
    tests = {question.test_cell for question in asked}
    where = f"source/{assignment.name}/{stem}.ipynb"
    for raw in source["cells"]:
        flags = raw["metadata"].get("nbgrader", {})
        if not any(map(flags.get, ("grade", "solution", "locked", "task"))):
            continue
        name = flags.get("grade_id", "")
        if (flags.get("grade") or flags.get("task")) and name not in tests:
            raise AuroraError(
                f"{where}: a célula “{name}” vale pontos, mas não é de um exercício do curso. "
                "Esta correção não executa código: ponha-a em uma atividade de outro curso."
            )
        text = cells.render(name, None) if name in answers else "".join(raw["source"])
        if flags.get("solution"):
            answers.discard(name)
        yield from_dict(raw | {"source": text})  # type: ignore[no-untyped-call]
    for name in answers:
        raise AuroraError(f"{where}: a célula de resposta “{name}” perdeu a marcação do nbgrader.")


def _set_cells(
    connection: Connection, assignment: str, notebook_id: str, wanted: list[NotebookNode]
) -> None:
    query = select(t.cell).where(t.cell.c.notebook_id == notebook_id)
    saved = {(row.name, row.type): row.id for row in connection.execute(query)}
    t.delete(connection, t.source_cell, [notebook_id], "notebook_id")
    for cell in wanted:
        flags = cell.metadata["nbgrader"]
        named = {"name": flags.grade_id, "notebook_id": notebook_id}
        source = {"cell_type": cell.cell_type, "source": cell.source}
        checks = {"locked": utils.is_locked(cell), "checksum": utils.compute_checksum(cell)}
        t.insert(connection, t.source_cell, [{"id": new_uuid(), **named, **source, **checks}])
        if not (utils.is_grade(cell) or utils.is_solution(cell)):
            continue
        kind = "GradeCell" if utils.is_grade(cell) else "SolutionCell"
        own = {"max_score": float(flags.points), "cell_type": "code"} if kind == "GradeCell" else {}
        if (id := saved.pop((flags.grade_id, kind), None)) is None:
            t.insert(connection, t.cell, [{"id": (id := new_uuid()), "type": kind, **named}])
            t.insert(connection, _SUBTABLES[kind], [{"id": id, **own}])
        elif own:
            t.update(connection, t.grade_cell, {id: own})
    for (_, kind), id in saved.items():
        marks.shelve(connection, assignment, id)
        t.delete(connection, _SUBTABLES[kind], [id])
        t.delete(connection, t.cell, [id])
