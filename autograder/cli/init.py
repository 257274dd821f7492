"""`aurora init`."""

from pathlib import Path
from typing import Annotated

import typer


def command(folder: Annotated[Path, typer.Argument(help="Onde criar o curso.")]) -> None:
    """Cria a pasta de curso de um professor, pronta para o nbgrader."""
    from autograder.editions.init import init_course

    kept = init_course(folder)
    print(f"Curso pronto em {folder.resolve()}")
    if kept:
        print(f"Arquivos que já existiam e ficaram como estavam: {len(kept)}.")
    print("Distribua a pasta release/agentes. As soluções ficam em source/: não a distribua.")
