"""`aurora holds`."""

from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from aurora.catalog.checking import one_of
from aurora.errors import AuroraError
from autograder.cli._batch import prepare_batch
from autograder.cli._options import AssignmentName, CourseFolder, Reason, TaskName, Who

if TYPE_CHECKING:
    from autograder.facts.decisions import Act
    from autograder.marking.standing import Hold, Standing
    from autograder.marking.term import Term

command = typer.Typer()

Kinds = Annotated[
    list[str] | None,
    typer.Option("--kind", help="Só este tipo, como review ou copy. Pode repetir."),
]


@dataclass(frozen=True)
class _Scope:
    """The options, which may come before the subcommand or after it."""

    course: Path
    task: str | None
    assignment: str | None
    kinds: list[str] | None

    def narrowed(self, later: "_Scope") -> "_Scope":
        course = self.course if later.course == Path() else later.course
        task, assignment = later.task or self.task, later.assignment or self.assignment
        return _Scope(course, task, assignment, later.kinds or self.kinds)

    def held(self, term: "Term", who: list[str] | None = None) -> list[tuple["Standing", "Hold"]]:
        from autograder.desk import choosing, deciding
        from autograder.marking.standing import Kind
        from autograder.people.editing import find

        for kind in (kind for kind in self.kinds or () if kind not in [*Kind]):
            raise AuroraError(f"O tipo {one_of(kind, Kind)}")
        tasks = choosing.wanted(term, self.task, self.assignment) or term.tasks
        people = [find(term.people, one) for one in who or ()]
        standings = (s for task in tasks for s in term.held(task) if not who or s.person in people)
        return deciding.held_in(standings, self.kinds or ())


@command.callback(invoke_without_command=True)
def holds(
    context: typer.Context,
    course: CourseFolder = Path(),
    task: TaskName = None,
    assignment: AssignmentName = None,
    kind: Kinds = None,
) -> None:
    """Mostra as notas retidas, com o motivo de cada uma, e libera as que você aceita."""
    prepare_batch()
    context.obj = scope = _Scope(course, task, assignment, kind)
    if context.invoked_subcommand is None:
        from autograder.cli import _deciding, _roll

        term = _deciding.desk_at(course).term()
        _roll.print_holds(term, scope.held(term), course)


@command.command()
def accept(
    context: typer.Context,
    who: Annotated[
        list[str] | None, typer.Argument(help="As pessoas, pelo id ou pelo nome.")
    ] = None,
    kind: Kinds = None,
    everything: Annotated[bool, typer.Option("--all", help="Todas as retenções.")] = False,
    course: CourseFolder = Path(),
    task: TaskName = None,
    assignment: AssignmentName = None,
    reason: Reason = "",
) -> None:
    """Deixa valer o resultado automático. A decisão cobre só o que foi entregue até agora."""
    from autograder.cli import _deciding
    from autograder.desk import deciding

    scope = context.obj.narrowed(_Scope(course, task, assignment, kind))
    if not (who or scope.kinds or everything):
        raise AuroraError("Diga de quem, ou use --kind TIPO, ou --all.")
    desk = _deciding.desk_at(scope.course)
    _deciding.decide(desk, lambda term: deciding.accept(scope.held(term, who)), reason)


@command.command()
def use(
    context: typer.Context,
    who: Who,
    attempt: Annotated[int, typer.Option(help="O número da entrega, como em “people list ID”.")],
    course: CourseFolder = Path(),
    reason: Reason = "",
) -> None:
    """Diz que uma entrega é mesmo da pessoa, e que as respostas dela valem antes das outras."""
    from autograder.cli import _deciding
    from autograder.desk import deciding
    from autograder.people.editing import find

    def acts(term: "Term") -> list["Act"]:
        (chosen,) = _deciding.numbered(term, person := find(term.people, who), [attempt])
        standings = (term.standing(task, person) for task in term.tasks)
        return [
            a for s in standings if chosen in s.attempts for a in deciding.prefer(term, s, chosen)
        ]

    scope = context.obj.narrowed(_Scope(course, None, None, None))
    _deciding.decide(_deciding.desk_at(scope.course), acts, reason)
