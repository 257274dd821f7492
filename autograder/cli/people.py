"""`aurora people`."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from aurora.errors import AuroraError
from autograder.cli._batch import prepare_batch
from autograder.cli._options import CourseFolder, Reason, TaskName, Who

if TYPE_CHECKING:
    from autograder.facts.decisions import Act
    from autograder.marking.standing import Standing
    from autograder.marking.term import Term

command = typer.Typer()

Several = Annotated[list[str], typer.Argument(help="As pessoas, pelo id ou pelo nome.")]
Numbers = Annotated[
    list[int] | None,
    typer.Option("--attempt", help="O número de uma entrega, como em “list ID”. Pode repetir."),
]


@command.callback(invoke_without_command=True)
def people(context: typer.Context, course: CourseFolder = Path()) -> None:
    """Mostra quem é quem, corrige as linhas e abre exceções: prazo, dispensa, nota, turma."""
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
    from autograder.cli import _deciding, _roll
    from autograder.people.editing import find

    term = _deciding.desk_at(course := _course(context, course)).term()
    if who:
        _roll.print_person(term, find(term.people, who))
    else:
        _roll.print_people(term, course)


@command.command()
def join(context: typer.Context, who: Several, course: CourseFolder = Path()) -> None:
    """Junta linhas que são da mesma pessoa. As notas e os comentários vão junto."""
    from autograder.people import editing

    _decide(context, course, lambda term: editing.join([editing.find(term.people, w) for w in who]))


@command.command()
def split(
    context: typer.Context, who: Who, attempt: Numbers = None, course: CourseFolder = Path()
) -> None:
    """Separa as pessoas de uma linha ou, com --attempt, tira dela essas entregas."""
    from autograder.cli._deciding import numbered
    from autograder.people import editing, splitting

    def acts(term: "Term") -> list["Act"]:
        person = editing.find(term.people, who)
        leaving = numbered(term, person, attempt or ())
        return splitting.split(term.facts, term.survey.acts, person, leaving)

    _decide(context, course, acts)


@command.command()
def rename(
    context: typer.Context,
    who: Who,
    name: Annotated[str, typer.Argument(help="O novo nome, entre aspas.")] = "",
    id: Annotated[str, typer.Option(help="A matrícula certa.")] = "",
    classroom: Annotated[str, typer.Option("--class", help="A turma.")] = "",
    course: CourseFolder = Path(),
    reason: Reason = "",
) -> None:
    """Corrige o nome, a matrícula ou a turma de alguém."""
    from autograder.people import editing

    def acts(term: "Term") -> list["Act"]:
        person = editing.find(term.people, who)
        return editing.rename(person, term.people, name=name, id=id, classroom=classroom)

    _decide(context, course, acts, reason)


@command.command()
def move(
    context: typer.Context,
    who: Who,
    classroom: Annotated[str, typer.Argument(metavar="CLASS", help="A nova turma.")],
    course: CourseFolder = Path(),
    reason: Reason = "",
) -> None:
    """Transfere alguém de turma, com tudo o que já entregou."""
    rename(context, who, classroom=classroom, course=course, reason=reason)


@command.command()
def remove(
    context: typer.Context, who: Who, attempt: Numbers = None, course: CourseFolder = Path()
) -> None:
    """Tira das notas uma pessoa ou, com --attempt, só essas entregas. Nada é apagado."""
    from autograder.cli._deciding import numbered
    from autograder.people import editing

    def acts(term: "Term") -> list["Act"]:
        person = editing.find(term.people, who)
        return editing.remove(person, numbered(term, person, attempt or ()))

    _decide(context, course, acts)


@command.command()
def restore(
    context: typer.Context,
    who: Annotated[str, typer.Argument(help="O id que a pessoa tinha.")],
    course: CourseFolder = Path(),
) -> None:
    """Traz de volta o que remove tirou, com as notas e os comentários."""
    from autograder.people import editing

    _decide(context, course, lambda term: editing.restore(term.survey.corrections, who))


@command.command()
def extend(
    context: typer.Context,
    who: Who,
    due: Annotated[str, typer.Argument(help="O novo prazo: 2027-03-17, ou “17/03/2027 18:00”.")],
    task: TaskName = None,
    course: CourseFolder = Path(),
    reason: Reason = "",
) -> None:
    """Dá a uma pessoa um novo prazo, em uma tarefa."""
    from autograder.desk import deciding
    from autograder.rules.tasks import deadline

    _except(context, course, who, task, reason, lambda _, one: deciding.extend(one, deadline(due)))


@command.command()
def exempt(
    context: typer.Context,
    who: Who,
    task: TaskName = None,
    course: CourseFolder = Path(),
    reason: Reason = "",
) -> None:
    """Dispensa uma pessoa de uma tarefa, que sai da conta da nota final dela."""
    from autograder.desk import deciding

    _except(context, course, who, task, reason, lambda _, standing: deciding.exempt(standing))


@command.command()
def mark(
    context: typer.Context,
    who: Who,
    grade: Annotated[str, typer.Argument(help="A nota da tarefa, ou os pontos do exercício.")],
    task: TaskName = None,
    exercise: Annotated[str, typer.Option(help="Dá os pontos só deste exercício.")] = "",
    course: CourseFolder = Path(),
    reason: Reason = "",
) -> None:
    """Lança a nota de uma tarefa inteira, como a de um trabalho em papel, ou a de um exercício."""
    from autograder.desk import deciding

    def acts(term: "Term", standing: "Standing") -> list["Act"]:
        if not exercise:
            return deciding.give_grade(term, standing, grade, reason)
        if not (entry := standing.exercise(exercise)):
            names = ", ".join(entry.question.exercise for entry in standing.entries) or "nenhum"
            raise AuroraError(f"Não há “{exercise}” nesta entrega. Os exercícios dela: {names}.")
        return deciding.mark(standing, entry, grade, entry.bonus)

    _except(context, course, who, task, reason, acts)


@command.command()
def group(
    context: typer.Context,
    row: Annotated[str, typer.Argument(help="O id da linha que tem a entrega do grupo.")],
    who: Several,
    task: TaskName = None,
    course: CourseFolder = Path(),
) -> None:
    """Diz quem está em um grupo. Todos recebem a nota da entrega dele."""
    from autograder.desk import deciding
    from autograder.people.editing import find

    def acts(term: "Term", standing: "Standing") -> list["Act"]:
        return deciding.name_group(term, standing, [find(term.people, one) for one in who])

    _except(context, course, row, task, "", acts)


def _except(
    context: typer.Context,
    course: Path,
    who: str,
    task: str | None,
    reason: str,
    acts: Callable[["Term", "Standing"], Sequence["Act"]],
) -> None:
    from autograder.cli._deciding import decide, desk_at, standing_of

    desk = desk_at(_course(context, course))
    decide(desk, lambda term: acts(term, standing_of(desk, term, who, task)), reason)


def _decide(
    context: typer.Context,
    course: Path,
    acts: Callable[["Term"], Sequence["Act"]],
    reason: str = "",
) -> None:
    from autograder.cli._deciding import decide, desk_at

    decide(desk_at(_course(context, course)), acts, reason)


def _course(context: typer.Context, given: Path) -> Path:
    """`--course` may come before the subcommand or after it."""
    return Path(context.obj) if given == Path() else given
