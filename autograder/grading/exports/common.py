"""What the exports share: finding columns and students in a teacher's own download."""

import io
import re
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

from aurora.errors import AuroraError
from aurora.folding import fold
from autograder.grading.gradebook import ClassResults, Settings, Standing
from autograder.grading.intake import Origin
from autograder.grading.intake.roster import Person, match
from autograder.grading.reports.feedback import feedback_path


@dataclass(frozen=True)
class Request:
    settings: Settings
    results: ClassResults
    worksheet: Path | None = None
    column: str | None = None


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
    def read(cls, text: str, path: Path | None, mark: str = ".") -> "Scale":
        if not (
            found := re.fullmatch(r"(\d{1,3}(?:[., ]\d{3})+|\d+)(?:([.,])(\d+))?", text.strip())
        ):
            raise AuroraError(
                f"Em {path}, a nota máxima é “{text}”. "
                "A atividade precisa valer pontos, e não conceitos."
            )
        return cls(float(f"{re.sub('[., ]', '', found[1])}.{found[3] or 0}"), found[2] or mark)

    def write(self, score: float, out_of: float) -> str:
        return f"{score / (out_of or 1) * self.maximum:.2f}".replace(".", self.mark)


def find_column(header: Sequence[str], names: Collection[str]) -> int | None:
    wanted = {fold(name) for name in names}
    return next((n for n, heading in enumerate(header) if fold(heading) in wanted), None)


def padded(rows: Sequence[list[str]], width: int) -> list[list[str]]:
    """Drop the empty rows, and restore the empty cells that spreadsheets leave off the others."""
    stripped = ([cell.strip() for cell in row] for row in rows)
    return [(row + [""] * width)[:width] for row in stripped if any(row)]


def find_students(
    request: Request, origin: Origin, listed: Sequence[tuple[str, Person]]
) -> tuple[dict[int, Standing], list[str]]:
    """Pair rows with students: by the LMS's id, or for work from elsewhere as a roster does."""
    graded = request.results.graded
    accounts = {s.student.lms_id: s for s in graded if s.student.origin is origin}
    found = {n: accounts[id] for n, (id, _) in enumerate(listed) if id in accounts}
    outsiders = [standing for standing in graded if standing.student.origin is not origin]
    pairs = match([person for _, person in listed], [s.student for s in outsiders])
    found = {row: outsiders[n] for n, row in pairs.items()} | found
    if not found:
        raise AuroraError(
            f"Ninguém de {request.worksheet} está entre as entregas de "
            f"{request.results.assignment.name}. Confira se a planilha é desta turma e atividade."
        )
    placed = {standing.key for standing in found.values()}
    notices = left_out([s for s in graded if s.key not in placed], "não têm linha na planilha")
    if len(found) < len(listed):
        notices.append(f"Linhas sem entrega, que ficaram como estavam: {len(listed) - len(found)}.")
    return found, notices


def left_out(standings: Sequence[Standing], why: str) -> list[str]:
    names = "; ".join(f"{s.student.name} ({s.student.id})" for s in standings)
    return [f"Ficaram de fora, porque {why}: {names}."] if standings else []


def feedback_zip(request: Request, names: Mapping[str, Standing]) -> bytes:
    buffer = io.BytesIO()
    with ZipFile(buffer, "w", ZIP_DEFLATED) as archive:
        for name, standing in names.items():
            if standing.recorded:
                page = feedback_path(request.settings, request.results.assignment.name, standing)
                archive.writestr(name, page.read_bytes())
    return buffer.getvalue()
