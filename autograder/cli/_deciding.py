"""What the commands that decide share: opening the course, and saying what was done."""

from collections.abc import Callable, Sequence
from pathlib import Path

from aurora.errors import AuroraError
from autograder.cli._terminal import held_notice
from autograder.desk import choosing
from autograder.desk.desk import Desk
from autograder.desk.publishing import publish
from autograder.facts.attempts import Attempt
from autograder.facts.decisions import Act, Decision
from autograder.gradebook import database
from autograder.invocation import command_for
from autograder.marking.standing import Standing
from autograder.marking.term import Term
from autograder.people.editing import find
from autograder.people.person import Person
from autograder.reports.decisions import described
from autograder.reports.wording import counted


def desk_at(course: Path) -> Desk:
    desk = Desk(course)
    if not database.exists(desk.settings):
        raise choosing.nothing_graded(desk)
    return desk


def decide(desk: Desk, acts: Callable[[Term], Sequence[Act]], reason: str = "") -> None:
    keep(desk, lambda: desk.decide(acts, reason))


def keep(desk: Desk, deciding: Callable[[], Decision | None]) -> None:
    """Make a decision, rewrite the reports, and say how to take it back."""
    with desk.running():
        decision = deciding()
        term = publish(desk)
    if decision is None:
        print("Já estava assim: nada mudou.")
        return
    print(described(decision, term))
    undo = command_for("decisions", desk.root, "undo", str(decision.serial))
    print(f"Atualizei as notas e as devolutivas. Para desfazer: {undo}")
    held = [standing for task in term.tasks for standing in term.held(task)]
    print("\n".join(filter(None, [desk.warning, held_notice(held, desk.root)])))


def standing_of(desk: Desk, term: Term, who: str, task: str | None) -> Standing:
    chosen = choosing.one_task(desk, term, choosing.wanted(term, task, None), begun=False)
    return term.standing(chosen, find(term.people, who))


def numbered(term: Term, person: Person, numbers: Sequence[int]) -> list[Attempt]:
    """Find attempts by the numbers that `people list` shows."""
    attempts = dict(enumerate(term.survey.attempts(person), 1))
    if wrong := [number for number in numbers if number not in attempts]:
        has = counted(len(attempts), "entrega", "entregas")
        raise AuroraError(f"{person.name} tem {has}: não há a de número {wrong[0]}.")
    return [attempts[number] for number in sorted({*numbers})]
