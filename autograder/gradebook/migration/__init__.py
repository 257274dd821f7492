"""From the gradebooks of earlier releases to facts, inside the caller's one transaction."""

import hashlib
import time
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator

from sqlalchemy import Connection, text

from aurora import kinds
from aurora.catalog import shipped
from aurora.shifts.draws import turma_of
from autograder.course import Course
from autograder.facts.attempts import Attempt
from autograder.facts.book import Facts
from autograder.facts.decisions import Decision
from autograder.facts.releases import Release
from autograder.gradebook import draws
from autograder.gradebook.migration import first, marks, second
from autograder.gradebook.migration.records import TABLES, Old, Records
from autograder.gradebook.store import Store, newer_gradebook
from autograder.nbgrader_adapter.settings import Settings

EARLIER = "De antes da atualização."


def format_of(connection: Connection, present: Collection[str]) -> int:
    """Name the format of a gradebook that needs converting, or give 0."""
    found = {
        table: connection.scalar(text(f"SELECT max(format) FROM {table}")) or 0
        for table in TABLES
        if table in present
    }
    if any(version > TABLES[table] for table, version in found.items()):
        raise newer_gradebook()
    return int(found.get("aurora_record", 0))


def migrate(store: Store, settings: Settings, present: Collection[str]) -> None:
    connection, course = store.connection, settings.course
    records = Records(connection, present)
    convert = first.converted if format_of(connection, present) == 1 else second.converted
    old: Old = convert(records)
    store.save(Facts(), old.facts)
    acts = [*old.acts]
    for name, filed in old.filed.items():
        converted = marks.converted(records, name, filed, old.facts.attempts, course.catalog)
        acts += converted.acts
        store.write("layout", {name: converted.layout})
        store.save_copies(converted.copies)
        sent = tuple(a.id for a in old.facts.attempts.values() if a.task == name)
        files = dict(_exported(settings, name))
        store.release(Release(time.time(), name, "", files=files, revealed=sent, earlier=True))
    for act in acts:  # one each, so that each can be undone
        store.append(Decision(store.next_serial(), 0, act, EARLIER))
    if course.has_source:
        draws.remember(course, _turmas(course, old.facts.attempts.values()))
    for table in TABLES.keys() & {*present}:
        connection.execute(text(f"DROP TABLE {table}"))


def _exported(settings: Settings, name: str) -> Iterator[tuple[str, str]]:
    for path in settings.reports(name).glob("[!.]*.*"):
        where = path.relative_to(settings.course.root).as_posix()
        yield where, hashlib.sha256(path.read_bytes()).hexdigest()


def _turmas(course: Course, attempts: Iterable[Attempt]) -> list[str]:
    """Earlier seeds weren't kept: trust the shipped one, and any that two students have."""
    students = defaultdict(set)
    known = course.catalog.exercise_names()
    for attempt in attempts:
        for name in attempt.answers.keys() & known:
            exercise, answer = course.catalog.exercise(name), attempt.answers[name]
            if hasattr(kind := kinds.module(exercise.kind), "drawn_under"):
                students[kind.drawn_under(exercise, answer)].add(kind.issued_to(exercise, answer))
    public = turma_of(shipped())
    return [turma for turma, ids in students.items() if turma and (turma == public or len(ids) > 1)]
