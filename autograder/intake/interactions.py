"""Moodle's Interactions report, which holds the hand-ins that were made inside the SCORM package.

The browser (`lms/pieces.js`) writes JSON lines: first a list of notebooks with no cells, one for
each assignment, then `[notebook's index, cell]` for each cell. It compresses them with zlib and
cuts the base64 into responses, each `aurora1.<sending>.<index>.<count>.<text>.`
"""

import base64
import csv
import html
import io
import json
import re
import warnings
import zlib
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from itertools import islice
from typing import Any
from xml.etree import ElementTree
from zipfile import ZipFile

from aurora.errors import AuroraError
from aurora.folding import fold
from aurora.notebook import cells
from autograder.files import decoded
from autograder.intake import limits
from autograder.intake.times import spelled_time

FORMAT = 1
MAX_ROWS, MAX_COLUMNS = 50_000, 5_000
MAX_WORK_BYTES = 4 * limits.MB

_PIECE = re.compile(r"aurora(\d{1,3})\.(\w+)\.(\d{1,5})\.(\d{1,5})\.([\w-]*)(\.?)", re.ASCII)
_HEADINGS = {
    "name": r"(name|nome)( completo)?$|full name",
    "email": r".*\be ?-?mail\b",
    "number": r"id number|numero de identificacao|matricula",
    "attempt": r"(attempt|tentativa)$",
    "accessed": r"last accessed|ultimo acesso|ultima visita",
    "response": r"(response|resposta) \d+$",
}
_ODS = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"
_ODS_TEXT = "{urn:oasis:names:tc:opendocument:xmlns:text:1.0}p"

_CUT = "As respostas estão cortadas no relatório. Baixe-o de novo do Moodle, sem editá-lo."
_ALTERED = "As respostas estão danificadas no relatório. Baixe-o de novo do Moodle, sem editá-lo."
_NEWER = "As respostas vêm de uma versão mais nova do curso. Atualize o programa de correção."
_ABSENT = (
    "O Moodle registra que a atividade foi aberta, mas o relatório não traz as respostas. Elas "
    "podem ter ficado no aparelho: peça que a pessoa abra a atividade de novo, com internet."
)

Row = list[str]


@dataclass(frozen=True)
class Response:
    """One attempt's work on one assignment. `hand_in` is empty if nothing was answered."""

    name: str
    email: str
    attempt: int  # 0 for someone who never opened the activity
    accessed: datetime | None
    hand_in: bytes = b""
    damage: str = ""
    number: str = ""  # the matrícula, where the Moodle site shows it in reports


def read_report(name: str, data: bytes) -> list[Response] | None:
    """Read a report, or give None for any other file. A row may hold several assignments."""
    for table in _tables(data):
        for start, row in enumerate(table[:30]):
            columns = _columns(row)
            if not (columns["name"] and columns["attempt"] and columns["accessed"]):
                continue
            if not columns["response"]:
                raise AuroraError(
                    f"{name} é um relatório do Moodle sem as colunas de respostas. Em Relatórios, "
                    "escolha “Relatório de interações”, e baixe-o depois que alguém responder."
                )
            english = fold(row[columns["attempt"][0]]) == "attempt"
            rows = table[start + 1 :]
            return [found for each in rows for found in _responses(each, columns, english)]
    return None


def _columns(headings: Row) -> dict[str, list[int]]:
    folded = [fold(heading[:80]) for heading in headings]
    return {
        field: [n for n, heading in enumerate(folded) if re.match(pattern, heading)]
        for field, pattern in _HEADINGS.items()
    }


def _responses(row: Row, columns: dict[str, list[int]], english: bool) -> list[Response]:
    def said(field: str) -> str:
        texts = (row[n] for n in columns[field] if n < len(row))
        return " ".join(html.unescape(next(texts, "")).split())

    pieces = [found for text in row if (found := _PIECE.search("".join(text.split())))]
    attempt = re.match(r"'?(?:(\d{1,6})|[-–—]$)", said("attempt"))
    if not (attempt or pieces):  # a total, a note or the headings again
        return []
    number = int(attempt[1] or 0) if attempt else 1
    who = (said("name"), said("email"), number, spelled_time(said("accessed"), english))
    hand_ins, damage = _unpacked(pieces) if pieces else ([], _ABSENT if number else "")
    return [Response(*who, hand_in, damage, said("number")) for hand_in in hand_ins or [b""]]


def _unpacked(pieces: Sequence[re.Match[str]]) -> tuple[list[bytes], str]:
    """Rebuild the hand-ins. Of work that is cut, the answers before the cut are kept."""
    first = min(pieces, key=lambda piece: int(piece[3]))
    if int(first[1]) > FORMAT:
        return [], _NEWER
    sent = {int(piece[3]): piece for piece in pieces if piece[2] == first[2]}
    text = ""
    for index in range(int(first[4])):
        text += sent[index][5] if index in sent else ""
        if index not in sent or not sent[index][6]:
            break
    inflater = zlib.decompressobj()
    try:
        packed = base64.urlsafe_b64decode(text[: len(text) - (len(text) % 4 == 1)] + "==")
        lines = inflater.decompress(packed, MAX_WORK_BYTES).split(b"\n")[:-1]
        notebooks = _notebooks(lines) if lines or inflater.eof else []
        wanted = [each for each in notebooks if not inflater.eof or _holds_work(each)]
        return [json.dumps(each).encode() for each in wanted], "" if inflater.eof else _CUT
    except (zlib.error, ValueError, TypeError, LookupError, AttributeError, RecursionError):
        return [], _ALTERED


def _notebooks(lines: Sequence[bytes]) -> list[dict[str, Any]]:
    notebooks = [{**notebook, "cells": []} for notebook in json.loads(lines[0])[:50]]
    for index, cell in map(json.loads, lines[1:]):
        notebooks[index]["cells"].append(cell)
    return notebooks


def _holds_work(notebook: dict[str, Any]) -> bool:
    """Opening the package answers nothing, and neither does playing with a lesson's code."""

    def written(cell: dict[str, Any]) -> bool:
        if cells.exercise_of(source := cell["source"]):
            with suppress(cells.DamagedCellError):
                return not cells.is_blank(cells.parse(source).value)
            return True
        original = cell["metadata"].get("aurora", {}).get("original", source)
        return bool(cell["cell_type"] != "raw" and source != original)

    return any(map(written, notebook["cells"]))


def _tables(data: bytes) -> list[list[Row]]:
    """Give each sheet of a workbook, or each way to split a text."""
    if not data.startswith(b"PK"):
        return list(_texts(data))
    try:
        with ZipFile(io.BytesIO(data)) as archive:
            if sum(entry.file_size for entry in archive.infolist()) > 4 * limits.FILE_BYTES:
                return []
            if "content.xml" in archive.namelist():
                return _ods(archive.read("content.xml"))
        return _xlsx(data)
    except Exception:  # the zip and XML readers raise whatever they meet
        return []


def _texts(data: bytes) -> Iterator[list[Row]]:
    opening = data[:20_000].replace(b"\0", b"").lower()
    if b"attempt" not in opening and b"tentativa" not in opening:
        return
    text = decoded(data, spreadsheet=True).replace("\0", "")
    for delimiter in "\t,;|":
        lines = csv.reader(
            io.StringIO(text, newline=""), delimiter=delimiter, skipinitialspace=True
        )
        with suppress(csv.Error):
            yield list(islice(lines, MAX_ROWS))


def _xlsx(data: bytes) -> list[list[Row]]:
    from openpyxl import load_workbook

    tables = []
    with warnings.catch_warnings(action="ignore"):
        for sheet in load_workbook(io.BytesIO(data), read_only=True, data_only=True).worksheets:
            sheet.reset_dimensions()
            headings = sheet.iter_rows(max_row=30, values_only=True)
            if any(_columns([*map(str, row[:MAX_COLUMNS])])["attempt"] for row in headings):
                rows = islice(sheet.iter_rows(values_only=True), MAX_ROWS)
                tables.append(
                    [["" if v is None else str(v) for v in r[:MAX_COLUMNS]] for r in rows]
                )
    return tables


def _ods(content: bytes) -> list[list[Row]]:
    def texts(row: ElementTree.Element) -> Iterator[str]:
        for cell in row:
            text = " ".join("".join(line.itertext()) for line in cell.findall(_ODS_TEXT))
            yield from [text] * min(int(cell.get(f"{_ODS}number-columns-repeated", 1)), 50)

    return [
        [list(islice(texts(row), MAX_COLUMNS)) for row in islice(rows, MAX_ROWS)]
        for table in ElementTree.fromstring(content).iter(f"{_ODS}table")
        for rows in [table.iter(f"{_ODS}table-row")]
    ]
