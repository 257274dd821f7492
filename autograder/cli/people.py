"""`aurora people`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from aurora.errors import AuroraError
from autograder.cli._batch import prepare_batch
from autograder.cli._options import CourseFolder

if TYPE_CHECKING:
    from autograder.course import Course
    from autograder.grading.gradebook import Term
    from autograder.grading.people import Decisions

command = typer.Typer()

Who = Annotated[str, typer.Argument(help="O id, a matrícula ou o nome completo da pessoa.")]
Numbers = Annotated[
    list[int] | None,
    typer.Option("--attempt", help="O número de uma entrega, como em “list ID”. Pode repetir."),
]


@command.callback(invoke_without_command=True)
def people(context: typer.Context, course: CourseFolder = Path()) -> None:
    """Mostra quem é quem no curso, e junta, separa, renomeia ou remove pessoas."""
    prepare_batch()
    context.obj = course
    if context.invoked_subcommand is None:
        list_people(context)


@command.command("list")
def list_people(
    context: typer.Context,
    who: Annotated[
        str | None, typer.Argument(help="Uma pessoa, para ver as suas entregas.")
    ] = None,
    course: CourseFolder = Path(),
) -> None:
    """Lista as pessoas, ou as entregas de uma delas."""
    from autograder.grading import roll

    roll.show(_course(context, course), who)


@command.command()
def join(
    context: typer.Context,
    who: Annotated[list[str], typer.Argument(help="Duas ou mais pessoas, pelo id ou pelo nome.")],
    course: CourseFolder = Path(),
) -> None:
    """Junta linhas que são da mesma pessoa. As notas e os comentários vão junto."""
    from autograder.grading import roll
    from autograder.grading.people import editing

    def decide(term: "Term") -> "Decisions":
        return editing.join(term.decisions, [editing.find(term.people, one) for one in who])

    roll.amend(_course(context, course), decide)


@command.command()
def split(
    context: typer.Context, who: Who, attempt: Numbers = None, course: CourseFolder = Path()
) -> None:
    """Separa uma linha em uma por remetente ou, com --attempt, tira dela essas entregas."""
    from autograder.grading import roll
    from autograder.grading.people import editing

    def decide(term: "Term") -> "Decisions":
        person = editing.find(term.people, who)
        leaving = roll.numbered(term, person, attempt or ())
        return editing.split(term.decisions, person, roll.attempts_of(term, person), leaving)

    roll.amend(_course(context, course), decide)


@command.command()
def rename(
    context: typer.Context,
    who: Who,
    name: Annotated[str, typer.Argument(help="O novo nome, entre aspas.")] = "",
    id: Annotated[str, typer.Option(help="A matrícula certa.")] = "",
    classroom: Annotated[str, typer.Option("--class", help="A turma.")] = "",
    course: CourseFolder = Path(),
) -> None:
    """Corrige o nome, a matrícula ou a turma de alguém."""
    from autograder.grading import roll
    from autograder.grading.people import editing

    def decide(term: "Term") -> "Decisions":
        person, given = editing.find(term.people, who), {"name": name, "classroom": classroom}
        return editing.rename(term.decisions, person, term.people, id=id, **given)

    roll.amend(_course(context, course), decide)


@command.command()
def remove(
    context: typer.Context, who: Who, attempt: Numbers = None, course: CourseFolder = Path()
) -> None:
    """Tira das notas uma pessoa ou, com --attempt, só essas entregas. Nada é apagado."""
    from autograder.grading import roll
    from autograder.grading.people import editing
    from autograder.invocation import command_for

    found, removed = _course(context, course), []

    def decide(term: "Term") -> "Decisions":
        removed.append(person := editing.find(term.people, who))
        return editing.remove(term.decisions, person, roll.numbered(term, person, attempt or ()))

    roll.amend(found, decide)
    print(f"Para desfazer: {command_for('people', found.root, 'restore', removed[0].id)}")


@command.command()
def restore(
    context: typer.Context,
    who: Annotated[str, typer.Argument(help="O id que a pessoa tinha.")],
    course: CourseFolder = Path(),
) -> None:
    """Traz de volta o que remove tirou, com as notas e os comentários."""
    from autograder.grading import roll

    def decide(term: "Term") -> "Decisions":
        if who not in (removed := sorted({*term.decisions.removed.values()})):
            known = f"Há de: {', '.join(removed)}." if removed else "Ninguém foi removido."
            raise AuroraError(f"Não há nada removido de “{who}”. {known}")
        return term.decisions.restoring(who)

    roll.amend(_course(context, course), decide)


def _course(context: typer.Context, given: Path) -> "Course":
    """`--course` may come before the subcommand or after it."""
    from autograder.course import Course

    return Course(context.obj if given == Path() else given)
