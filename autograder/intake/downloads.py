"""A grade sheet as an LMS gives it, and what Moodle's says of each row."""

import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from pathlib import Path

from aurora.errors import AuroraError
from aurora.folding import fold
from autograder.facts.names import tidy
from autograder.facts.rosters import by_rank
from autograder.facts.worksheets import Seat, Status
from autograder.intake.roster import given_name_first
from autograder.intake.sheets import read_sheets
from autograder.intake.times import spelled_seconds

IDENTIFIER = ("Identificador", "Identifier")
NAME = ("Nome completo", "Full name", "Nombre completo")
GROUP = ("Grupo", "Group")
STATUS = ("Status", "Estado", "Situação")
OTHER_IDS = (
    ("Número de identificação", "ID number"),
    ("Identificação de usuário", "Nome de usuário", "Username"),
    ("Endereço de email", "Endereço de e-mail", "Email address"),
)
HOW_TO_GET = "Na tarefa do Moodle, baixe a planilha de avaliação off-line e use-a como veio."

_MODIFIED = ("Última modificação (envio)", "Last modified (submission)")
_UNITS = {"a": 365 * 86_400, "y": 365 * 86_400, "d": 86_400, "h": 3_600, "m": 60, "s": 1}
_SPAN = r"(\d{1,5}) (ano|year|dia|day|hora|hour|min|seg|sec)\w* "
_LATE = re.compile(rf"(?:{_SPAN})+(?:late|atrasad|de atraso|de retraso|tarde|despues)")
_STATUSES = {
    Status.DRAFT: r"rascunho|draft|borrador",
    Status.NOTHING: r"nenhum|no submission|no attempt|sin entrega|nao ha env|sem env",
    Status.SUBMITTED: r".",
}


@dataclass(frozen=True)
class Download:
    """A grade sheet, with every cell as it came."""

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


def read_worksheet(path: Path) -> Download:
    """Read Moodle's offline grading worksheet."""
    if (sheet := read_download(path, IDENTIFIER)) is None:
        raise AuroraError(f"Não achei a coluna “Identificador” em {path}. {HOW_TO_GET}")
    if not sheet.rows:
        raise AuroraError(f"{path} não tem ninguém abaixo do cabeçalho. {HOW_TO_GET}")
    return sheet


def is_worksheet(path: Path) -> bool:
    """Tell Moodle's worksheet from a class list, whose ids may have the same heading."""
    sheet = read_download(path, IDENTIFIER)
    return sheet is not None and any(
        fold(id).startswith("participant") for id in sheet.cells(IDENTIFIER)
    )


def seats(sheet: Download) -> tuple[Seat, ...]:
    columns = map(sheet.cells, (IDENTIFIER, NAME, GROUP, STATUS, _MODIFIED, *OTHER_IDS))
    return tuple(
        Seat(
            re.sub(r"\A\D*", "", fold(id)),
            given_name_first(name),
            by_rank(filter(None, ids)),
            group,
            _status(status),
            seconds_late(status),
            spelled_seconds(modified),
        )
        for id, name, group, status, modified, *ids in zip(*columns, strict=True)
    )


def seconds_late(status: str) -> int:
    """Read "Enviado para avaliação - 1 dia 3 horas atrasado"."""
    spans = re.findall(_SPAN, late[0]) if (late := _LATE.search(fold(status))) else []
    return sum(int(amount) * _UNITS[unit[0]] for amount, unit in spans)


def _status(text: str) -> Status:
    fitting = (status for status, opening in _STATUSES.items() if re.match(opening, fold(text)))
    return next(fitting, Status.UNSAID)


def _headed(header: Sequence[str], names: Collection[str]) -> list[int]:
    wanted = {fold(name) for name in names}
    return [n for n, heading in enumerate(header) if fold(heading) in wanted]
