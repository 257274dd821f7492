"""`aurora cases`."""

import json
from pathlib import Path
from typing import Annotated

import typer

from aurora.errors import AuroraError
from aurora.notebook.cells import Value
from autograder.cli._options import CourseFolder, TaskName
from autograder.course import Course, course_at


def command(
    students: Annotated[list[str], typer.Argument(metavar="ID...", help="As matrículas.")],
    course: CourseFolder = Path(),
    as_json: Annotated[bool, typer.Option("--json", help="Uma linha de JSON por decisão.")] = False,
    solved: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Grava neste arquivo a entrega resolvida.")
    ] = None,
    name: Annotated[str, typer.Option(help="O nome que vai na entrega resolvida.")] = "",
    task: TaskName = None,
    workplace: Annotated[
        str, typer.Option(help="Sorteia os turnos só neste local, para você ver como ele fica.")
    ] = "",
) -> None:
    """Mostra os casos que cada matrícula respondeu, ou vai receber, com as decisões certas."""
    from autograder import cases
    from autograder.rules.tasks import task_named

    chosen = _for_task(course_at(course), task)
    assignment = task_named(chosen, task).assignment if task else cases.ASSIGNMENT
    if solved is None:
        if task and not any(q.exercise == "turnos" for q in task_named(chosen, task).questions):
            raise AuroraError(f"A tarefa {task} não tem turnos, que são o que este comando lista.")
        if name:
            raise AuroraError("--name só serve junto com --solved ARQUIVO.")
        for student in students:
            answer = None if workplace else _answered(chosen, student, task)
            if as_json:
                for record in cases.records(chosen, student, answer, workplace):
                    print(json.dumps(record, ensure_ascii=False))
            else:
                print(cases.listing(chosen, student, answer, workplace))
        return
    if len(students) > 1 or not name.strip() or as_json or workplace:
        raise AuroraError('Use uma matrícula só, e nada mais: ID --solved ARQUIVO --name "NOME".')
    cases.write_solved(chosen, students[0], name.strip(), solved, assignment)
    print(f"Gravei em {solved} a entrega resolvida da matrícula {students[0]}.")


def _for_task(course: Course, task: str | None) -> Course:
    if task is None:
        return course
    from autograder.publishing.seeds import reseeded
    from autograder.rules.tasks import task_named

    return Course(course.root, reseeded(course.catalog, task_named(course, task).turma(course)))


def _answered(course: Course, student: str, task: str | None) -> Value:
    """Find the shifts that count for someone, which may be from an earlier draw."""
    if not course.has_source or not any(course.root.glob("reports/*/grades.csv")):
        return None
    from autograder.desk.desk import Desk

    term = Desk(course.root).term()
    person = term.survey.with_id(student) or term.survey.people.get(student)
    tasks = [term.task(task)] if task else [one for one in term.tasks if not one.own_cases]
    entries = (term.standing(one, person).exercise("turnos") for one in tasks if person)
    return next((entry.answer for entry in entries if entry), None)
