"""Copies of the gradebook, and what to tell a teacher whose gradebook is damaged."""

import errno
import filecmp
import shutil
import sqlite3
from datetime import UTC, datetime
from pathlib import Path

from sqlalchemy import Connection

from aurora.errors import AuroraError
from autograder.invocation import command_for
from autograder.nbgrader_adapter.settings import Settings

FOLDER = "copias-de-seguranca"
KEPT = 6

_STAMP = "gradebook-%Y%m%dT%H%M%S.%fZ.db"
_FULL = (
    "O disco está cheio, e não consegui gravar {}. Libere espaço e repita o comando. "
    "As notas que já estavam guardadas continuam lá."
)


def file_of(settings: Settings) -> Path | None:
    """Return the gradebook's file. A database on a server is its administrator's to back up."""
    url = settings.database
    return Path(url.database) if url.get_backend_name() == "sqlite" and url.database else None


def listed(settings: Settings) -> list[Path]:
    """List the automatic backups, the newest first."""
    return sorted((settings.course.root / FOLDER).glob("gradebook-2*Z.db"), reverse=True)


def made(backup: Path) -> str:
    time = datetime.strptime(backup.name, _STAMP).replace(tzinfo=UTC).astimezone()
    return f"{time:%d/%m/%Y, %H:%M:%S}"


def back_up(settings: Settings, unchecked: Connection | None = None, name: str = "") -> None:
    """Copy the gradebook, inside a transaction that has yet to write, unless it is as last copied.

    With a connection it is checked first, lest damage push the good copies out. A copy with a
    `name` is kept for good.
    """
    file, earlier = file_of(settings), listed(settings)
    if file is None or not file.is_file() or not file.stat().st_size:
        return
    filecmp.clear_cache()
    if not name and earlier and filecmp.cmp(file, earlier[0], shallow=False):
        return
    if unchecked and unchecked.exec_driver_sql("PRAGMA quick_check(1)").scalar() != "ok":
        raise _damaged(settings, "está corrompido")
    folder = settings.course.root / FOLDER
    _copy(file, newest := folder / datetime.now(UTC).strftime(_STAMP))
    if name:
        _copy(file, folder / f"gradebook-{name}.db")
    for old in [backup for backup in earlier if backup != newest][KEPT - 1 :]:
        old.unlink()


def restore(settings: Settings, backup: Path) -> Path | None:
    """Put a backup in the gradebook's place. Return where the replaced file went."""
    if (file := file_of(settings)) is None:
        raise AuroraError("Este curso guarda as notas em um servidor, e não em um arquivo.")
    aside = None
    if file.is_file() and file.stat().st_size:
        aside = backup.with_name(datetime.now(UTC).strftime("substituido-%Y%m%dT%H%M%SZ.db"))
        _copy(file, aside)
    file.with_name(f"{file.name}-journal").unlink(missing_ok=True)
    _copy(backup, file)
    return aside


def check_not_emptied(settings: Settings) -> None:
    """SQLite takes an empty file for a new database, as which a killed first run leaves it."""
    if (file := file_of(settings)) and file.is_file() and file.stat().st_size < 100:
        graded = listed(settings) or any(settings.reports("x").parent.glob("*/grades.csv"))
        if graded:
            raise _damaged(settings, "está vazio, mas este curso já teve notas")


def check_not_cut(settings: Settings, connection: Connection) -> None:
    """SQLite reads a last page that is cut short as if it ended in zeros."""
    if (file := file_of(settings)) and file.is_file():
        page = connection.exec_driver_sql("PRAGMA page_size").scalar_one()
        if file.stat().st_size % page:
            raise _damaged(settings, "está cortado")


def missing(settings: Settings) -> str:
    """Word a gradebook that is gone while its backups remain. It may be a fresh start."""
    if (file := file_of(settings)) and not file.exists() and listed(settings):
        return f"O livro de notas {file} não existe mais. {_offer(settings)}"
    return ""


def explained(settings: Settings, error: BaseException | None) -> AuroraError:
    """Turn the database's error into its cause and remedy."""
    where, code = settings.database.database, getattr(error, "sqlite_errorcode", 0) & 0xFF
    if code in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB):
        return _damaged(settings, "está cortado ou corrompido")
    if code == sqlite3.SQLITE_FULL:
        return AuroraError(_FULL.format(f"o livro de notas {where}"))
    if code == sqlite3.SQLITE_IOERR:
        cause = "o disco está cheio ou falhou. Libere espaço, ou leve a pasta para outro disco"
    elif code in (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED):
        cause = "outro programa o está usando. Feche-o"
    elif code in (sqlite3.SQLITE_READONLY, sqlite3.SQLITE_CANTOPEN, sqlite3.SQLITE_PERM):
        cause = "não há permissão para gravar nele ou na sua pasta. Dê a permissão"
    elif "no such" in str(error) or "no column" in str(error):
        cause = "ele vem de um nbgrader antigo. Faça uma cópia, rode “nbgrader db upgrade”"
    else:
        cause = f"o banco de dados respondeu “{error}”. Confira a configuração"
    return AuroraError(f"Não consegui usar o livro de notas {where}: {cause} e repita o comando.")


def _damaged(settings: Settings, state: str) -> AuroraError:
    return AuroraError(
        f"O livro de notas {settings.database.database} {state}. Não mexi nele. {_offer(settings)}"
    )


def _offer(settings: Settings) -> str:
    if not (found := listed(settings)):
        return (
            "Não há cópia de segurança. Ponha uma cópia sua no lugar, ou apague-o e corrija as "
            "entregas de novo, sem as notas e os comentários que você deu."
        )
    return (
        f"A última cópia de segurança é de {made(found[0])} ({found[0]}). "
        f"Para voltar a ela: {command_for('restore', settings.course.root)}"
    )


def _copy(source: Path, target: Path) -> None:
    draft = target.with_name(".gradebook.tmp")
    try:
        target.parent.mkdir(exist_ok=True)
        shutil.copyfile(source, draft)
        draft.replace(target)
    except OSError as error:
        draft.unlink(missing_ok=True)
        if error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG):
            raise AuroraError(_FULL.format(target)) from None
        raise
