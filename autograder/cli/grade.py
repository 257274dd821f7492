"""`aurora grade`."""

from pathlib import Path
from typing import Annotated

import typer

from autograder.cli._batch import prepare_batch
from autograder.cli._options import CourseFolder, TaskName, WithKey


def command(
    path: Annotated[
        Path | None,
        typer.Argument(
            help="O zip, a pasta, o arquivo ou o relatório do Moodle com as entregas. "
            "Sem isto, recorrige as anteriores."
        ),
    ] = None,
    course: CourseFolder = Path(),
    assignment: Annotated[
        str | None, typer.Option(help="A atividade. Sem isto, valem as que aparecem nas entregas.")
    ] = None,
    task: TaskName = None,
    worksheet: Annotated[
        Path | None,
        typer.Option(
            help="A planilha de avaliação do Moodle, que diz atrasos, rascunhos e grupos."
        ),
    ] = None,
    roster: Annotated[
        Path | None,
        typer.Option(help="Uma lista de turma (CSV ou xlsx), que se soma às anteriores."),
    ] = None,
    with_key: WithKey = False,
    run_code: Annotated[
        bool,
        typer.Option(
            "--run-code",
            help="Executa os testes de código das células comuns do nbgrader. O código de cada "
            "estudante roda neste computador, com as suas permissões: pode ler o gabarito, mudar "
            "notas, apagar os seus arquivos e usar a rede. Use só se confia nele, ou em uma "
            "máquina isolada. Sem isto, esses testes aguardam a sua nota na revisão.",
        ),
    ] = False,
    review: Annotated[bool, typer.Option("--review", help="Abre a revisão ao terminar.")] = False,
) -> None:
    """Corrige a turma, sem executar código de ninguém, e escreve devolutivas e relatório."""
    prepare_batch()
    from autograder.cli._terminal import print_received, progress_bar
    from autograder.desk.desk import Desk
    from autograder.desk.receiving import grade

    with progress_bar() as progress:
        received = grade(
            Desk(course),
            path,
            task=task,
            assignment=assignment,
            roster=roster,
            worksheet=worksheet,
            key=with_key,
            run_code=run_code,
            progress=progress,
        )
    print_received(received, course)
    if review:
        from autograder.cli.review import command as open_review

        open_review(course, assignment=assignment, task=task, with_key=with_key)
