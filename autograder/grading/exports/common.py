"""What the exports share: the request, the files that come out, and a downloaded grade sheet."""

import io
import re
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

from aurora.errors import AuroraError
from aurora.folding import fold
from autograder.grading.gradebook import ClassResults, Settings, Standing
from autograder.grading.gradebook.worksheets import Reported
from autograder.grading.intake.sheets import read_sheets
from autograder.grading.intake.text import tidy
from autograder.grading.policy import scaled
from autograder.grading.reports.feedback import feedback_path


@dataclass(frozen=True)
class Request:
    settings: Settings
    results: ClassResults
    worksheet: Path | None = None
    column: str | None = None
    reported: Mapping[str, Reported] = field(default_factory=dict)


@dataclass(frozen=True)
class Export:
    """Files by name, the main one first, and what the teacher should know about them."""

    files: dict[str, str | bytes]
    notices: list[str] = field(default_factory=list)


@dataclass(frozen=True)
class Scale:
    """An LMS's maximum grade, and the decimal mark that it is written with."""

    maximum: float
    mark: str = "."

    @classmethod
    def read(cls, text: str, path: Path, mark: str = ".") -> "Scale":
        """Read "10", "10,000" or "1.000,00". The last mark is the decimal one."""
        found = re.fullmatch(r"(\d{1,3}(?:[., ]\d{3})+(?=[.,])|\d+)(?:([.,])(\d+))?", fold(text))
        if not found or "-" in text:
            raise AuroraError(
                f"Em {path}, a nota máxima é “{tidy(text)}”. "
                "A atividade precisa valer pontos, e não conceitos."
            )
        if not (maximum := float(f"{re.sub('[., ]', '', found[1])}.{found[3] or 0}")):
            raise AuroraError(
                f"Em {path}, a tarefa vale 0 pontos, e todo mundo ficaria com zero. "
                "Dê um valor a ela e baixe a planilha de novo."
            )
        return cls(maximum, found[2] or mark)

    def write(self, score: float, out_of: float) -> str:
        places = 2 if round(self.maximum, 2) == self.maximum else 5
        return f"{scaled(score, out_of, self.maximum, places):.{places}f}".replace(".", self.mark)


@dataclass(frozen=True)
class Download:
    """A grade sheet from an LMS, with every cell as it came."""

    path: Path
    header: list[str]
    rows: list[list[str]]
    delimiter: str

    def column(self, names: Collection[str]) -> int | None:
        found = _headed(self.header, names)
        if len(found) > 1:
            raise AuroraError(
                f"{self.path} tem mais de uma coluna “{tidy(self.header[found[0]])}”. "
                "Baixe a planilha de novo e use-a como veio."
            )
        return found[0] if found else None

    def cells(self, names: Collection[str]) -> list[str]:
        """Return a column's text, row by row. A column that isn't there is blank."""
        at = self.column(names)
        return ["" if at is None else tidy(row[at]) for row in self.rows]


def read_download(path: Path, *columns: Collection[str]) -> Download | None:
    """Find the header that has each of the columns, under any of its names."""
    for sheet in read_sheets(path):
        for start, header in enumerate(sheet.rows[:30]):
            if not all(_headed(header, names) for names in columns):
                continue
            width = max(n for n, heading in enumerate(header, 1) if heading.strip())
            rows = []
            for number, row in enumerate(sheet.rows[start + 1 :], start + 2):
                if any(map(str.strip, row[len(header) :])):
                    raise AuroraError(
                        f"A linha {number} de {path} tem mais colunas que o cabeçalho. "
                        "Baixe a planilha de novo e use-a como veio."
                    )
                if any(map(str.strip, row)) and row != header:
                    rows.append((row + [""] * width)[:width])
            return Download(path, list(map(tidy, header[:width])), rows, sheet.delimiter)
    return None


def left_out(standings: Sequence[Standing], why: str) -> list[str]:
    return [f"Ficaram de fora, porque {why}: {names(standings)}."] if standings else []


def capped(standings: Collection[Standing], maximum: float) -> list[str]:
    above = [standing for standing in standings if standing.score > maximum]
    return [f"Passavam da nota máxima e foram limitadas a ela: {names(above)}."] if above else []


def flagged(standings: Collection[Standing]) -> list[str]:
    if not (found := [standing for standing in standings if standing.problems]):
        return []
    more = f" e mais {len(found) - 5}" if found[5:] else ""
    return [f"Antes de enviar, veja no relatório o que houve com: {names(found[:5])}{more}."]


def names(standings: Sequence[Standing]) -> str:
    return "; ".join(dict.fromkeys(f"{s.student.name} ({s.student.id})" for s in standings))


def feedback_zip(request: Request, pages: Mapping[str, Standing]) -> bytes:
    buffer = io.BytesIO()
    with ZipFile(buffer, "w", ZIP_DEFLATED) as archive:
        for name, standing in pages.items():
            if standing.recorded:
                page = feedback_path(request.settings, request.results.assignment.name, standing)
                archive.writestr(name, page.read_bytes())
    return buffer.getvalue()


def _headed(header: Sequence[str], names: Collection[str]) -> list[int]:
    wanted = {fold(name) for name in names}
    return [n for n, heading in enumerate(header) if fold(heading) in wanted]
