"""One option in each column of each row. The answer maps item ids to a choice's answer."""

from typing import Any

from aurora.catalog import Exercise
from aurora.kinds import MISSHAPEN, Lines, choice
from aurora.notebook.cells import Value, as_dict, as_text

# The lab exercises where one pick settles a row, whose other columns may then stay blank.
_SETTLED_BY = {"ferramentas": {"filtro": "fora"}}


def check(exercise: Exercise) -> None:
    if not exercise.items:
        raise exercise.mistake("items", "acrescente um bloco [[items]] para cada linha da tabela.")
    choice.require_options(exercise, "columns", exercise.columns)


def lines(exercise: Exercise, value: Value) -> Lines:
    return [
        (f"{item.text} — {column.text}", column.text_of(as_text(row.get(column.id))))
        for item in exercise.items
        for row in [as_dict(as_dict(value).get(item.id))]
        for column in exercise.columns
    ]


def outline(exercise: Exercise) -> dict[str, Any]:
    if exercise.scorer != "labs" or exercise.id not in _SETTLED_BY:
        return {}
    rows = {"at": [], "count": len(exercise.items), "noun": "linhas"}
    columns = [column.id for column in exercise.columns]
    return {"needs": [rows | {"having": columns, "unless": _SETTLED_BY[exercise.id]}]}


def strays(exercise: Exercise, value: Value) -> list[str]:
    if {} in as_dict(value).values():  # a row is stored with its first pick
        return [MISSHAPEN]
    return choice.unknown_parts(exercise.items, value) + [
        stray
        for row in as_dict(value).values()
        for find in (choice.unknown_parts, choice.unknown_picks)
        for stray in find(exercise.columns, row)
    ]
