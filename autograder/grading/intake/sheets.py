"""Tables as teachers save them: CSV in any dialect and encoding, or xlsx."""

import csv
import io
import re
import warnings
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from zipfile import ZipFile

from aurora.errors import AuroraError
from autograder.grading.intake import limits
from autograder.grading.intake.text import decode

MAX_ROWS, MAX_COLUMNS = 50_000, 1_000

# Besides Windows-1252: what Excel calls CSV (Macintosh) and CSV (MS-DOS). No file says which it is.
_CODE_PAGES = ("mac_roman", "cp850")
_SMALL = "(?:[áâ](?![aáã])|[éêíóôúüñ]|ç(?=[aouãõáóú])|[ãõ](?=[oesi]|\\b))"
_WELL_PLACED = re.compile(
    rf"(?<=[^\W\d])(?<![A-Z]{{2}}){_SMALL}(?![A-Z])|(?<![a-z])(?=[À-Ü])(?i:{_SMALL})|(?<=[Nn])[º°]"
)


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
    text = re.sub(r'\A"?sep=."?\s*\n', "", _decode(content)).replace("\x00", "").rstrip("\x1a")
    sheets = [_split(text, delimiter) for delimiter in ",;\t|"]
    return sorted(sheets, key=lambda sheet: -_regularity(sheet))


def _decode(content: bytes) -> str:
    """Where a file isn't Unicode, take the code page that puts accents where Portuguese does."""
    text = decode(content)
    as_utf8 = content.decode("utf-8", "ignore")
    if b"\0" in content or as_utf8.encode() == content or _WELL_PLACED.search(as_utf8):
        return text
    readings = (content.decode(page, "replace") for page in _CODE_PAGES)
    return max(text, *readings, key=lambda reading: len(_WELL_PLACED.findall(reading)))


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
                rows = islice(sheet.iter_rows(values_only=True), MAX_ROWS)
                cells = [[_text(cell) for cell in row[:MAX_COLUMNS]] for row in rows]
                sheets.append(Sheet(cells, ",", sheet.title, sheet.sheet_state != "visible"))
            return sheets
    except Exception:  # openpyxl lets through whatever its zip and XML readers raise
        raise _unreadable(path) from None


def _text(value: object) -> str:
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    return "" if value is None else str(value)


def _unreadable(path: Path) -> AuroraError:
    return AuroraError(f"Não consegui ler {path}. Abra-o e salve-o como CSV ou xlsx.")
