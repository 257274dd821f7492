"""Opening the gradebook: one long run at a time, and each change whole or not at all."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache

from filelock import FileLock, Timeout
from sqlalchemy import URL, Engine, NullPool, create_engine, event, inspect
from sqlalchemy.exc import DBAPIError

from aurora.errors import AuroraError
from autograder.gradebook import backups, migration, schema
from autograder.gradebook.store import Store
from autograder.nbgrader_adapter import tables
from autograder.nbgrader_adapter.settings import Settings

PATIENCE = 300  # seconds to wait for another run


def exists(settings: Settings) -> bool:
    return (file := backups.file_of(settings)) is None or file.is_file()


@contextmanager
def opened(settings: Settings) -> Iterator[Store]:
    """Hold one transaction. A gradebook in an earlier format is converted first, after a backup."""
    backups.check_not_emptied(settings)
    try:
        with _engine(settings.database).begin() as connection:
            present = inspect(connection).get_table_names()
            backups.check_not_cut(settings, connection)
            if old := migration.format_of(connection, present):
                backups.back_up(settings, connection, name=f"formato-{old}")
            if not present:
                tables.create(connection)
            if {*schema.METADATA.tables} - {*present}:
                schema.METADATA.create_all(connection)
            if old:
                migration.migrate(Store(connection), settings, present)
            yield Store(connection)
    except DBAPIError as error:
        raise backups.explained(settings, error.orig) from None


def back_up(settings: Settings, *, check: bool = False) -> None:
    if exists(settings):
        with opened(settings):
            pass  # which commits any conversion
        with opened(settings) as store:
            backups.back_up(settings, store.connection if check else None)


@contextmanager
def locked(settings: Settings, patience: float = PATIENCE) -> Iterator[None]:
    """Hold the course's lock, which the system frees even if this process is killed."""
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


@lru_cache(maxsize=4)
def _engine(url: URL) -> Engine:
    """Keep no connection open, so that the file can be restored, moved or deleted."""
    if url.get_backend_name() != "sqlite":
        return create_engine(url, poolclass=NullPool)
    arguments = {"timeout": 60, "isolation_level": None}
    engine = create_engine(url, poolclass=NullPool, connect_args=arguments)
    # Taking the write lock first keeps formgrader from saving between our reads and our writes.
    event.listen(engine, "begin", lambda connection: connection.exec_driver_sql("BEGIN IMMEDIATE"))
    return engine
