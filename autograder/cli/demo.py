"""`aurora demo`."""

from pathlib import Path
from typing import Annotated

import typer

from autograder.cli._batch import prepare_batch


def command(
    folder: Annotated[Path, typer.Argument(help="Onde criar o curso de exemplo.")] = Path(
        "demonstracao"
    ),
    students: Annotated[int, typer.Option(help="Quantos estudantes fictícios.")] = 30,
    browser: Annotated[bool, typer.Option(help="Abrir o relatório no navegador.")] = True,
) -> None:
    """Cria um curso com uma turma fictícia, corrige-a e abre os relatórios."""
    prepare_batch()
    import webbrowser

    from autograder.cli._terminal import print_received, progress_bar
    from autograder.demo.term import graded_demo

    with progress_bar() as progress:
        graded = graded_demo(folder, students, progress)
    print(f"Criei uma turma fictícia em {folder / 'turma.zip'}, como o Moodle a entregaria.")
    for received in graded:
        print()
        print_received(received, folder)
    for task in (task for received in graded[::-1] for task in received.tasks if browser):
        webbrowser.open((folder / "reports" / task.name / "relatorio.html").resolve().as_uri())
