"""One course's term: read when it has changed, and decided on one transaction at a time."""

import os
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path

from aurora.catalog import shipped
from aurora.errors import AuroraError
from aurora.shifts.draws import turma_of
from autograder.course import Course, bundled, course_at
from autograder.desk import labels, lag
from autograder.facts.book import Facts
from autograder.facts.decisions import Act, Comment, Decision, Extension, Undo, standing_decisions
from autograder.facts.releases import Release
from autograder.gradebook import backups, database, draws
from autograder.gradebook.examiner import Examiner
from autograder.gradebook.store import Reading, Store
from autograder.marking.setting import Setting
from autograder.marking.term import Term, mark_term
from autograder.nbgrader_adapter.copying import Copies
from autograder.nbgrader_adapter.edits import Edits
from autograder.nbgrader_adapter.settings import Settings
from autograder.rules.policy import load_policy
from autograder.rules.tasks import tasks_of

REDRAFT = 120  # seconds within which typing on is the same comment

_EMPTY = Reading(Facts(), Copies(), Edits())
_OWN = ("avaliacao.toml", "nbgrader_config.py", "text-model.json", draws.FILE)


@dataclass(frozen=True)
class Open:
    """The course and its gradebook as last read. The stamps tell when either has changed since."""

    settings: Settings
    examiner: Examiner
    term: Term
    reading: Reading
    course_stamp: object
    book_stamp: object
    expires: float  # when the next deadline passes


class Desk:
    """Safe to share between threads, and beside other processes that work on the same course."""

    def __init__(self, root: Path, settings: Settings | None = None) -> None:
        self.root, self._given = course_at(root).root, settings
        self.warning = ""  # about the last decision, which stands all the same
        self._open: Open | None = None
        self._lock = threading.RLock()

    def current(self) -> Open:
        """Read again whatever has changed. Reading writes nothing."""
        with self._lock:
            settings = self._settings()
            if not database.exists(settings):
                return self._read(settings, None)
            with database.opened(settings) as store:
                return self._read(settings, store)

    def term(self) -> Term:
        return self.current().term

    @property
    def course(self) -> Course:
        return self._settings().course

    @property
    def settings(self) -> Settings:
        return self._settings()

    def decide(self, decide: Callable[[Term], Sequence[Act]], reason: str = "") -> Decision | None:
        """Keep the acts that `decide` gives for the term as it stands. None means there were none.

        Nothing can be saved between its reading and our writing, so it may refuse a stale request.
        It must read the term that it is given: asking the desk would wait on this transaction.
        """
        with self.writing() as (store, now):
            if not (acts := tuple(decide(now.term))):
                return None
            serial = _redrafted(now.term.facts, acts) or store.next_serial()
            store.append(decision := Decision(serial, time.time(), acts, " ".join(reason.split())))
            lag.announce(now.settings, now.term)
            self.holding(after := now.term.after(decision))
        self.warning = ""
        try:
            labels.label(now.settings.course, after, now.term.reach(acts))
        except (AuroraError, OSError) as error:
            self.warning = f"A decisão foi salva, mas o exemplo para o treino não: {error}"
        return decision

    def undo(self, serial: int) -> Decision | None:
        """Take a decision back. Undoing the answer brings it back again."""

        def undone(term: Term) -> list[Act]:
            if not any(decision.serial == serial for decision in term.facts.decisions):
                raise AuroraError(f"Não há a decisão de número {serial}.")
            standing = standing_decisions(term.facts.decisions)
            return [Undo(serial)] * any(decision.serial == serial for decision in standing)

        return self.decide(undone)

    def add(self, change: Callable[[Facts], Facts]) -> Term:
        """Keep new attempts, rosters, worksheets or runs."""
        with self.writing() as (store, now):
            before = now.term.facts
            store.save(before, after := change(before))
            if after != before:
                lag.announce(now.settings, now.term)
                now.examiner.runs = after.runs
                self.holding(mark_term(after, now.term.setting))
        return self.term()

    def release(self, release: Release) -> None:
        with self.writing() as (store, now):
            store.release(release)
            self.holding(now.term.releasing(release))

    @contextmanager
    def writing(self) -> Iterator[tuple[Store, Open]]:
        """Hold one transaction on the term as it stands, with nbgrader's own changes taken in."""
        with self._lock:
            settings = self._settings()
            before = None
            try:
                with database.opened(settings) as store:
                    before = self._read(settings, store)
                    self._open = now = replace(before, reading=store.absorb(before.reading))
                    yield store, now
                    revision = store.revision()
            except BaseException:
                self._open = before  # nothing was written
                raise
            self._open = replace(self._held(), book_stamp=(_stat(settings), revision))

    def holding(self, term: Term, copies: Copies | None = None) -> None:
        """Inside `writing`, go on with the term that the gradebook now has."""
        now = self._held()
        reading = Reading(term.facts, copies or now.reading.copies, Edits())
        self._open = replace(now, term=term, reading=reading, expires=_next_deadline(term))

    @contextmanager
    def running(self) -> Iterator[None]:
        """Take turns with other long runs, with a backup before and after. Decisions don't wait."""
        settings = self.settings
        with database.locked(settings):
            database.back_up(settings, check=True)
            draws.remember(settings.course)
            yield
            database.back_up(settings)

    @contextmanager
    def alone(self) -> Iterator[None]:
        """Keep this process's other threads off the gradebook's file."""
        with self._lock:
            yield

    def _held(self) -> Open:
        assert self._open
        return self._open

    def _settings(self) -> Settings:
        if self._open and self._open.course_stamp == _course_stamp(self.root):
            return self._open.settings
        course = Course(self.root)
        course.assignments()  # complains if this is no course
        return Settings(course, self._given.config) if self._given else Settings.load(course)

    def _read(self, settings: Settings, store: Store | None) -> Open:
        last, stamp = self._open, (_stat(settings), store.revision()) if store else None
        same_book = last and last.book_stamp == stamp
        if last and same_book and last.settings is settings and time.time() < last.expires:
            return last
        course_stamp, course = _course_stamp(self.root), settings.course
        reading = last.reading if last and same_book else store.read() if store else _EMPTY
        if last and last.settings is settings:
            examiner, setting = last.examiner, replace(last.term.setting, now=time.time())
            examiner.runs = reading.facts.runs
        else:
            policy, known = load_policy(course.root), draws.known_draws(course)
            tasks, stored = tuple(tasks_of(course, policy)), store.examined() if store else {}
            examiner = Examiner(course, tasks, known, reading.facts.runs, stored)
            turmas, public = {draw.turma for draw in known}, (turma_of(shipped()), _public_texts())
            setting = Setting(
                tasks,
                policy,
                course.catalog,
                examiner,
                time.time(),
                turmas,
                *public,
                settings.late_penalty,
            )
        term = mark_term(reading.facts, setting)
        self._open = Open(
            settings, examiner, term, reading, course_stamp, stamp, _next_deadline(term)
        )
        return self._open


def _redrafted(facts: Facts, acts: Sequence[Act]) -> int:
    """Give the last decision's serial, if this is the same comment typed further."""
    last = facts.decisions[-1] if facts.decisions else None
    if not last or time.time() - last.time > REDRAFT or len(last.acts) != len(acts):
        return 0
    exported = facts.releases and facts.releases[-1].time >= last.time
    same = all(
        isinstance(old, Comment)
        and isinstance(new, Comment)
        and new.text
        and replace(old, text=new.text) == new
        for old, new in zip(last.acts, acts, strict=True)
    )
    return last.serial if same and not exported else 0


def _next_deadline(term: Term) -> float:
    acts = (act for decision in term.facts.decisions for act in decision.acts)
    dues = [act.due for act in acts if isinstance(act, Extension)]
    dues += [task.due.timestamp() for task in term.tasks if task.due]
    return min((due for due in dues if due >= term.setting.now), default=float("inf"))


def _stat(settings: Settings) -> object:
    """A database on a server can't say whether nbgrader's tools have written to it."""
    if (file := backups.file_of(settings)) is None:
        return object()
    status = file.stat()
    return status.st_ino, status.st_mtime_ns, status.st_size


def _course_stamp(root: Path) -> list[object]:
    paths = [str(root / name) for name in _OWN]
    for folder in ("content", "source"):
        paths += [f"{top}/{name}" for top, _, names in os.walk(root / folder) for name in names]
    found = ((path, os.stat(path)) for path in paths if os.path.isfile(path))  # noqa: PTH113, PTH116
    return [(path, status.st_mtime_ns, status.st_size) for path, status in found]


@cache
def _public_texts() -> dict[str, str]:
    """Give the written reference answers that ship with the package."""
    course = Course(bundled())
    questions = (q for name in course.assignments() for q in course.assignment(name).questions)
    return {q.exercise: q.reference for q in questions if isinstance(q.reference, str)}
