"""What the teacher decided. Each act names the work that they saw, so it spreads to no other.

People are worked out anew from the facts, so an act can't name one. Its `who` has attempts' ids
and the handles of senders and roster rows, and it is about whoever has the first that exists.
"""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass, field
from enum import StrEnum, auto

Who = tuple[str, ...]


class Source(StrEnum):
    TEACHER = auto()
    SAMPLE = auto()  # the teacher again, on a sure verdict drawn at random
    SETTLED = auto()  # predicted from the teacher's other verdicts, at the teacher's request


@dataclass(frozen=True, order=True)
class Subject:
    """One criterion on one text, which goes by its digest."""

    exercise: str
    criterion: str
    text: str


@dataclass(frozen=True)
class Verdict:
    """A yes or no on a text, for all who wrote it. None takes an earlier one back.

    `automatic` is what the grader said, and `wording` what the criterion asked, at the time.
    """

    assignment: str
    subject: Subject
    met: bool | None
    source: Source = Source.TEACHER
    automatic: bool = False
    wording: str = ""


@dataclass(frozen=True)
class TypedMark:
    """Points for one answer, given by its digest. None leaves the automatic score."""

    task: str
    who: Who
    exercise: str
    answer: str
    points: float | None
    out_of: float
    bonus: float | None = None


@dataclass(frozen=True)
class Comment:
    task: str
    who: Who
    exercise: str
    answer: str
    text: str


@dataclass(frozen=True)
class Acceptance:
    """Lets the automatic result stand. `about` has a digest of each doubt and its work."""

    task: str
    who: Who
    kind: str
    about: tuple[str, ...]
    exercise: str = ""


@dataclass(frozen=True)
class Preference:
    """Says that the attempt in `who` is its sender's own, and counts before those in `over`."""

    who: Who
    over: tuple[str, ...] = ()


@dataclass(frozen=True)
class Extension:
    task: str
    who: Who
    due: float


@dataclass(frozen=True)
class Exemption:
    task: str
    who: Who


@dataclass(frozen=True)
class GivenGrade:
    """One grade for a whole task, as for work on paper. `seen` are the attempts it then had."""

    task: str
    who: Who
    grade: float
    scale: float
    seen: tuple[str, ...] = ()


@dataclass(frozen=True)
class Grouping:
    """Names those for whom the work in `who` was handed in."""

    task: str
    who: Who
    members: tuple[Who, ...]


@dataclass(frozen=True)
class Identity:
    """Makes these handles one person, apart from others, with any name, id or classroom given."""

    who: Who
    details: dict[str, str] = field(default_factory=dict)
    keep: bool = True  # the details that they were given before


@dataclass(frozen=True)
class Removal:
    """Sets attempts, roster rows or files aside. With none, it brings back what was `whose`."""

    who: Who
    whose: str


@dataclass(frozen=True)
class Shortcut:
    """A comment that is saved for reuse, under a number that stays. No text frees the number."""

    exercise: str
    number: int
    text: str


@dataclass(frozen=True)
class Undo:
    serial: int


OnAnswer = TypedMark | Comment | Acceptance
OnTask = OnAnswer | Extension | Exemption | GivenGrade
OnPeople = Preference | Grouping | Identity | Removal
Act = Verdict | OnTask | OnPeople | Shortcut | Undo


@dataclass(frozen=True)
class Decision:
    """What one key press or one command did, which is undone as one."""

    serial: int
    time: float
    acts: tuple[Act, ...]
    reason: str = ""


def standing_decisions(log: Sequence[Decision]) -> list[Decision]:
    """List those that aren't undone, oldest first. Undoing an undo brings its decision back."""
    undone: set[int] = set()
    standing = []
    for decision in reversed(log):
        if decision.serial not in undone:
            undone.update(act.serial for act in decision.acts if isinstance(act, Undo))
            standing.append(decision)
    return standing[::-1]


def text_digest(text: str) -> str:
    """Name a text, whatever its spacing."""
    return hashlib.sha256(" ".join(text.split()).encode(errors="replace")).hexdigest()[:32]
