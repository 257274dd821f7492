"""Exercise definitions, read from `data/<assignment>/<id>.toml`."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from enum import StrEnum
from functools import cache
from pathlib import Path
from typing import Any

from aurora.datafiles import read_toml
from aurora.errors import AuroraError

_FOLDER = Path(__file__).parent / "data"


class Kind(StrEnum):
    CHOICE = "choice"
    MATCHING = "matching"
    ORDERING = "ordering"
    TABLE = "table"
    FILL = "fill"
    REGISTER = "register"
    SIMULATION = "simulation"
    TEXT = "text"


@dataclass(frozen=True)
class Option:
    id: str
    text: str


@dataclass(frozen=True)
class Item:
    """Something to answer, with the options that apply to it."""

    id: str
    text: str
    options: tuple[Option, ...] = ()

    def text_of(self, option: str) -> str:
        """Return an option's wording, or the value itself if it is no option of ours."""
        return next((known.text for known in self.options if known.id == option), option)


Column = Item


@dataclass(frozen=True)
class Exercise:
    id: str
    assignment: str
    kind: Kind
    title: str
    prompt: str
    reread: str = ""
    items: tuple[Item, ...] = ()
    options: tuple[Option, ...] = ()
    columns: tuple[Column, ...] = ()
    label: str = "Sua resposta"
    minimum: int = 0
    scenario: str = ""
    scorer: str = ""
    reveal: bool = False


def names() -> list[str]:
    return sorted(_paths())


@cache
def load(name: str) -> Exercise:
    if (path := _paths().get(name)) is None:
        raise AuroraError(f"O exercício “{name}” não existe nesta versão do curso.")
    data = read_toml(path)
    try:
        shared = _options(data.pop("options", ()))
        items = _items(data.pop("items", ()), shared)
        columns = _items(data.pop("columns", ()), shared)
        kind = Kind(data.pop("kind"))
        return Exercise(
            name, path.parent.name, kind, items=items, options=shared, columns=columns, **data
        )
    except (KeyError, TypeError, ValueError) as error:
        raise AuroraError(f"O arquivo {path} tem um campo errado ou ausente: {error}") from None


@cache
def _paths() -> dict[str, Path]:
    return {path.stem: path for path in _FOLDER.glob("*/*.toml")}


def _options(tables: Iterable[Mapping[str, str]]) -> tuple[Option, ...]:
    return tuple(Option(**table) for table in tables)


def _items(tables: Iterable[Mapping[str, Any]], shared: tuple[Option, ...]) -> tuple[Item, ...]:
    return tuple(
        Item(table["id"], table["text"], _options(table.get("options", ())) or shared)
        for table in tables
    )
