"""`aurora site`."""

from pathlib import Path
from typing import Annotated

import typer

from aurora.errors import AuroraError
from autograder.cli._published import PublishedCourse, published


def command(
    folder: Annotated[
        Path, typer.Argument(help="A pasta do site ou, com --scorm, o arquivo .zip do pacote.")
    ],
    graded: Annotated[
        bool, typer.Option("--graded", help="Gerar a edição que vale nota, sem as soluções.")
    ] = False,
    self_study: Annotated[
        bool, typer.Option("--self-study", help="Gerar a edição de estudo livre, com as soluções.")
    ] = False,
    scorm: Annotated[
        bool, typer.Option("--scorm", help="Gerar um pacote SCORM, para enviar ao Moodle.")
    ] = False,
    assignment: Annotated[
        list[str] | None, typer.Option(help="Incluir só esta atividade. Pode ser repetido.")
    ] = None,
    task: Annotated[
        str, typer.Option(help="Incluir só os passos desta tarefa, na edição que vale nota.")
    ] = "",
    course: PublishedCourse = None,
) -> None:
    """Gera o curso como um site, que roda até no celular, ou como um pacote para o Moodle."""
    from autograder.course import bundled
    from autograder.editions.site.build import build_site

    root, graded = published(course), graded or bool(task)
    if graded and self_study:
        raise AuroraError("--self-study traz as soluções, e não combina com --graded nem --task.")
    if not (graded or self_study) and root.resolve() != bundled():
        raise AuroraError(
            "Diga qual edição gerar: --graded, a que vale nota, ou --self-study, a de estudo "
            "livre, que mostra as soluções do seu curso a quem a abrir."
        )
    chosen = assignment or ()
    build_site(
        folder, root, graded=graded, scorm=scorm, assignments=chosen, task=task, announce=print
    )
    edition = "que vale nota, sem as soluções" if graded else "de estudo livre, com as soluções"
    print(f"{'Pacote' if scorm else 'Site'} pronto em {folder.resolve()}: edição {edition}.")
    if scorm:
        print("No Moodle, adicione uma atividade “Pacote SCORM” e envie este arquivo, sem abri-lo.")
    else:
        print("Publique a pasta inteira e envie o endereço à turma. Para ver antes:")
        print(f'  python3 -m http.server --bind 127.0.0.1 --directory "{folder}"')
