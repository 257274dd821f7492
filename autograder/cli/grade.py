"""`aurora grade`."""

from pathlib import Path
from typing import Annotated

import typer

from autograder.cli._options import CourseFolder, WithKey


def command(
    path: Annotated[
        Path | None,
        typer.Argument(
            help="O zip, a pasta ou o arquivo com as entregas. Sem isto, recorrige as anteriores."
        ),
    ] = None,
    course: CourseFolder = Path(),
    assignment: Annotated[
        str | None, typer.Option(help="A atividade. Sem isto, vale a que aparece nas entregas.")
    ] = None,
    roster: Annotated[
        Path | None,
        typer.Option(help="A lista da turma (CSV ou xlsx), para ver quem não entregou."),
    ] = None,
    with_key: WithKey = False,
    review: Annotated[bool, typer.Option("--review", help="Abre a revisão ao terminar.")] = False,
) -> None:
    """Corrige a turma, sem executar código de ninguém, e escreve devolutivas e relatório."""
    from autograder.cli.review import command as open_review
    from autograder.course import Course
    from autograder.grading.pipeline import grade_class

    grade_class(path, Course(course), assignment, roster, with_key)
    if review:
        open_review(course, assignment, with_key=with_key)
