"""The kinds of exercise: one module each, found by the name in an exercise's `kind`.

A kind's module defines `lines`, and whichever of the others it needs:

- `lines(exercise, value)`: the answer as labelled text.
- `check(exercise)`: raises `exercise.mistake(key, remedy)` for content that the kind can't show.
- `form(exercise)`: what its widget needs besides the exercise's own wording.
- `strays(exercise, value)`: the parts of an answer that its widget could not have written.
- `respond(exercise, question, studying=…)`: the kernel's reply to its widget. It keeps no state.
- `outline(exercise)`: what the start page needs in order to show progress and word an answer.
- `issued_to(exercise, value)`: the matrícula that an answer's cases were made for.
- `KEYS`: the keys of `exercise.toml` that are this kind's alone, which go to `Exercise.extra`.
"""

import json
import pkgutil
from dataclasses import asdict, fields
from functools import cache
from importlib import import_module
from types import ModuleType
from typing import Any

from aurora.catalog import Exercise
from aurora.notebook import cells
from aurora.notebook.cells import Value, as_text, is_blank

Lines = list[tuple[str, str]]


@cache
def names() -> list[str]:
    return [module.name for module in pkgutil.iter_modules(__path__)]


def module(kind: str) -> ModuleType:
    return import_module(f"{__name__}.{kind}")


def describe(exercise: Exercise, value: Value) -> Lines:
    """List what was answered. A value of the wrong shape is shown as it is."""
    if is_blank(value):
        return []
    lines = [(label, text) for label, text in module(exercise.kind).lines(exercise, value) if text]
    return lines or [(exercise.label, as_text(value) or json.dumps(value, ensure_ascii=False))]


def shown(exercise: Exercise) -> dict[str, Any]:
    """Return all that an exercise's widget is given, as plain data. It holds no key."""
    plain = {f.name: getattr(exercise, f.name) for f in fields(exercise) if f.name != "catalog"}
    parts = {name: [*map(asdict, plain[name])] for name in ("items", "options", "columns")}
    form = getattr(module(exercise.kind), "form", None)
    return plain | parts | {"format": cells.FORMAT} | (form(exercise) if form else {})


def strays(exercise: Exercise, value: Value) -> list[str]:
    """Word each part of an answer that no widget writes, such as an option that doesn't exist."""
    found = getattr(module(exercise.kind), "strays", None)
    return found(exercise, value) if found and not is_blank(value) else []
