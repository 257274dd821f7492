"""Recognising a notebook by its content, and lifting its answer cells out without running them."""

import json
import re
from dataclasses import dataclass
from typing import Any

from aurora.notebook import cells
from aurora.notebook.cells import Value
from autograder.grading.intake import limits
from autograder.grading.intake.limits import RefusedError
from autograder.grading.intake.text import decode, tidy


class UnreadableError(Exception):
    """A file is no notebook. The message completes "o arquivo …"."""


@dataclass(frozen=True)
class Cell:
    """An answer cell: its value, or else why it can't be read."""

    exercise: str
    value: Value = None
    damage: str = ""


@dataclass(frozen=True)
class Stamp:
    """The name and id that the student typed."""

    name: str
    id: str


@dataclass(frozen=True)
class Notebook:
    cells: tuple[Cell, ...]
    stem: str = ""
    edition: str = ""
    created: str = ""
    stamp: Stamp | None = None


def read_notebook(content: bytes) -> Notebook:
    document = _json(content)
    listed = document.get("cells")
    if not isinstance(listed, list):
        raise UnreadableError("não é um caderno")
    ours = _table(_table(document.get("metadata")).get("aurora"))
    student = _table(ours.get("student"))
    stamp = Stamp(_word(student.get("name")), _word(student.get("id")))
    return Notebook(
        _answer_cells([cell for cell in listed if isinstance(cell, dict)]),
        _word(ours.get("notebook")),
        _word(ours.get("edition")),
        _word(ours.get("created")),
        stamp if stamp.name or stamp.id else None,
    )


def _json(content: bytes) -> dict[str, Any]:
    opening = decode(content[:1024]).lstrip()
    if opening.startswith("%PDF"):
        raise UnreadableError("é um PDF, e não um caderno")
    if opening.startswith("<"):
        raise UnreadableError("é uma página HTML, e não um caderno")
    if opening[:1] not in ("{", ""):
        raise UnreadableError("não é um caderno")
    if not (text := decode(content).strip(" \t\r\n\x00\x1a")):
        raise UnreadableError("está vazio")
    if sum(map(text.count, "[{,")) > limits.JSON_VALUES:
        raise RefusedError("passa do limite de um milhão de valores em um caderno")
    try:
        return _table(json.loads(text, strict=False))
    except RecursionError:
        raise RefusedError("passa do limite de níveis de aninhamento") from None
    except ValueError:
        raise UnreadableError("está cortado ou corrompido") from None


def _answer_cells(listed: list[dict[str, Any]]) -> tuple[Cell, ...]:
    """Read cells of any type, because a stray key press turns code into Markdown."""
    found: list[Cell] = []
    room = limits.Allowance(10 * limits.ANSWER_CHARACTERS, "passa do limite de texto nas respostas")
    for cell in listed:
        source = _source(cell.get("source"))
        if (exercise := cells.exercise_of(source)) is None:
            continue
        if len(found) == limits.ANSWER_CELLS:
            raise RefusedError(f"passa do limite de {limits.ANSWER_CELLS} células de resposta")
        if len(source) > limits.ANSWER_CHARACTERS:
            found.append(Cell(exercise, damage="a resposta passa do limite de 100 mil caracteres"))
            continue
        room.spend(len(source))
        try:
            parsed = cells.parse(source)
            found.append(Cell(parsed.exercise, parsed.value))
        except cells.DamagedCellError as error:
            if cell.get("cell_type") == "code" or re.match(r"\s*(# Exerc|import|aurora)", source):
                found.append(Cell(exercise, damage=error.cause))  # not prose that quotes a call
    return tuple(found)


def _source(source: object) -> str:
    lines = source if isinstance(source, list) else [source]
    return "".join(line for line in lines if isinstance(line, str))


def _table(value: object) -> dict[str, Any]:
    return value if isinstance(value, dict) else {}


def _word(value: object) -> str:
    return tidy(str(value)) if isinstance(value, str | int) else ""
