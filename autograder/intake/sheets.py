"""Tables as teachers save them: CSV in any dialect and encoding, or xlsx."""

import csv
import io
import re
import warnings
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from zipfile import ZipFile

from aurora.errors import AuroraError
from autograder.files import decoded
from autograder.intake import limits

MAX_ROWS, MAX_COLUMNS = 20_000, 1_000
MAX_GAP = 1_000  # blank rows, after which a sheet has only formatting


@dataclass(frozen=True)
class Sheet:
    """`title` is a tab's name, which a text file lacks."""

    rows: list[list[str]]
    delimiter: str = ","
    title: str = ""
    hidden: bool = False


def read_sheets(path: Path) -> list[Sheet]:
    """Return every sheet of a workbook, or each way to split a text file, the likeliest first."""
    if not path.is_file():
        raise AuroraError(f"O arquivo {path} não existe.")
    if path.stat().st_size > limits.FILE_BYTES:
        raise AuroraError(f"O arquivo {path} passa do limite de 32 MB.")
    content = path.read_bytes()
    if content.startswith(b"PK"):
        return _workbook(path)
    if content.startswith((b"\xd0\xcf\x11\xe0", b"%PDF")):
        raise _unreadable(path)
    try:
        text = decoded(content, spreadsheet=True)
    except AuroraError:
        raise _unreadable(path) from None
    text = re.sub(r'\A"?sep=."?\s*\n', "", text).replace("\x00", "").rstrip("\x1a")
    sheets = [_split(text, delimiter) for delimiter in ",;\t|"]
    return sorted(sheets, key=lambda sheet: -_regularity(sheet))


def _split(text: str, delimiter: str) -> Sheet:
    lines = io.StringIO(text, newline="")
    try:
        return Sheet(list(csv.reader(lines, delimiter=delimiter, skipinitialspace=True)), delimiter)
    except csv.Error:
        return Sheet([], delimiter)


def _regularity(sheet: Sheet) -> int:
    widths = [len(row) for row in sheet.rows[:200] if len(row) > 1]
    return max((widths.count(width) * 1000 + width for width in set(widths)), default=0)


def _workbook(path: Path) -> list[Sheet]:
    from openpyxl import load_workbook

    try:
        with path.open("rb") as stream, warnings.catch_warnings(action="ignore"):
            if sum(info.file_size for info in ZipFile(stream).infolist()) > 4 * limits.FILE_BYTES:
                raise ValueError
            book = load_workbook(stream, read_only=True, data_only=True)
            sheets = []
            for sheet in sorted(book.worksheets, key=lambda sheet: sheet.sheet_state != "visible"):
                sheet.reset_dimensions()
                cells = _filled(sheet.iter_rows(max_col=MAX_COLUMNS, values_only=True), path)
                sheets.append(Sheet(cells, ",", sheet.title, sheet.sheet_state != "visible"))
            return sheets
    except AuroraError:
        raise
    except Exception:  # openpyxl lets through whatever its zip and XML readers raise
        raise _unreadable(path) from None


def _filled(rows: Iterable[Sequence[object]], path: Path) -> list[list[str]]:
    """Read down to the last row that has anything, and each row up to its last cell that has."""
    cells: list[list[str]] = []
    blank = 0
    for row in rows:
        filled = len(row) - row.count(None)
        blank = 0 if filled else blank + 1
        if blank > MAX_GAP:
            break
        if len(cells) >= MAX_ROWS:
            raise AuroraError(f"{path} passa do limite de 20 mil linhas. Salve só a lista.")
        cells.append([])
        for value in row if filled else ():
            cells[-1].append(_text(value))
            if not (filled := filled - (value is not None)):
                break
    return cells


def _text(value: object) -> str:
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    return "" if value is None else str(value)


def _unreadable(path: Path) -> AuroraError:
    return AuroraError(f"Não consegui ler {path}. Abra-o e salve-o como CSV ou xlsx.")
