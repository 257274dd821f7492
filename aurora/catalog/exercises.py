"""An exercise as a student sees it, from `exercises/<id>/exercise.toml`. It holds no key."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, fields
from typing import TYPE_CHECKING, Any

from aurora.errors import AuroraError

if TYPE_CHECKING:
    from aurora.catalog.content import Catalog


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
    """`catalog` is the course that it came from, which has its scenario, hints and rubric."""

    id: str
    catalog: "Catalog" = field(repr=False)
    kind: str
    title: str
    prompt: str
    points: float | None = None
    reread: str = ""
    items: tuple[Item, ...] = ()
    options: tuple[Option, ...] = ()
    columns: tuple[Column, ...] = ()
    label: str = "Sua resposta"
    minimum: int = 0
    scenario: str = ""
    scorer: str = ""
    reveal: bool = False
    extra: Mapping[str, Any] = field(default_factory=dict, compare=False)


def load_exercise(catalog: "Catalog", name: str) -> Exercise:
    if (file := f"exercises/{name}/exercise.toml") not in catalog.files:
        raise AuroraError(f"O exercício “{name}” não existe nesta versão do curso.")
    data = catalog.toml(file)
    extra = {key: data.pop(key) for key in data.keys() - {f.name for f in fields(Exercise)}}
    try:
        shared = _options(data.pop("options", ()))
        items = _items(data.pop("items", ()), shared)
        columns = _items(data.pop("columns", ()), shared)
        return Exercise(
            name, catalog, items=items, options=shared, columns=columns, extra=extra, **data
        )
    except (KeyError, TypeError, ValueError) as error:
        raise AuroraError(
            f"O arquivo {catalog.where(file)} tem um campo errado ou ausente: {error}"
        ) from None


def _options(tables: Iterable[Mapping[str, str]]) -> tuple[Option, ...]:
    return tuple(Option(**table) for table in tables)


def _items(tables: Iterable[Mapping[str, Any]], shared: tuple[Option, ...]) -> tuple[Item, ...]:
    return tuple(
        Item(table["id"], table["text"], _options(table.get("options", ())) or shared)
        for table in tables
    )
