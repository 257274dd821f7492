"""The kinds of exercise: one module each, found by the name in an exercise's `kind`.

A kind's module defines `lines`, and whichever of the others it needs:

- `lines(exercise, value)`: the answer as labelled text.
- `check(exercise)`: raises `exercise.mistake(key, remedy)` for content that the kind can't show.
- `form(exercise)`: what its widget needs besides the exercise's own wording.
- `strays(exercise, value)`: the parts of an answer that its widget could not have written.
- `respond(exercise, question, studying=…)`: the kernel's reply to its widget. It keeps no state.
- `outline(exercise)`: what the start page needs in order to show progress and word an answer.
- `issued_to(exercise, value)`: the matrícula that an answer's cases were made for.
- `dealt(exercise, value, turma)`: whether those are the cases that `turma` deals to it.
- `solved(exercise, matricula)`: the right answer to a matrícula's cases.
- `public(table)`: its `exercise.toml` less any key written there, for graded editions.
- `KEYS`: the keys of `exercise.toml` that are this kind's alone, which go to `Exercise.extra`.
"""

import json
import reprlib
from dataclasses import asdict, fields
from typing import Any

from aurora.catalog import Exercise
from aurora.catalog.plugins import module, names
from aurora.notebook import cells
from aurora.notebook.cells import Value, as_text, is_blank

__all__ = ["MISSHAPEN", "Lines", "describe", "module", "names", "quoted", "shown", "strays"]

Lines = list[tuple[str, str]]

MISSHAPEN = "A resposta não tem o formato deste exercício."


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


def quoted(value: object) -> str:
    """Show a stray in a sentence, however long or odd it is."""
    text = value if isinstance(value, str) else reprlib.repr(value)
    return f"“{text[:80].encode(errors='replace').decode()}{'…' * (len(text) > 80)}”"


def strays(exercise: Exercise, value: Value) -> list[str]:
    """Word each part of an answer that no widget writes, such as an option that doesn't exist."""
    found = getattr(module(exercise.kind), "strays", None)
    return found(exercise, value) if found and value is not None else []
