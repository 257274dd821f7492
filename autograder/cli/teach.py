"""`aurora teach`."""

from pathlib import Path
from typing import Annotated

import typer

from aurora.errors import AuroraError
from autograder.cli._batch import prepare_batch

Browser = Annotated[bool, typer.Option(help="Abrir o navegador.")]
Port = Annotated[int, typer.Option(help="A porta a usar. Com 0, qualquer uma livre.")]


def command(
    folder: Annotated[
        Path | None,
        typer.Argument(help="A pasta do curso, ou onde criá-lo. Sem isto, você escolhe no painel."),
    ] = None,
    browser: Browser = True,
    port: Port = 0,
) -> None:
    """Abre o painel do professor: das tarefas à nota final, tudo no navegador."""
    prepare_batch()
    from autograder.panel.server import serve
    from autograder.panel.state import Panel, is_course

    if folder and folder.is_file():
        raise AuroraError(f"{folder} é um arquivo. Indique a pasta do curso.")
    panel = Panel(folder)
    if is_course(panel.folder):
        panel.open(panel.folder)
    serve(panel, "/inicio", port, browser=browser)
