"""`aurora init`."""

from pathlib import Path
from typing import Annotated

import typer

from aurora.errors import AuroraError
from autograder.invocation import command_for


def command(
    folder: Annotated[Path, typer.Argument(help="Onde criar o curso.")],
    empty: Annotated[
        bool, typer.Option("--empty", help="Começa um curso vazio, sobre qualquer assunto.")
    ] = False,
    last: Annotated[
        Path | None,
        typer.Option("--from", help="Repete o curso desta pasta, sem os dados da turma anterior."),
    ] = None,
) -> None:
    """Cria a pasta de curso de um professor, pronta para o nbgrader."""
    from autograder.editions.init import init_course

    if last:
        _next_term(last, folder, empty)
        return
    kept = init_course(folder, empty=empty)
    print(f"Curso pronto em {folder.resolve()}")
    if kept:
        print(f"Arquivos que já existiam e ficaram como estavam: {len(kept)}.")
    if empty:
        print("O nome e o título ficam em content/course.toml. Para o primeiro exercício, rode:")
        print(f"  {command_for('new choice primeiro', folder)}")
    else:
        print("Distribua a pasta release/agentes. As soluções ficam em source/: não a distribua.")
        print("As perguntas, as dicas e os pontos ficam em content/.")
        print("As tarefas, com prazos e pesos, ficam em avaliacao.toml.")


def _next_term(last: Path, folder: Path, empty: bool) -> None:
    from autograder.course import Course
    from autograder.editions.next_term import start_next_term

    if empty:
        raise AuroraError("Use --from ou --empty, e não os dois.")
    for warning in start_next_term(Course(last), folder):
        print(f"Atenção: {warning}")
    print(f"Curso pronto em {folder.resolve()}, com casos novos e sem os dados da turma anterior.")
    print("Marque os novos prazos em avaliacao.toml.")
