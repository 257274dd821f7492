"""`aurora init`."""

from pathlib import Path
from typing import Annotated

import typer

from autograder.invocation import command_for


def command(
    folder: Annotated[Path, typer.Argument(help="Onde criar o curso.")],
    empty: Annotated[
        bool, typer.Option("--empty", help="Começa um curso vazio, sobre qualquer assunto.")
    ] = False,
) -> None:
    """Cria a pasta de curso de um professor, pronta para o nbgrader."""
    from autograder.editions.init import init_course

    kept = init_course(folder, empty=empty)
    print(f"Curso pronto em {folder.resolve()}")
    if kept:
        print(f"Arquivos que já existiam e ficaram como estavam: {len(kept)}.")
    if empty:
        print("O nome e o título ficam em content/course.toml. Para o primeiro exercício, rode:")
        print(f"  {command_for('new choice primeiro', folder)}")
    else:
        print("Distribua a pasta release/agentes. As soluções ficam em source/: não a distribua.")
        print("As perguntas, as dicas e os pontos ficam em content/. Os prazos, em avaliacao.toml.")
