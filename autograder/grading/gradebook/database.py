"""Opening the gradebook: one run at a time, and each change whole or not at all."""

import sys
from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

import nbgrader
from filelock import FileLock, Timeout
from nbgrader.api import Base
from sqlalchemy import Connection, Engine, create_engine, event, inspect, text
from sqlalchemy.exc import DBAPIError

from aurora.errors import AuroraError
from autograder.grading.gradebook import backups, migration, records
from autograder.grading.gradebook.saving import save_term
from autograder.grading.gradebook.scores import Scores
from autograder.grading.gradebook.settings import Settings
from autograder.grading.gradebook.term import Term
from autograder.invocation import command_for
from autograder.scoring import Result

PATIENCE = 300  # seconds to wait for another run


@dataclass(frozen=True)
class Gradebook:
    settings: Settings
    engine: Engine

    def term(self) -> Term:
        with self.engine.begin() as connection:
            return Term.read(connection)

    def results(self, assignment: str, names: Collection[str]) -> dict[str, Result]:
        with self.engine.begin() as connection:
            return records.Records(connection, assignment).results(names)

    def save(self, before: Term, term: Term, scores: Sequence[Scores]) -> None:
        with self.engine.begin() as connection:
            save_term(connection, self.settings, before, term, scores)


@contextmanager
def open_gradebook(
    settings: Settings, patience: float = PATIENCE, *, backup: bool = True
) -> Iterator[Gradebook]:
    """Hold the course's lock, which the system frees even if this process is killed.

    The gradebook is backed up before and after, unless the last backup is already the same.
    """
    with locked(settings, patience), connect(settings, backup=backup) as book:
        yield book
        if backup:
            with book.engine.begin():
                backups.back_up(settings)


@contextmanager
def connect(settings: Settings, *, backup: bool = False) -> Iterator[Gradebook]:
    """Open the gradebook without the lock, for a glance that takes one transaction."""
    backups.check_not_emptied(settings)
    engine = _engine(settings)
    try:
        with engine.begin() as connection:
            old = migration.is_needed(connection)
            backups.check_not_cut(settings, connection)
            if backup or old:
                backups.back_up(settings, connection, name="formato-1" * old)
            _create_tables(connection)
            if old:
                migration.migrate(connection, settings)
        yield Gradebook(settings, engine)
    except DBAPIError as error:
        raise backups.explained(settings, error.orig) from None
    finally:
        engine.dispose()


@contextmanager
def locked(settings: Settings, patience: float = PATIENCE) -> Iterator[None]:
    lock = FileLock(settings.course.root / "gradebook.db.lock")
    try:
        try:
            lock.acquire(timeout=0)
        except Timeout:
            print("Outra correção está em andamento neste curso. Aguardando…", file=sys.stderr)
            lock.acquire(timeout=patience)
    except Timeout:
        raise AuroraError(
            "Outra correção continua em andamento neste curso. Tente de novo quando ela terminar."
        ) from None
    try:
        yield
    finally:
        lock.release()


def _engine(settings: Settings) -> Engine:
    if settings.database.get_backend_name() != "sqlite":
        return create_engine(settings.database)
    engine = create_engine(settings.database, connect_args={"timeout": 30, "isolation_level": None})
    # Taking the write lock first keeps formgrader from saving between our reads and our writes.
    event.listen(engine, "begin", lambda connection: connection.exec_driver_sql("BEGIN IMMEDIATE"))
    return engine


def _create_tables(connection: Connection) -> None:
    """Do as nbgrader does, but in one transaction and without needing `alembic` on the PATH."""
    existing = inspect(connection).get_table_names()
    if not existing:
        from alembic.script import ScriptDirectory

        head = ScriptDirectory(str(Path(nbgrader.__file__).parent / "alembic")).get_current_head()
        Base.metadata.create_all(connection)
        connection.execute(text("CREATE TABLE alembic_version (version_num VARCHAR(32) NOT NULL)"))
        connection.execute(text("INSERT INTO alembic_version VALUES (:head)"), {"head": head})
    if records.TABLE.name not in existing:
        records.TABLE.create(connection)


def graded_names(settings: Settings, *, required: bool = True) -> list[str]:
    """List the assignments that have been graded, without making a gradebook if there is none."""
    settings.course.assignments()  # complains if this is no course
    names = []
    if (file := backups.file_of(settings)) is None or file.is_file():
        with connect(settings) as book, book.engine.begin() as connection:
            names = records.graded_assignments(connection)
    if required and not names:
        start = command_for("grade", settings.course.root, "turma.zip")
        raise AuroraError(
            backups.missing(settings) or f"Ainda não há notas neste curso. Comece com “{start}”."
        )
    return names


def graded_name(settings: Settings, wanted: str | None) -> str:
    """Return the wanted assignment, or the only one that has been graded."""
    names = graded_names(settings)
    wanted = wanted or settings.config.Aurora.get("assignment")
    if wanted is None and len(names) == 1:
        return names[0]
    if wanted not in names:
        cause = f"A atividade “{wanted}” não tem notas." if wanted else "Há mais de uma atividade."
        raise AuroraError(f"{cause} Escolha com --assignment: {' ou '.join(names)}.")
    return wanted
