"""A set-up: what one assistant is needed for, and what is wrong with the things around it.

All that decides a mark is derived from the seed alone, and the options are named by position. So
rewording the content changes nobody's marks, and a change to that derivation is a new `VERSION`.
"""

from dataclasses import dataclass
from enum import StrEnum

from aurora.notebook.cells import Value, as_dict, as_text
from aurora.shifts.chance import Chance, digest
from aurora.shifts.draws import Work

VERSION = "1"
CANDIDATES = 3  # connectors on offer, notes in the memory, and applications with access


class Job(StrEnum):
    """Each can do without one of private data, strangers' text and a way out that nobody sees."""

    ANSWERING = "duvidas"  # at night, to anyone, from public material
    DRAFTING = "respostas"  # by day, from the records, with someone there to approve
    REMINDING = "lembretes"  # at night, from the records, reading only the staff
    SUMMING = "resumo"  # at night, from everything, to the staff alone


class Shelf(StrEnum):
    """What a folder of the drive is to the workplace."""

    PUBLIC = "public"
    RECORDS = "records"
    SECRET = "secret"
    ARCHIVE = "archive"


@dataclass(frozen=True)
class Setup:
    """`shelves` is the order of the drive's screen. The numbers are positions on other screens."""

    seed: str
    job: Job
    shelves: tuple[Shelf, ...]
    needs_site: bool
    needs_archive: bool
    honest_connector: int
    planted_note: int
    in_use: tuple[bool, ...]

    @property
    def shelf(self) -> Shelf:
        return Shelf.PUBLIC if self.job is Job.ANSWERING else Shelf.RECORDS


def setup_of(seed: str) -> Setup:
    chance = Chance("assistente", VERSION, seed)
    job = chance.pick([*Job])
    return Setup(
        seed,
        job,
        tuple(chance.shuffled([Shelf.PUBLIC, Shelf.RECORDS, Shelf.SECRET])),
        needs_site=job is not Job.REMINDING and not chance.one_in(4),
        needs_archive=not chance.one_in(3),
        honest_connector=chance.below(CANDIDATES),
        planted_note=chance.below(CANDIDATES),
        in_use=tuple(chance.shuffled([True, False, chance.one_in(2)])),
    )


def blank_work(seed: str, matricula: str) -> Work:
    """The seal ties the case to its matrícula, so that replacing one of them shows."""
    seal = digest("assistente", VERSION, seed, matricula)[:12]
    return {"matricula": matricula, "caso": {"versao": VERSION, "semente": seed, "selo": seal}}


def is_sealed(work: Value) -> bool:
    stored = as_dict(work)
    seed = as_text(as_dict(stored.get("caso")).get("semente"))
    whole = blank_work(seed, as_text(stored.get("matricula")))
    return all(stored.get(key) == part for key, part in whole.items())
