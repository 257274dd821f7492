"""The SQLite store: orders, effects, keys, confirmations, the audit log and the queue."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from importlib.resources import files
from math import isinf
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self

from aurora.labs.errors import MissingExtraError, NotFoundError, StoreError
from aurora.labs.store.actions import Action

if TYPE_CHECKING:
    import sqlite3

FORMAT = 1
_APPLICATION_ID = 0x4155524F


@cache
def _schema() -> str:
    return files(__package__).joinpath("schema.sql").read_text(encoding="utf-8")


def _connect(path: Path | str) -> "sqlite3.Connection":
    try:
        import sqlite3
    except ImportError:
        raise MissingExtraError("este Python não traz o módulo sqlite3.") from None
    connection = None
    try:
        connection = sqlite3.connect(path, timeout=30, isolation_level=None)
        connection.row_factory = sqlite3.Row
        application, version, tables = connection.execute(
            "SELECT *, (SELECT count(*) FROM sqlite_master)"
            " FROM pragma_application_id, pragma_user_version"
        ).fetchone()
        if not tables:
            connection.executescript(_schema())
            return connection
        if (application, version) == (_APPLICATION_ID, FORMAT):
            return connection
        cause = "é de outro programa ou de outra versão do laboratório"
    except sqlite3.Error as error:
        cause = f"não pôde ser aberto ({error})"
    if connection:
        connection.close()
    raise StoreError(f"o arquivo {path} {cause}. Ele não foi alterado.")


class Store:
    """One connection to a shop, in memory unless given a file. Open one for each thread.

    The world around it is staged: `hour` is the clock, and actions in `outages` fail.
    """

    def __init__(self, path: Path | str = ":memory:") -> None:
        self._connection = _connect(path)
        self.hour = 0.0
        self.outages: set[str] = set()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._connection.close()

    def sql(self, statement: str, *values: object) -> list[Any]:
        """The rows of one statement."""
        return self._connection.execute(statement, values).fetchall()

    @contextmanager
    def transaction(self) -> Iterator[None]:
        """All or nothing, with other writers waiting their turn."""
        self.sql("BEGIN IMMEDIATE")
        with self._connection:
            yield

    def copy(self) -> "Store":
        """A throw-away copy in memory."""
        other = Store()
        self._connection.backup(other._connection)
        other.hour = self.hour
        return other

    def status(self, order: str) -> str:
        for (status,) in self.sql("SELECT status FROM orders WHERE id = ?", order):
            return str(status)
        raise NotFoundError("o pedido não consta do cadastro.")

    def set_status(self, order: str, status: str) -> None:
        self.sql("UPDATE orders SET status = ? WHERE id = ?", status, order)

    def effects(self) -> list[str]:
        """Every effect that stands, oldest first."""
        return [name for (name,) in self.sql("SELECT name FROM effects ORDER BY rowid")]

    def audit(self) -> list[dict[str, Any]]:
        return [dict(row) for row in self.sql("SELECT * FROM audit ORDER BY id")]

    def result_of(self, key: str | None) -> str | None:
        """What the execution with this key returned, if there was one."""
        rows = self.sql("SELECT result FROM executions WHERE key = ?", key)
        return rows[0][0] if rows else None

    def claim(self, key: str | None, action: str, order: str) -> int | None:
        """A new execution's number, or None if the unique constraint refuses its key."""
        cursor = self._connection.execute(
            "INSERT INTO executions (key, action, order_id) VALUES (?, ?, ?)"
            " ON CONFLICT (key) DO NOTHING",
            (key, action, order),
        )
        return cursor.lastrowid if cursor.rowcount else None

    def apply(self, execution: int, action: Action, order: str) -> str:
        """Cause an action's effects, and keep its result and the status that it replaced."""
        for effect in action.effects:
            until = None if isinf(effect.window) else self.hour + effect.window
            self.sql("INSERT INTO effects VALUES (?, ?, ?)", execution, effect.name, until)
        previous = self.status(order) if action.new_status else None
        if action.new_status:
            self.set_status(order, action.new_status)
        result = f"comprovante {execution}: {action.effects[0].name}"
        self.sql(
            "UPDATE executions SET result = ?, previous_status = ? WHERE id = ?",
            *(result, previous, execution),
        )
        return result

    def undo_last(self) -> list[str]:
        """Undo what can still be undone of the latest execution. Returns what remains of it."""
        with self.transaction():
            for last in self.sql("SELECT * FROM executions ORDER BY id DESC LIMIT 1"):
                self.sql(
                    "DELETE FROM effects"
                    " WHERE execution = ? AND (undo_until IS NULL OR undo_until > ?)",
                    *(last["id"], self.hour),
                )
                if last["previous_status"]:
                    self.set_status(last["order_id"], last["previous_status"])
                left = self.sql("SELECT name FROM effects WHERE execution = ?", last["id"])
                return [name for (name,) in left]
        return []
