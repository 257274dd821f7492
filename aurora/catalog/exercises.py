"""An exercise as a student sees it, from `exercises/<id>/exercise.toml`. It holds no key."""

import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from typing import Any

from aurora.catalog.checking import mistake, one_of, read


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
class Wording:
    """The keys that an exercise of any kind may have."""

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


def read_wording(data: dict[str, Any], where: str, scenarios: Collection[str]) -> Wording:
    """Check the common keys, and give the exercise's options to each part that has none."""
    wording = read(Wording, data, where)
    for key in ("points", "minimum"):
        if (getattr(wording, key) or 0) < 0:
            raise mistake(where, key, "escreva um número que não seja negativo.")
    if not wording.label.strip():
        raise mistake(where, "label", "está em branco. Escreva um texto, ou apague a linha.")
    if wording.scorer not in ("", "labs"):
        raise mistake(where, "scorer", "apague esta linha: só os laboratórios a usam.")
    if wording.scenario and wording.scenario not in scenarios:
        raise mistake(where, "scenario", one_of(wording.scenario, scenarios))
    _check_ids(where, "options", wording.options)
    parts: dict[str, Any] = {}
    for key, items in (("items", wording.items), ("columns", wording.columns)):
        _check_ids(where, key, items)
        for n, item in enumerate(items, 1):
            _check_ids(where, f"{key}, nº {n}, options", item.options)
        parts[key] = tuple(replace(i, options=i.options or wording.options) for i in items)
    return replace(wording, **parts)


def _check_ids(where: str, key: str, parts: Sequence[Item | Option]) -> None:
    seen = set()
    for n, part in enumerate(parts, 1):
        if not re.fullmatch(r"[\w-]+", part.id):
            raise mistake(where, f"{key}, nº {n}, id", "use só letras, números, - e _.")
        if part.id in seen:
            raise mistake(where, f"{key}, nº {n}, id", f"“{part.id}” se repete. Escolha outro.")
        seen.add(part.id)
