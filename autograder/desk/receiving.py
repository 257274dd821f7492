"""Taking in what the teacher downloaded: deliveries, class lists and worksheets."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import StrEnum, auto
from itertools import count
from pathlib import Path

from autograder.desk import choosing, code_tests
from autograder.desk.desk import Desk
from autograder.desk.publishing import Progress, publish, quietly
from autograder.facts import worksheets
from autograder.facts.attempts import digest
from autograder.facts.book import Facts
from autograder.facts.rosters import merged
from autograder.facts.worksheets import Report, Seat, Worksheet
from autograder.gradebook import backups, database
from autograder.intake import downloads
from autograder.intake.delivery import Delivery, key_of, receive
from autograder.intake.roster import read_roster
from autograder.intake.routing import refuse_misfiled
from autograder.intake.scorm import downloaded_at, read_responses
from autograder.marking.term import Term, mark_term
from autograder.rules.tasks import Task, left_out

_SHEETS = (".csv", ".xlsx", ".tsv", ".txt", ".xls", ".ods")


class Sort(StrEnum):
    DELIVERY = auto()
    ROSTER = auto()
    WORKSHEET = auto()


@dataclass(frozen=True)
class Received:
    """`tasks` are those that were graded, and `new` the ids of the attempts that came."""

    term: Term
    tasks: tuple[Task, ...]
    new: frozenset[str]
    warnings: tuple[str, ...]


def recognise(path: Path) -> Sort:
    """Tell what a file is, for a teacher who just drops it."""
    name = path.name.lower()
    if not name.endswith(_SHEETS) or ".ipynb" in name or read_responses(path) is not None:
        return Sort.DELIVERY
    return Sort.WORKSHEET if downloads.is_worksheet(path) else Sort.ROSTER


def grade(
    desk: Desk,
    path: Path | None = None,
    *,
    task: str | None = None,
    assignment: str | None = None,
    roster: Path | None = None,
    worksheet: Path | None = None,
    key: bool = False,
    run_code: bool = False,
    progress: Progress = quietly,
) -> Received:
    """Add these files to the term and rewrite the reports. If one is refused, nothing is kept."""
    term, settings = desk.term(), desk.settings
    wanted = choosing.wanted(term, task, assignment)
    lost = backups.missing(settings)
    if not (path or roster or worksheet or database.exists(settings)):
        raise choosing.nothing_graded(desk)
    listed = read_roster(roster) if roster else []
    seats = downloads.seats(downloads.read_worksheet(worksheet)) if worksheet else ()
    seen = count(1)
    delivery = Delivery()
    if path:
        step = lambda: progress("Lendo as entregas", next(seen), None)  # noqa: E731
        delivery = receive(path, desk.root, term.tasks, wanted, step)
        refuse_misfiled(delivery.attempts, term.survey.kept, path.name)
    delivered = [t for t in term.tasks if any(a.task == t.name for a in delivery.attempts)]

    def added(facts: Facts) -> Facts:
        if roster:
            facts = replace(facts, roster=tuple(merged(facts.roster, listed, key_of(roster))))
        return _with_delivery(facts, delivery, path) if path else facts

    sheet = None
    if worksheet:
        ahead = mark_term(added(term.facts), term.setting)
        sheet = choosing.task_of_sheet(ahead, seats, wanted or delivered, worksheet.name)
    with desk.running():
        desk.add(lambda facts: with_worksheet(added(facts), sheet.name if sheet else "", seats))
        if run_code:
            code_tests.run(desk, wanted or term.tasks)
        after = publish(desk, key, progress)
    graded = delivered or (
        [sheet] if sheet else [t for t in wanted or after.tasks if t in after.begun]
    )
    new = frozenset(after.facts.attempts.keys() - term.facts.attempts.keys())
    warnings = [
        lost,
        *delivery.warnings,
        *_removed(after, delivery),
        *course_warnings(after, graded),
    ]
    return Received(after, tuple(graded), new, tuple(filter(None, warnings)))


def _with_delivery(facts: Facts, delivery: Delivery, path: Path) -> Facts:
    file, reports = key_of(path), dict(facts.reports)
    for task in {attempt.task for attempt in delivery.attempts} if delivery.seats else ():
        reports[digest(task, file)] = Report(task, file, downloaded_at(path), delivery.seats)
    roster = merged(facts.roster, delivery.listed, file, corrects=False)
    return replace(facts.adding(delivery.attempts), roster=tuple(roster), reports=reports)


def with_worksheet(facts: Facts, task: str, seats: Sequence[Seat]) -> Facts:
    if not seats:
        return facts
    known = worksheets.updated(facts.worksheets, Worksheet(task, tuple(seats)))
    return replace(facts, worksheets=known)


def course_warnings(term: Term, tasks: Sequence[Task]) -> list[str]:
    """Word what the teacher should know of the rules and the content, whoever handed in."""
    said = [question.warning for task in tasks for question in task.questions if question.warning]
    if any(task.declared for task in term.tasks) and (loose := left_out(term.tasks)):
        titles = (
            f"“{term.setting.catalog.exercise(q.exercise).title}” ({q.exercise})"
            if not q.kind
            else q.exercise
            for q in loose
        )
        said.append(f"Não estão em nenhuma tarefa, e por isso não valem nota: {', '.join(titles)}.")
    said += [
        f"Há entregas ou notas da tarefa “{name}”, que não está mais nas regras. "
        "Elas continuam guardadas, e voltam a valer se a tarefa voltar com esse nome."
        for name in term.orphans
    ]
    return said


def _removed(term: Term, delivery: Delivery) -> list[str]:
    removed = term.survey.corrections.removed
    names = (name for attempt in delivery.attempts for name in (attempt.id, *attempt.files))
    return [
        f"Você removeu uma entrega de {who}, que continua fora. Para trazê-la de volta, desfaça "
        f"essa decisão (no terminal: people restore {who})."
        for who in sorted({removed[name] for name in names if name in removed})
    ]
