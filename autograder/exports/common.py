"""What the exports share: the request, what comes out, and who is left waiting."""

import io
import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from aurora.errors import AuroraError
from aurora.folding import fold
from autograder.facts.names import tidy
from autograder.marking.standing import Kind, Standing
from autograder.marking.term import Results, Term
from autograder.people.keys import safe_key
from autograder.people.person import Person
from autograder.reports.wording import kind_name
from autograder.rules.policy import scaled

MAX_NAMED = 40


@dataclass(frozen=True)
class Request:
    term: Term
    results: Results
    worksheet: Path | None = None
    column: str | None = None
    key: bool = False


@dataclass(frozen=True)
class Export:
    """Files by name, the main one first, and what the teacher should know about them.

    `covered` are the rows that the files are about, held or not, and `revealed` those whose
    feedback they hold. `scope` names the rows of the teacher's sheet that was filled.
    """

    files: dict[str, str | bytes]
    notices: list[str] = field(default_factory=list)
    covered: Sequence[Standing] = ()
    revealed: Sequence[Standing] = ()
    scope: tuple[str, ...] = ()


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


def waiting(held: Iterable[tuple[Person, Sequence[Kind]]]) -> list[str]:
    """Name who was left out until the teacher decides, and why."""
    lines = [
        f"{names([person])}: {', '.join(f'{kind_name(k).lower()} ({k})' for k in kinds)}"
        for person, kinds in held
        if kinds
    ]
    more = [f"e mais {len(lines) - MAX_NAMED}"] if lines[MAX_NAMED:] else []
    listing = "".join(f"\n  • {line}" for line in [*lines[:MAX_NAMED], *more])
    return [f"Notas retidas, que ficaram de fora até você decidir:{listing}"] if lines else []


def about(covered: Sequence[Standing]) -> list[str]:
    """Say who waits, and whose extra credit didn't fit."""
    above = [s.person for s in covered if s.grade is not None and s.score > s.task.maximum]
    capped = [f"Passavam da nota máxima e foram limitadas a ela: {names(above)}."] * bool(above)
    return waiting({s.person: s.held for s in covered}.items()) + capped


def left_out(people: Sequence[Person], why: str) -> list[str]:
    return [f"Ficaram de fora, porque {why}: {names(people)}."] if people else []


def names(people: Sequence[Person]) -> str:
    shown = [*dict.fromkeys(p.name if p.name == p.id else p.name_and_id for p in people)]
    return "; ".join(shown[:MAX_NAMED]) + (
        f" e mais {len(shown) - MAX_NAMED}" * bool(shown[MAX_NAMED:])
    )


def page_name(person: Person) -> str:
    return f"{person.key or safe_key(person.id)}.html"


def zipped(pages: Mapping[str, str]) -> bytes:
    """The same pages give the same bytes."""
    with ZipFile(buffer := io.BytesIO(), "w") as archive:
        for name, page in pages.items():
            (entry := ZipInfo(name)).external_attr = 0o644 << 16
            archive.writestr(entry, page, ZIP_DEFLATED)
    return buffer.getvalue()
