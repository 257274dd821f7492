"""Reading our own tables, each of whose rows says what format it is in."""

from typing import Any

from sqlalchemy import Connection, Select

from aurora.errors import AuroraError


def readable_rows(connection: Connection, query: Select[Any], newest: int) -> list[Any]:
    """Return a query's rows, unless one is in a format that this release doesn't know."""
    rows = list(connection.execute(query))
    if not all(1 <= row.format <= newest for row in rows):
        raise AuroraError("O livro de notas é de uma versão mais nova. Atualize o curso.")
    return rows
