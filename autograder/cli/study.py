"""`aurora study`."""

from pathlib import Path
from typing import Annotated

import typer

from autograder.cli._published import PublishedCourse, published


def command(
    folder: Annotated[Path, typer.Argument(help="Onde ficam as suas respostas.")] = Path(
        "meu-curso"
    ),
    browser: Annotated[bool, typer.Option(help="Abrir o navegador.")] = True,
    port: Annotated[
        int | None, typer.Option(help="A porta a usar. Sem isto, o curso acha uma livre.")
    ] = None,
    graded: Annotated[
        bool, typer.Option("--graded", help="Usar a edição que vale nota, sem “Conferir”.")
    ] = False,
    course: PublishedCourse = None,
) -> None:
    """Abre o curso no navegador. O que você já respondeu nunca é substituído."""
    from autograder.course import bundled
    from autograder.editions.local.folder import holds_foreign_notebooks, prepare
    from autograder.editions.local.launch import serve
    from autograder.loopback import choose_port

    port = choose_port(port)
    if course is None and holds_foreign_notebooks(folder):
        course = bundled()  # and not the current folder, which didn't fill this one
    prepare(folder, published(course), graded=graded, announce=print)
    serve(folder, port, browser=browser)
