"""Each attempt at a task, with all that tells who sent it."""

import hashlib
import json
from collections.abc import Hashable, Iterable
from dataclasses import dataclass, field
from enum import StrEnum
from typing import TypeVar

from aurora.notebook.cells import Value
from autograder.facts.notes import Code, Note

T = TypeVar("T", bound=Hashable)

# When a copy was seen: its file's time, then that of the zip or folder that it came in.
Sighting = tuple[float, float]


class Origin(StrEnum):
    """What tells us whose work this is."""

    FOLDER = "folder"
    MOODLE = "moodle"
    CANVAS = "canvas"
    SCORM = "scorm"  # Moodle's report on the package
    LMS = "lms"  # any other, which `Sender.lms` names
    NOTEBOOK = "notebook"
    UNKNOWN = "unknown"


@dataclass(frozen=True)
class Receipt:
    """What nbgrader's exchange adds to a submission, and needs again to return feedback."""

    timestamp: str = ""
    secret: str = ""
    notebook: str = ""


@dataclass(frozen=True, order=True)
class Sender:
    """All that tells who sent something: an LMS's account or a folder, and what was typed.

    These fields are part of an attempt's `content`, so a new one belongs in `Attempt`.
    """

    origin: Origin
    account: str = ""  # the LMS's id, the folder's name, or a label for nameless files
    name: str = ""  # as the LMS spells it
    typed_name: str = ""
    typed_id: str = ""
    lms: str = ""
    lasting: bool = False  # the account is the same in every assignment
    anonymous: bool = False
    group: bool = False
    within: str = ""  # the class's folder, for a folder inside one


@dataclass(frozen=True)
class Attempt:
    """One hand-in for one task. `answers` has no blanks.

    `twins` are the other accounts of the same download that give this one's name or matrícula.
    `files` names every download that had it, as `file_key` does.
    """

    sender: Sender
    answers: dict[str, Value]
    assignment: str = ""
    task: str = ""
    id: str = ""
    content: str = ""  # a digest, by which the same hand-in is known when it comes again
    source: str = ""
    path: str = ""
    classroom: str = ""
    twins: tuple[str, ...] = ()
    notebooks: tuple[str, ...] = ()
    notes: tuple[Note, ...] = ()
    receipt: Receipt = field(default_factory=Receipt)
    late: bool = False  # by Canvas's word
    whole: bool = False  # a one-file hand-in, which has a cell for every exercise
    login: bool = False  # the typed id is the LMS's login, and no matrícula
    named_id: str = ""  # the matrícula in the name of a file that can't be read
    received: float = 0  # by the LMS or the exchange, if it says when
    created: float = 0  # by the student's start page
    first: Sighting = (0, 0)
    last: Sighting = (0, 0)
    asked: tuple[str, ...] = ()  # the task's exercises when this was first read
    files: tuple[str, ...] = ()
    changed: dict[str, float] = field(default_factory=dict)  # by exercise, if the package says

    def noted(self, *codes: Code) -> list[Note]:
        return [note for note in self.notes if note.code in codes]


def file_key(path: str, time: float) -> str:
    """Name a download. Next week's may be saved in the same place."""
    return f"{time:.6f}|{path}"


def digest(*parts: object, length: int = 24) -> str:
    """Name plain data and dataclasses by their content."""
    return hashlib.sha256(_written(parts).encode()).hexdigest()[:length]


_written = json.JSONEncoder(default=vars, sort_keys=True).encode


def once(found: Iterable[T | None]) -> tuple[T, ...]:
    """Keep the first of each, and nothing empty."""
    return tuple(dict.fromkeys(filter(None, found)))
