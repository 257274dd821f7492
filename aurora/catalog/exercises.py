"""An exercise as a student sees it, from `exercises/<id>/exercise.toml`. It holds no key."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, fields, replace
from typing import TYPE_CHECKING, Any

from aurora.catalog.checking import mistake, one_of, read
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


@dataclass(frozen=True, kw_only=True)
class Exercise(Wording):
    """`catalog` is the course that it came from, which has its scenario, hints and rubric."""

    id: str
    catalog: "Catalog" = field(repr=False)
    extra: Mapping[str, Any] = field(default_factory=dict, compare=False)

    def mistake(self, key: str, remedy: str) -> AuroraError:
        return mistake(self.catalog.where(f"exercises/{self.id}/exercise.toml"), key, remedy)


def load_exercise(catalog: "Catalog", name: str) -> Exercise:
    from aurora import kinds

    if (file := f"exercises/{name}/exercise.toml") not in catalog.files:
        raise AuroraError(f"O exercício “{name}” não existe neste curso: falta content/{file}.")
    data, where = catalog.toml(file), catalog.where(file)
    if "kind" in data and data["kind"] not in kinds.names():
        raise mistake(where, "kind", one_of(data["kind"], kinds.names()))
    kind = kinds.module(data["kind"]) if "kind" in data else None
    extra = {key: data.pop(key) for key in getattr(kind, "KEYS", ()) if key in data}
    wording = read(Wording, data, where)
    values = {f.name: getattr(wording, f.name) for f in fields(wording)}
    for part in ("items", "columns"):
        values[part] = tuple(replace(i, options=i.options or wording.options) for i in values[part])
    exercise = Exercise(id=name, catalog=catalog, extra=extra, **values)
    _check(exercise)
    if check := getattr(kind, "check", None):
        check(exercise)
    return exercise


def _check(exercise: Exercise) -> None:
    for key in ("points", "minimum"):
        if (getattr(exercise, key) or 0) < 0:
            raise exercise.mistake(key, "escreva um número que não seja negativo.")
    if not exercise.label.strip():
        raise exercise.mistake("label", "está em branco. Escreva um texto, ou apague a linha.")
    if exercise.scorer not in ("", "labs"):
        raise exercise.mistake("scorer", "apague esta linha: só os laboratórios a usam.")
    if exercise.scenario and exercise.scenario not in (known := exercise.catalog.scenario_names()):
        raise exercise.mistake("scenario", one_of(exercise.scenario, known))
    _check_ids(exercise, "options", exercise.options)
    for key, items in (("items", exercise.items), ("columns", exercise.columns)):
        _check_ids(exercise, key, items)
        for n, item in enumerate(items, 1):
            _check_ids(exercise, f"{key}, nº {n}, options", item.options)


def _check_ids(exercise: Exercise, key: str, parts: Sequence[Item | Option]) -> None:
    seen = set()
    for n, part in enumerate(parts, 1):
        if not re.fullmatch(r"[\w-]+", part.id):
            raise exercise.mistake(f"{key}, nº {n}, id", "use só letras, números, - e _.")
        if part.id in seen:
            raise exercise.mistake(f"{key}, nº {n}, id", f"“{part.id}” se repete. Escolha outro.")
        seen.add(part.id)
