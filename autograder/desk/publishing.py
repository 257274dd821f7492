"""Writing everything that follows from the facts: reports, feedback, and nbgrader's own tables."""

from collections.abc import Callable
from dataclasses import replace

from autograder.desk import lag
from autograder.desk.desk import Desk, Open
from autograder.facts.releases import Release
from autograder.gradebook import database
from autograder.gradebook.store import IN_NBGRADER
from autograder.marking.standing import Standing
from autograder.marking.term import Results, Term, mark_term
from autograder.nbgrader_adapter import copying, edits, rows
from autograder.nbgrader_adapter.copying import Copies, Copy, Place
from autograder.reports.writing import WRITTEN, remove_pages, write_results

Progress = Callable[[str, int, int | None], None]  # a stage, how much is done, and of how much


def quietly(_stage: str, _done: int, _total: int | None) -> None:
    pass


def publish(desk: Desk, key: bool = False, progress: Progress = quietly) -> Term:
    """Bring every file up to date. Call it inside `desk.running()`. `key` shows the references."""
    if not database.exists(desk.settings):
        return desk.term()
    now, results = copy_to_nbgrader(desk, progress)
    for one in results:
        stage = f"Escrevendo as devolutivas de {one.task.title}"
        step = lambda done, total, stage=stage: progress(stage, done, total)  # noqa: E731
        write_results(now.settings, one, now.examiner.version, key, step)
        note_exchange(desk, one.graded)
    with desk.writing() as (_, latest):
        if latest.term.facts.decisions == now.term.facts.decisions:
            lag.settle(latest.settings, latest.term)
    return now.term


def copy_to_nbgrader(desk: Desk, progress: Progress = quietly) -> tuple[Open, list[Results]]:
    """Mark the class, outside any transaction, and then keep what that found."""
    _adopt(desk, progress)
    with desk.writing() as (store, now):
        term, before = now.term, now.reading.copies
        names = {task.name for task in term.begun} | before.layouts.keys()
        # After a restore, a task may have files and no work.
        names |= {t.name for t in term.tasks if (now.settings.reports(t.name) / WRITTEN).exists()}
        results = [term.results(task) for task in term.tasks if task.name in names]
        layouts = {one.task.name: copying.layout_of(one, now.settings) for one in results}
        changes: dict[Place, Copy | None] = {p: None for p in before.rows if p[0] not in layouts}
        for task, key in changes:
            rows.withdraw(store.connection, task, [key])
        for one in results:
            changes |= copying.write(
                store.connection, now.settings, one, layouts[one.task.name], before
            )
        gone = [place for place, copy in changes.items() if copy is None]
        copying.forget_students(store.connection, {key for _, key in gone})
        store.save_copies(changes)
        store.delete("layout", before.layouts.keys() - layouts.keys())
        store.write("layout", {n: it for n, it in layouts.items() if before.layouts.get(n) != it})
        store.keep_examined(*now.examiner.unsaved())
        keys = {id: person.key for person in term.survey.senders for id in person.attempts}
        facts = replace(term.facts, keys={**term.facts.keys, **keys})
        store.save(term.facts, facts)
        desk.holding(term.filed(facts), Copies(layouts, before.updated(changes).rows))
    for task, key in gone:
        remove_pages(now.settings, key, task)
    return now, results


def note_exchange(desk: Desk, standings: list[Standing]) -> None:
    """nbgrader's exchange takes pages straight from `feedback/`, so they count as given out."""
    filed = [s for s in standings if any(attempt.receipt.timestamp for attempt in s.attempts)]
    if filed:
        term = desk.term()
        known = {id for release in term.facts.releases for id in release.revealed}
        sent = tuple(attempt.id for standing in filed for attempt in standing.attempts)
        if {*sent} - known:
            desk.release(Release(term.setting.now, filed[0].task.name, "exchange", revealed=sent))


def _adopt(desk: Desk, progress: Progress) -> None:
    """Keep the marks that were typed on rows which unconfigured nbgrader made."""
    term = desk.term()
    for task in term.tasks:
        term.roll(task).examine_all(lambda done, total: progress("Corrigindo", done, total))
    results = [term.results(task) for task in term.begun]
    if any(enrolment.scores is not None for enrolment in term.facts.enrolments):
        with desk.writing() as (store, now):
            for one in results:
                layout = copying.layout_of(one, now.settings)
                if acts := edits.adopted(store.connection, one, layout, now.reading.copies):
                    term = term.after(store.decide(acts, IN_NBGRADER))
            desk.holding(mark_term(term.facts, term.setting))
