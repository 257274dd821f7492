"""Which task a request or a worksheet is about. Where that can't be told, the teacher is asked."""

from collections.abc import Sequence

from aurora.catalog.checking import one_of
from aurora.errors import AuroraError
from autograder.desk.desk import Desk
from autograder.facts.attempts import Origin
from autograder.facts.worksheets import Seat
from autograder.gradebook import backups
from autograder.intake.routing import WhichTaskError, wrong_task
from autograder.invocation import command_for
from autograder.marking.term import Term
from autograder.rules.tasks import Task


def wanted(term: Term, task: str | None, assignment: str | None) -> list[Task]:
    """List the tasks that `--task` and `--assignment` leave. With neither, there are none."""
    found = [term.task(task)] if task else list(term.tasks) if assignment else []
    if assignment and not (found := [one for one in found if one.assignment == assignment]):
        names = dict.fromkeys(one.assignment for one in ([term.task(task)] if task else term.tasks))
        raise AuroraError(f"A atividade {one_of(assignment, names)}")
    return found


def one_task(desk: Desk, term: Term, among: Sequence[Task], *, begun: bool = True) -> Task:
    """Return the wanted task, or the only one that has been graded."""
    if len(among) == 1 and not begun:
        return among[0]
    if not term.begun and begun:
        raise nothing_graded(desk)
    choices = [task for task in among or term.tasks if task in term.begun or not begun]
    if not begun and not any(task.declared for task in choices):
        choices = [task for task in choices if task in term.begun] or choices
    usual = [t for t in choices if t.name == desk.settings.config.Aurora.get("assignment")]
    if len(choices := usual or choices) == 1:
        return choices[0]
    cause = "Há mais de uma tarefa." if choices else f"A tarefa “{among[0].name}” não tem notas."
    raise WhichTaskError(cause, choices or term.begun)


def task_of_sheet(term: Term, seats: Sequence[Seat], among: Sequence[Task], name: str) -> Task:
    """Moodle numbers its participants anew in each assignment, so the rows tell whose they are."""
    fit = {task.name: _fit(term, task, seats) for task in term.tasks}
    best = [task for task in term.tasks if fit[task.name] == max(fit.values())]
    choices = [task for task in among or term.begun or term.tasks if task in best]
    if not choices and not among:
        choices = [task for task in best if task.declared]
    if not choices and max(fit.values()) <= (0, 0):
        raise AuroraError(
            f"“{name}” numera as pessoas de outro jeito. Confira se a planilha é desta turma e "
            "atividade. Nada foi alterado."
        )
    if not choices:
        raise wrong_task(name, f"a tarefa {best[0].name}", among[0].name)
    if choices[1:]:
        raise WhichTaskError(f"“{name}” pode ser de mais de uma tarefa.", choices)
    return choices[0]


def nothing_graded(desk: Desk) -> AuroraError:
    start = command_for("grade", desk.root, "turma.zip")
    cause = backups.missing(desk.settings)
    return AuroraError(cause or f"Ainda não há notas neste curso. Comece com “{start}”.")


def _fit(term: Term, task: Task, seats: Sequence[Seat]) -> tuple[int, int]:
    """Count the rows that a task's work came through. A group's name may be the same every week."""
    seated = term.survey.seated(task, seats, Origin.MOODLE)
    known = [seat for sheet in term.survey.sheets(task) for seat in sheet.seats]
    places, people = {(s.account, s.name) for s in known}, {(s.name, s.ids) for s in known}
    again = any((seat.account, seat.name) in places for seat in seats)
    grouped = any(seat.group for seat in seats)
    familiar = sum((seat.name, seat.ids) in people for seat in seats if seat.account)
    if (grouped or not seated) and not again and 2 * familiar > len(seats):
        return -1, 0  # the task already has these people, under other numbers
    return (bool(seated), again) if grouped else (len(seated), 0)
