"""`aurora build`."""

from pathlib import Path
from typing import Annotated

import typer


def command(
    course: Annotated[Path, typer.Option(help="A pasta do curso.")] = Path(),
    check: Annotated[
        bool, typer.Option("--check", help="Não altera nada; falha se algo estiver desatualizado.")
    ] = False,
) -> None:
    """Gera release/, notebooks/ e tarefas/ a partir de source/."""
    from autograder.course import Course
    from autograder.editions.build import build

    built = build(Course(course), check=check)
    for warning in built.warnings:
        print(f"Atenção: {warning}")
    changed = built.changed
    print(f"Arquivos atualizados: {len(changed)}." if changed else "As edições estão em dia.")
