"""One option for each item. The answer maps item ids to option ids."""

from collections.abc import Sequence
from typing import Any

from aurora.catalog import Exercise, Item
from aurora.kinds import MISSHAPEN, Lines, quoted
from aurora.notebook.cells import Value, as_dict, as_text

# The lab exercises where one ticks what goes in, and the option that a blank stands for there.
_BLANK_MEANS = {"chave": "fora"}


def check(exercise: Exercise) -> None:
    require_options(exercise, "items", exercise.items)


def lines(exercise: Exercise, value: Value) -> Lines:
    return [(i.text, i.text_of(as_text(as_dict(value).get(i.id)))) for i in exercise.items]


def strays(exercise: Exercise, value: Value) -> list[str]:
    return unknown_parts(exercise.items, value) + unknown_picks(exercise.items, value)


def blank_means(exercise: Exercise) -> str | None:
    return _BLANK_MEANS.get(exercise.id) if exercise.scorer == "labs" else None


def outline(exercise: Exercise) -> dict[str, Any]:
    return {"needs": []} if blank_means(exercise) else {}


def require_options(exercise: Exercise, key: str, asked: Sequence[Item]) -> None:
    if not asked:
        raise exercise.mistake(key, f"acrescente ao menos um bloco [[{key}]], com id e text.")
    for n, item in enumerate(asked, 1):
        if len(item.options) < 2:
            raise exercise.mistake(f"{key}, nº {n}, options", "dê ao menos duas opções.")


def unknown_parts(items: Sequence[Item], value: Value) -> list[str]:
    if not isinstance(value, dict):
        return [MISSHAPEN]
    known = {item.id for item in items}
    return [f"{quoted(name)} não é um item do exercício." for name in value if name not in known]


def unknown_picks(items: Sequence[Item], value: Value) -> list[str]:
    picks = as_dict(value)
    return [
        f"{quoted(picks[item.id])} não é uma das opções de “{item.text}”."
        for item in items
        if item.id in picks and picks[item.id] not in [option.id for option in item.options]
    ]
