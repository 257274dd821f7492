"""`aurora site`."""

from pathlib import Path
from typing import Annotated

import typer

from autograder.cli._published import PublishedCourse, published


def command(
    folder: Annotated[Path, typer.Argument(help="Onde gerar o site.")],
    graded: Annotated[
        bool, typer.Option("--graded", help="Gerar a edição que vale nota, sem as soluções.")
    ] = False,
    course: PublishedCourse = None,
) -> None:
    """Gera o curso como um site estático, que roda no navegador, até no celular."""
    from autograder.editions.site.build import build_site

    build_site(folder, published(course), graded=graded, announce=print)
    edition = "que vale nota, sem as soluções" if graded else "de estudo livre, com as soluções"
    print(f"Site pronto em {folder.resolve()}: edição {edition}.")
    print("Publique a pasta inteira e envie o endereço à turma. Para ver antes:")
    print(f'  python3 -m http.server --bind 127.0.0.1 --directory "{folder}"')
