"""`aurora decisions`."""

from pathlib import Path
from typing import Annotated

import typer

from autograder.cli._batch import prepare_batch
from autograder.cli._options import CourseFolder

command = typer.Typer()


@command.callback(invoke_without_command=True)
def decisions(context: typer.Context, course: CourseFolder = Path()) -> None:
    """Mostra tudo o que você decidiu, e desfaz uma decisão."""
    prepare_batch()
    context.obj = course
    if context.invoked_subcommand is None:
        list_decisions(context)


@command.command("list")
def list_decisions(
    context: typer.Context,
    who: Annotated[
        str | None, typer.Argument(help="Uma pessoa, para ver também as entregas e as exportações.")
    ] = None,
    course: CourseFolder = Path(),
) -> None:
    """Lista as decisões, ou toda a história de uma pessoa."""
    from autograder.cli._deciding import desk_at
    from autograder.cli._terminal import console
    from autograder.people.editing import find
    from autograder.reports.decisions import life, log
    from autograder.reports.wording import when

    term = desk_at(context.obj if course == Path() else course).term()
    events = life(term, find(term.people, who)) if who else log(term)
    lines = [
        f"{f'{e.serial}.' if e.serial else '':>5} {when(e.time)}  "
        f"{'(desfeita) ' * e.undone}{e.text}"
        for e in events
    ]
    console().print("\n".join(lines) or "Você ainda não decidiu nada.")


@command.command()
def undo(
    context: typer.Context,
    number: Annotated[int, typer.Argument(help="O número da decisão, como aparece na lista.")],
    course: CourseFolder = Path(),
) -> None:
    """Desfaz uma decisão. As outras continuam valendo."""
    from autograder.cli._deciding import desk_at, keep

    desk = desk_at(context.obj if course == Path() else course)
    keep(desk, lambda: desk.undo(number))
