"""`aurora export`."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from autograder.cli._batch import prepare_batch
from autograder.cli._options import AssignmentName, CourseFolder, TaskName, WithKey


class Format(StrEnum):
    MOODLE = "moodle"
    CANVAS = "canvas"
    XLSX = "xlsx"
    CSV = "csv"
    FEEDBACK = "feedback"
    REPORT = "report"
    GRADEBOOK = "gradebook"
    FINAL = "final"


def command(
    format: Annotated[
        Format,
        typer.Argument(
            help="O destino. xlsx é a planilha para a secretaria; feedback, um zip das "
            "devolutivas; report, o relatório da turma; gradebook, o arquivo que o livro de notas "
            "do Moodle importa; final, as notas finais.",
            case_sensitive=False,
        ),
    ],
    course: CourseFolder = Path(),
    assignment: AssignmentName = None,
    task: TaskName = None,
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
    """Exporta as notas e as devolutivas. As notas retidas ficam de fora, até você decidir."""
    prepare_batch()
    from autograder.cli._terminal import progress_bar
    from autograder.desk.desk import Desk
    from autograder.desk.exporting import export
    from autograder.invocation import command_for

    with progress_bar() as progress:
        exported = export(
            Desk(course),
            format.value,
            task=task,
            assignment=assignment,
            worksheet=worksheet,
            column=column,
            out=out,
            key=with_key,
            classroom=classroom,
            progress=progress,
        )
    print("\n".join([*(f"Gravei {path}" for path in exported.paths), *exported.notices]))
    if exported.waiting:
        print(f"Para ver os motivos e decidir: {command_for('holds', course)}")
