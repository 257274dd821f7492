"""Opening the gradebook: one run at a time, and each change whole or not at all."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

import nbgrader
from filelock import FileLock, Timeout
from nbgrader.api import Base
from sqlalchemy import Connection, Engine, create_engine, event, inspect, text
from sqlalchemy.exc import DBAPIError

from aurora.errors import AuroraError
from autograder.grading.gradebook import records
from autograder.grading.gradebook.settings import Settings
from autograder.invocation import COMMAND

PATIENCE = 300  # seconds to wait for another run


@dataclass(frozen=True)
class Gradebook:
    settings: Settings
    engine: Engine


@contextmanager
def open_gradebook(
    settings: Settings, patience: float = PATIENCE, *, backup: bool = True
) -> Iterator[Gradebook]:
    """Hold the course's lock, which the system frees even if this process is killed."""
    lock = settings.course.root / "gradebook.db.lock"
    with _locked(lock, patience), connect(settings) as book:
        yield book


@contextmanager
def connect(settings: Settings) -> Iterator[Gradebook]:
    """Open the gradebook without the lock, for a glance that takes one transaction."""
    engine = _engine(settings)
    try:
        with engine.begin() as connection:
            _create_tables(connection)
        yield Gradebook(settings, engine)
    except DBAPIError as error:
        raise AuroraError(
            f"Não consegui usar o livro de notas {settings.database.database}: {error.orig}. "
            "Feche os outros programas que o usam. Se ele vem de um nbgrader antigo, "
            "faça uma cópia e rode “nbgrader db upgrade”."
        ) from None
    finally:
        engine.dispose()


@contextmanager
def _locked(path: Path, patience: float) -> Iterator[None]:
    lock = FileLock(path)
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


def graded_names(settings: Settings) -> list[str]:
    """List the assignments that have been graded, without making a gradebook if there is none."""
    settings.course.assignments()  # complains if this is no course
    url, names = settings.database, []
    if url.get_backend_name() != "sqlite" or Path(url.database or "").is_file():
        with connect(settings) as book, book.engine.begin() as connection:
            names = records.graded_assignments(connection)
    if not names:
        raise AuroraError(
            f"Ainda não há notas neste curso. Comece com “{COMMAND} grade turma.zip”."
        )
    return names


def graded_name(settings: Settings, wanted: str | None) -> str:
    """Return the wanted assignment, or the only one that has been graded."""
    names = graded_names(settings)
    if wanted is None and len(names) == 1:
        return names[0]
    if wanted not in names:
        cause = f"A atividade “{wanted}” não tem notas." if wanted else "Há mais de uma atividade."
        raise AuroraError(f"{cause} Escolha com --assignment: {' ou '.join(names)}.")
    return wanted
