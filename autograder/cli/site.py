"""`aurora site`."""

from pathlib import Path
from typing import Annotated

import typer


def command(
    folder: Annotated[Path, typer.Argument(help="Onde gerar o site.")],
    graded: Annotated[
        bool, typer.Option("--graded", help="Gerar a edição que vale nota, sem as soluções.")
    ] = False,
    course: Annotated[
        Path | None,
        typer.Option(help="A pasta de curso. Sem isto, vale a atual ou o curso instalado."),
    ] = None,
) -> None:
    """Gera o curso como um site estático, que roda no navegador, até no celular."""
    from autograder.course import Course, bundled
    from autograder.editions.site.build import build_site

    if course is None:
        course = Path() if Course(Path()).has_source else bundled()
    build_site(folder, course, graded=graded, announce=print)
    edition = "que vale nota, sem as soluções" if graded else "de estudo livre, com as soluções"
    print(f"Site pronto em {folder.resolve()}: edição {edition}.")
    print("Publique a pasta inteira e envie o endereço à turma. Para ver antes:")
    print(f'  python3 -m http.server --bind 127.0.0.1 --directory "{folder}"')
