"""Checking a stored answer against the shape that its widget writes.

A shape is one of:

- `str`, `int` or `bool`: a value of that type.
- A set of texts: one of them.
- A dict: a table with some of these keys, and no other.
- A list of one shape: any number of such values.
- `Each` or `Maybe`.
"""

import json
from collections.abc import Iterator
from dataclasses import dataclass

_MOST_TOLD = 5
_LONGEST_QUOTE = 60


@dataclass(frozen=True)
class Each:
    """A table with any keys, whose values all have one shape."""

    shape: object


@dataclass(frozen=True)
class Maybe:
    """A value of this shape, or null."""

    shape: object


def misfits(value: object, shape: object, path: tuple[str, ...] = ()) -> list[str]:
    """Word the first few parts of a value that don't have the shape."""
    return [*_misfits(value, shape, path)][:_MOST_TOLD]


def quoted(value: object) -> str:
    """Quote a value of any shape, briefly, in characters that any page can hold."""
    if isinstance(value, list | dict):
        return "uma lista" if isinstance(value, list) else "uma tabela"
    text = value if isinstance(value, str) else json.dumps(value)
    return f"“{text[:_LONGEST_QUOTE].encode('utf-8', 'replace').decode()}”"


def _misfits(value: object, shape: object, path: tuple[str, ...]) -> Iterator[str]:
    match shape, value:
        case Maybe(inner), _:
            yield from () if value is None else _misfits(value, inner, path)
        case Each(inner), dict(table):
            for key, part in table.items():
                yield from _misfits(key, str, path)
                yield from _misfits(part, inner, (*path, key))
        case dict(known), dict(table):
            for key, part in table.items():
                if key in known:
                    yield from _misfits(part, known[key], (*path, key))
                else:
                    yield _told(key, path)
        case [inner], list(parts):
            for part in parts:
                yield from _misfits(part, inner, path)
        case set(options), str() if value in options:
            pass
        case type(), _ if type(value) is shape and _storable(value):
            pass
        case _:
            yield _told(value, path)


def _storable(value: object) -> bool:
    """UTF-8 can't store half of a surrogate pair."""
    return not isinstance(value, str) or value.encode("utf-8", "replace").decode() == value


def _told(value: object, path: tuple[str, ...]) -> str:
    where = f"Em {quoted(' › '.join(path))}, a resposta" if path else "A resposta"
    return f"{where} traz {quoted(value)}, que o quadro do exercício não escreve."
