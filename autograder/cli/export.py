"""`aurora export`."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from autograder.cli._options import CourseFolder, WithKey


class Format(StrEnum):
    MOODLE = "moodle"
    CANVAS = "canvas"
    XLSX = "xlsx"
    CSV = "csv"
    FEEDBACK = "feedback"
    REPORT = "report"


def command(
    format: Annotated[
        Format,
        typer.Argument(
            help="O destino. xlsx é a planilha para a secretaria; feedback, um zip das "
            "devolutivas; report, o relatório da turma.",
            case_sensitive=False,
        ),
    ],
    course: CourseFolder = Path(),
    assignment: Annotated[str | None, typer.Option(help="A atividade, se houver várias.")] = None,
    worksheet: Annotated[
        Path | None, typer.Option(help="A planilha de notas baixada do Moodle ou do Canvas.")
    ] = None,
    column: Annotated[str | None, typer.Option(help="A coluna que recebe as notas.")] = None,
    out: Annotated[
        Path | None,
        typer.Option(help="O arquivo ou a pasta a gravar. Sem isto, vai para reports/."),
    ] = None,
    with_key: WithKey = False,
    classroom: Annotated[
        str | None, typer.Option("--class", help="Só esta turma, como está na lista.")
    ] = None,
) -> None:
    """Exporta as notas e as devolutivas, já com as suas revisões."""
    from autograder.course import Course
    from autograder.grading.exports.run import export_class

    export_class(format, Course(course), assignment, worksheet, column, out, with_key, classroom)
