"""`aurora new`."""

from pathlib import Path
from typing import Annotated

import typer

from autograder.cli._options import CourseFolder
from autograder.invocation import command_for

_KINDS = "choice, matching, ordering, table, fill, register, text, scenario ou workplace."


def command(
    kind: Annotated[str, typer.Argument(help=_KINDS)],
    id: Annotated[str, typer.Argument(help="Um nome curto, sem espaço nem acento.")],
    course: CourseFolder = Path(),
    assignment: Annotated[
        str | None, typer.Option(help="A atividade, criada se não existir. Sem isto, a primeira.")
    ] = None,
    step: Annotated[
        int | None,
        typer.Option(help="O passo que recebe o exercício. Sem isto, o último."),
    ] = None,
) -> None:
    """Acrescenta ao curso um exemplo pronto e comentado, para você editar."""
    from autograder.course import Course
    from autograder.editions.adding import add

    files = add(Course(course), kind, id, assignment, step)
    print("Pronto. Edite estes arquivos:", *files, sep="\n  ")
    print(f"Depois, rode: {command_for('build', course)}")
