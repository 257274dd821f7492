"""Recognising a notebook by its content, and lifting its answer cells out without running them."""

import html
import json
import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any
from unicodedata import is_normalized, normalize

from aurora.errors import AuroraError
from aurora.notebook import cells
from aurora.notebook.cells import AnswerCell, Value
from autograder.facts.names import tidy
from autograder.facts.notes import Code
from autograder.files import decoded
from autograder.intake import limits
from autograder.intake.limits import RefusedError
from autograder.intake.times import seconds

HAND_IN = "hand-in"

_MISREAD = "# Exercício".encode().decode("cp1252")
_TO_BYTES = {ord(bytes([n]).decode("cp1252", "ignore") or chr(n)): n for n in range(0x80, 0xA0)}


class UnreadableError(Exception):
    """A file is no notebook. The message completes "o arquivo …"."""


LOST_ACCENTS = "perdeu os acentos, que viraram “\ufffd” ou “?” quando o arquivo foi salvo"


@dataclass(frozen=True)
class Cell:
    """An answer cell: its value, or else why it can't be read. `doubt` is about the value.

    Stored attempts are known again by a digest of their cells, so these fields and words must stay.
    """

    exercise: str
    value: Value = None
    damage: str = ""
    doubt: str = ""


@dataclass(frozen=True)
class Plain:
    """Any other cell. `name` is nbgrader's for it, and `notebook` the lesson that it is from."""

    text: str
    code: bool
    name: str = ""
    notebook: str = ""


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
    assignment: str = ""
    created: float = 0
    stamp: Stamp | None = None
    written: tuple[Plain, ...] = ()  # nbgrader's own answer cells
    plain: tuple[Plain, ...] = ()  # those and all the rest, if they were asked for
    task: str = ""
    solved: bool = False  # written by `aurora cases --solved`
    login: bool = False  # made inside an LMS, whose login stands in the stamp
    changed: Mapping[str, float] = field(default_factory=dict)  # each answer's time, from there


def read_notebook(content: bytes, whole: bool = False) -> Notebook:
    document = _json(content)
    if not isinstance(listed := document.get("cells"), list):
        raise UnreadableError("não é um caderno")
    listed = [cell for cell in listed if isinstance(cell, dict)]
    ours = _table(_table(document.get("metadata")).get("aurora"))
    if not ours.get("student"):
        ours = _from_heading(listed) | ours
    student = _table(ours.get("student"))
    stamp = Stamp(_word(student.get("name")), _word(student.get("id")))
    room = limits.Allowance(10 * limits.ANSWER_CHARACTERS, "passa do limite de texto nas respostas")
    return Notebook(
        _answer_cells(listed, room),
        _word(ours.get("notebook")),
        _word(ours.get("edition")),
        _word(ours.get("assignment")),
        seconds(_word(ours.get("created"))),
        stamp if stamp.name or stamp.id else None,
        _plain_cells([cell for cell in listed if _flags(cell).get("solution")], room),
        _plain_cells(listed, room) if whole else (),
        _word(ours.get("task")),
        bool(ours.get("solved")),
        student.get("login") is True,
        {name: seconds(_word(time)) for name, time in _table(ours.get("changed")).items()},
    )


def _from_heading(listed: list[dict[str, Any]]) -> dict[str, Any]:
    """Read a hand-in's first cell, which says again what Colab drops from the metadata."""
    for cell in listed[:5]:
        text = _source(cell)[:2000]
        if title := re.match(r"\s*# .*entrega de (.+)", text):
            said = {
                label[:3]: html.unescape(value)
                for label, value in re.findall(r"^(Nome|Matr\S+|Gerado em): (.*)", text, re.M)
            }
            return {
                "edition": HAND_IN,
                "assignment": html.unescape(title[1]),
                "student": {"name": said.get("Nom"), "id": said.get("Mat")},
                "created": said.get("Ger"),
            }
    return {}


def _json(content: bytes) -> dict[str, Any]:
    opening = content[:1024].replace(b"\0", b"").lstrip(b"\xef\xbb\xbf\xfe\xff \t\r\n")
    if opening.startswith(b"%PDF"):
        raise UnreadableError("é um PDF, e não um caderno")
    if opening.startswith(b"<"):
        raise UnreadableError("é uma página HTML, e não um caderno")
    if opening[:1] not in (b"{", b""):
        raise UnreadableError("não é um caderno")
    if not (text := _text(content).strip(" \t\r\n\x00\x1a\ufeff")):
        raise UnreadableError("está vazio")
    if sum(map(text.count, "[{,")) > limits.JSON_VALUES:
        raise RefusedError("passa do limite de um milhão de valores em um caderno")
    try:
        return _table(json.loads(text, strict=False))
    except RecursionError:
        raise RefusedError("passa do limite de níveis de aninhamento") from None
    except ValueError:
        raise UnreadableError("está cortado ou corrompido") from None


def _text(content: bytes) -> str:
    """An answer cell's first line shows when an editor has misread the accents and saved them."""
    try:
        text = (
            content.decode(json.detect_encoding(content))
            if b"\0" in content[:4]
            else decoded(content)
        )
    except (AuroraError, UnicodeError):
        raise UnreadableError("está cortado ou corrompido") from None
    if _MISREAD in text:
        return text.translate(_TO_BYTES).encode("latin-1", "replace").decode(errors="replace")
    return text


def _answer_cells(listed: list[dict[str, Any]], room: limits.Allowance) -> tuple[Cell, ...]:
    """Read cells of any type, because a stray key press turns code into Markdown."""
    found: list[Cell] = []
    sources = [_source(cell) for cell in listed]
    for n, source in enumerate(sources):
        if (exercise := cells.exercise_of(source)) is None:
            continue
        if len(source) > limits.ANSWER_CHARACTERS:
            found.append(Cell(exercise, damage="a resposta passa do limite de 100 mil caracteres"))
        else:
            room.spend(len(source))
            code = listed[n].get("cell_type") == "code" or cells.opens_as_answer(source)
            found += [cell for cell in _read(source, sources[n + 1 : n + 4]) if code or cell.value]
        if len(found) > limits.ANSWER_CELLS:
            raise RefusedError(f"passa do limite de {limits.ANSWER_CELLS} células de resposta")
    return tuple(found)


def _read(source: str, following: list[str]) -> list[Cell]:
    """Read a cell's answers. If it was split, the rest of the last one is in the next cells."""
    found = cells.find(source)
    joined = source
    for rest in following:
        if not found or isinstance(lost := found[-1], AnswerCell):
            break
        joined += f"\n{rest}" if cells.opens_as_answer(rest) else rest
        if len(joined) > limits.ANSWER_CHARACTERS:
            break
        mended = (c for c in cells.find(joined) if isinstance(c, AnswerCell))
        found[-1] = next((cell for cell in mended if cell.exercise == lost.exercise), lost)
    return [
        _checked(cell, source)
        if isinstance(cell, AnswerCell)
        else Cell(cell.exercise, damage=cell.cause)
        for cell in found
    ]


def _checked(cell: AnswerCell, source: str) -> Cell:
    text = json.dumps(cell.value, ensure_ascii=False)
    lost = "\ufffd" in text or ("?" in text and cells.lost_accents(source))
    doubt = LOST_ACCENTS if lost else Code.CELL_EDITED if cell.edited else ""
    value = cell.value if is_normalized("NFC", text) else cells.composed(cell.value)
    return Cell(cell.exercise, value, doubt=doubt)


def _plain_cells(listed: list[dict[str, Any]], room: limits.Allowance) -> tuple[Plain, ...]:
    found = []
    for cell in listed[: 4 * limits.ANSWER_CELLS]:
        if cell.get("cell_type") != "raw" and not cells.exercise_of(text := _source(cell)):
            room.spend(len(text := text[: limits.ANSWER_CHARACTERS]))
            lesson = _table(_table(cell.get("metadata")).get("aurora")).get("notebook")
            text = normalize("NFC", text.encode(errors="replace").decode().replace("\r\n", "\n"))
            name = _word(_flags(cell).get("grade_id"))
            found.append(Plain(text, cell.get("cell_type") == "code", name, _word(lesson)))
    return tuple(found)


def _flags(cell: dict[str, Any]) -> dict[str, Any]:
    return _table(_table(cell.get("metadata")).get("nbgrader"))


def _source(cell: dict[str, Any]) -> str:
    lines = source if isinstance(source := cell.get("source"), list) else [source]
    return "".join(line for line in lines if isinstance(line, str))


def _table(value: object) -> dict[str, Any]:
    return value if isinstance(value, dict) else {}


def _word(value: object) -> str:
    return tidy(str(value)) if isinstance(value, str | int) else ""
