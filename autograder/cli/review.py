"""`aurora review`."""

from pathlib import Path
from typing import Annotated

import typer

from autograder.cli._batch import prepare_batch
from autograder.cli._options import CourseFolder, TaskName, WithKey
from autograder.cli.teach import Browser, Port


def command(
    course: CourseFolder = Path(),
    assignment: Annotated[str | None, typer.Option(help="A atividade. Sem isto, todas.")] = None,
    task: TaskName = None,
    browser: Browser = True,
    port: Port = 0,
    with_key: WithKey = False,
) -> None:
    """Abre o painel nas pendências: as notas retidas até você decidir."""
    prepare_batch()
    from autograder.desk import choosing
    from autograder.panel.server import serve
    from autograder.panel.state import Panel

    panel = Panel(course, key=with_key)
    wanted = choosing.wanted(panel.open(course).term(), task, assignment)
    panel.wanted = [one.name for one in wanted]
    serve(panel, "/revisao", port, browser=browser)
