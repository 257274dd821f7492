"""`aurora restore`."""

from pathlib import Path
from typing import Annotated

import typer

from aurora.errors import AuroraError
from autograder.cli._batch import prepare_batch
from autograder.cli._options import CourseFolder


def command(
    number: Annotated[int, typer.Argument(help="Qual cópia: 1 é a mais recente.")] = 1,
    course: CourseFolder = Path(),
    only_list: Annotated[bool, typer.Option("--list", help="Só mostra as cópias.")] = False,
) -> None:
    """Volta o livro de notas a uma das cópias de segurança automáticas."""
    prepare_batch()
    from autograder.desk import restoring
    from autograder.desk.desk import Desk
    from autograder.gradebook import backups

    desk = Desk(course)
    if not (found := dict(enumerate(restoring.listed(desk), 1))):
        raise AuroraError(f"Não há cópias de segurança em {course / backups.FOLDER}.")
    listing = "\n".join(f"  {n}. {backup.made}. {backup.after}" for n, backup in found.items())
    if only_list:
        print(listing)
        return
    if number not in found:
        raise AuroraError(f"Não há a cópia {number}. As que há são:\n{listing}")
    aside = restoring.restore(desk, found[number].path)
    print(f"O livro de notas voltou à cópia de {found[number].made}.")
    if aside:
        print(f"O que estava no lugar ficou em {aside}.")
    print("Refiz o relatório e as devolutivas.")
