"""`aurora cases`."""

import json
from pathlib import Path
from typing import Annotated

import typer

from aurora.errors import AuroraError
from autograder.cli._options import CourseFolder


def command(
    students: Annotated[list[str], typer.Argument(metavar="ID...", help="As matrículas.")],
    course: CourseFolder = Path(),
    as_json: Annotated[bool, typer.Option("--json", help="Uma linha de JSON por decisão.")] = False,
    solved: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Grava neste arquivo a entrega resolvida.")
    ] = None,
    name: Annotated[str, typer.Option(help="O nome que vai na entrega resolvida.")] = "",
) -> None:
    """Mostra os casos do plantão que cada matrícula recebe, com as decisões certas."""
    from autograder import cases
    from autograder.course import course_at

    chosen = course_at(course)
    if solved is None:
        if name:
            raise AuroraError("--name só serve junto com --solved ARQUIVO.")
        for student in students:
            if as_json:
                for record in cases.records(chosen, student):
                    print(json.dumps(record, ensure_ascii=False))
            else:
                print(cases.listing(chosen, student))
        return
    if len(students) > 1 or not name.strip() or as_json:
        raise AuroraError('Use uma matrícula só, sem --json: ID --solved ARQUIVO --name "NOME".')
    cases.write_solved(chosen, students[0], name.strip(), solved)
    print(f"Gravei em {solved} a entrega resolvida da matrícula {students[0]}.")
