"""`aurora review`."""

from pathlib import Path
from typing import Annotated

import typer

from autograder.cli._options import CourseFolder, WithKey


def command(
    course: CourseFolder = Path(),
    assignment: Annotated[str | None, typer.Option(help="A atividade. Sem isto, todas.")] = None,
    browser: Annotated[bool, typer.Option(help="Abrir o navegador.")] = True,
    port: Annotated[int, typer.Option(help="A porta a usar. Com 0, qualquer uma livre.")] = 0,
    with_key: WithKey = False,
) -> None:
    """Abre no navegador as respostas em que a correção automática ficou em dúvida."""
    from autograder.course import Course
    from autograder.review.server import review_class

    review_class(Course(course), assignment, port, browser=browser, key=with_key)
