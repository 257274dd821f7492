"""Taking in whatever the teacher drops, and saying what each file was and what it changed."""

import shutil
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from itertools import count
from pathlib import Path
from typing import cast

from aurora.errors import AuroraError
from autograder.desk.deciding import RefusedError
from autograder.desk.desk import Desk
from autograder.desk.receiving import Received, Sort, grade, recognise
from autograder.desk.sources import sources
from autograder.gradebook import backups, database
from autograder.intake.routing import WhichTaskError
from autograder.intake.scorm import read_responses
from autograder.marking.standing import Standing
from autograder.marking.term import Term
from autograder.panel import uploads
from autograder.panel.replies import Go, Page
from autograder.panel.screens.history import progress_of
from autograder.panel.state import Job
from autograder.panel.visit import Visit
from autograder.rules.tasks import Task

LOOSE = "arquivos avulsos"

_ORDER = (Sort.ROSTER, Sort.DELIVERY, Sort.WORKSHEET)  # each is best read knowing the ones before
_STANDS_ALONE = (".zip", ".csv", ".xlsx", ".xls", ".ods", ".tsv")


@dataclass
class Item:
    """One dropped file. With `choices` it waits for the teacher to say which task it is for."""

    path: Path
    sort: Sort = Sort.DELIVERY
    error: str = ""
    choices: Sequence[Task] = ()
    tasks: Sequence[Task] = ()
    new: Collection[str] = ()
    listed: int = 0
    warnings: Sequence[str] = ()
    changed: list[tuple[float, Standing]] = field(default_factory=list)

    def flagged(self, term: Term) -> list[Standing]:
        """List the new work that needs a look, now that the whole batch is in."""
        rows = (row for task in self.tasks for row in term.results(task).standings)
        return [s for s in rows if s.problems and any(a.id in self.new for a in s.attempts)]


def show(visit: Visit) -> Page:
    term = visit.term
    counts = [(task, len(term.roll(task).works)) for task in term.begun]
    files = sources(term)
    return Page("receiving.html", term=term, counts=counts, listed=_listed(term), sources=files)


def withdraw(visit: Visit) -> Go:
    """Take a file's people or work out of the grades, however much has happened since."""
    wanted = visit.get("origem")
    decision = visit.keep(lambda term: [one.removal for one in sources(term) if one.id == wanted])
    return visit.after(decision)


def take(visit: Visit) -> Go:
    """With `numero`, the teacher is answering about one file of a batch that was taken before."""
    desk, batch = visit.desk, visit.get("lote")
    task = visit.task().name if visit.get("tarefa") else None
    if not uploads.files_in(desk.root, batch):
        raise RefusedError("Nenhum arquivo chegou. Escolha-o de novo.")

    def work(job: Job) -> Page:
        job.progress("Reconhecendo os arquivos")
        paths = uploads.files_in(desk.root, batch)
        if number := visit.get("numero"):
            items = [_recognised(path) for path in paths if path.parent.name == number]
        else:
            items = _gathered([*map(_recognised, paths)])
        before, backup = desk.term(), _backup(desk)
        for one in before.tasks:
            before.held(one)  # marked now, so that pages need not wait for the new files
        visit.panel.standby = desk, before
        for item in sorted(items, key=lambda item: _ORDER.index(item.sort)):
            if not item.error:
                _take(desk, item, task, visit.panel.key, job)
            if item.error and not item.choices:
                shutil.rmtree(item.path.parent)
        changed = (term := desk.term()).facts != before.facts
        return Page(
            "received.html",
            items=[*items, *_still_asking(visit)],
            term=term,
            batch=batch,
            job=job,
            held=sum(len(term.held(task)) for task in term.tasks),
            backup=backup.name if backup and backup.exists() and changed else "",
            seen=progress_of(term),
        )

    return visit.panel.start("Lendo e corrigindo", "/receber", work)


def _listed(term: Term) -> int:
    return sum(person.listed for person in term.people)


def _still_asking(visit: Visit) -> list[Item]:
    """List the batch's other files whose task the teacher has yet to name."""
    earlier = visit.panel.jobs.get(visit.get("anterior"))
    items = (
        earlier.outcome.values.get("items") if earlier and isinstance(earlier.outcome, Page) else []
    )
    asking = (item for item in cast(list[Item], items or []) if item.choices)
    return [item for item in asking if item.path.parent.name != visit.get("numero")]


def _recognised(path: Path) -> Item:
    try:
        return Item(path, recognise(path) if path.is_file() else Sort.DELIVERY)
    except AuroraError as error:
        return Item(path, error=str(error))


def _gathered(items: list[Item]) -> list[Item]:
    """Put loose files in one folder, as one student's notebooks may be several of them."""
    loose = [
        item
        for item in items
        if item.sort is Sort.DELIVERY and item.path.suffix.lower() not in _STANDS_ALONE
        if not item.error and read_responses(item.path) is None
    ]
    if len(loose) < 2:
        return items
    (folder := loose[0].path.parent / LOOSE).mkdir()
    for path in (item.path for item in loose):
        names = (path.with_stem(f"{path.stem} ({n})") if n > 1 else path for n in count(1))
        path.replace(next(free for name in names if not (free := folder / name.name).exists()))
    return [*(item for item in items if item not in loose), Item(folder)]


def _backup(desk: Desk) -> Path | None:
    """Give a copy of the gradebook as it is now, to which this upload can be undone."""
    if not backups.missing(desk.settings):
        with desk.writing():
            pass  # which makes the first gradebook
        with desk.running():
            pass
    kept = backups.listed(desk.settings) if database.exists(desk.settings) else []
    return kept[0] if kept else None


def _take(desk: Desk, item: Item, task: str | None, key: bool, job: Job) -> None:
    before = desk.term()
    path, roster, sheet = (
        item.path if item.sort is sort else None
        for sort in (Sort.DELIVERY, Sort.ROSTER, Sort.WORKSHEET)
    )
    try:
        received = grade(
            desk, path, task=task, roster=roster, worksheet=sheet, key=key, progress=job.progress
        )
    except WhichTaskError as error:
        item.error, item.choices = error.cause, [*map(before.task, error.choices)]
    except AuroraError as error:
        item.error = str(error)
    else:
        _compare(item, before, received)


def _compare(item: Item, before: Term, received: Received) -> None:
    after = received.term
    item.tasks, item.new, item.warnings = received.tasks, received.new, received.warnings
    item.listed = _listed(after)
    for standing in (s for task in received.tasks for s in after.results(task).standings):
        if person := before.survey.owner(standing.person.who):
            was = before.standing(before.task(standing.task.name), person)
            if was.has_work and was.provisional != standing.provisional:
                item.changed.append((was.provisional, standing))
