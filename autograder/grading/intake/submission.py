"""What intake hands on: each attempt at an assignment, with all that tells who sent it."""

import hashlib
import json
from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import UTC, datetime
from enum import StrEnum

from aurora.notebook.cells import Value

# When a copy was seen: its file's time, then that of the zip or folder that it came in.
Sighting = tuple[float, float]


class Origin(StrEnum):
    """What tells us whose work this is."""

    FOLDER = "folder"
    MOODLE = "moodle"
    CANVAS = "canvas"
    LMS = "lms"  # any other, which `Sender.lms` names
    NOTEBOOK = "notebook"
    UNKNOWN = "unknown"


@dataclass(frozen=True)
class Student:
    """A person in one assignment. `lms_id` and `lms_name` are as in the LMS's file names."""

    id: str
    name: str
    origin: Origin
    lms_id: str = ""
    lms_name: str = ""
    declared_id: str = ""


@dataclass(frozen=True)
class Receipt:
    """What nbgrader's exchange adds to a submission, and needs again to return feedback."""

    timestamp: str = ""
    secret: str = ""
    notebook: str = ""


@dataclass(frozen=True, order=True)
class Sender:
    """All that tells who sent something: an LMS's account or a folder, and what was typed."""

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
    """One hand-in for one assignment. `answers` has no blanks.

    `faults` tell why an exercise has no answer, and `doubts` what is odd about one that has.
    `unread` names the files that gave nothing, and `problems` whatever needs the teacher.
    `twins` are the other accounts of the same download that give this one's name or matrícula.
    """

    sender: Sender
    answers: Mapping[str, Value]
    assignment: str = ""
    id: str = ""
    content: str = ""  # a digest, by which the same hand-in is known when it comes again
    source: str = ""
    path: str = ""
    classroom: str = ""
    twins: tuple[str, ...] = ()
    notebooks: tuple[str, ...] = ()
    faults: Mapping[str, str] = field(default_factory=dict)
    doubts: Mapping[str, str] = field(default_factory=dict)
    unread: tuple[str, ...] = ()
    problems: tuple[str, ...] = ()
    remarks: tuple[str, ...] = ()
    receipt: Receipt = field(default_factory=Receipt)
    late: bool = False
    received: float = 0  # by the LMS or the exchange, if it says when
    created: float = 0  # by the student's start page
    first: Sighting = (0, 0)
    last: Sighting = (0, 0)
    seconds: float = 0  # the best of those times, once a person's attempts are put in order
    used: tuple[str, ...] = ()  # the exercises whose answer comes from here, once results are read

    @property
    def time(self) -> datetime | None:
        """When it was handed in, in this computer's time zone."""
        return datetime.fromtimestamp(self.seconds, UTC).astimezone() if self.seconds else None

    @property
    def origin(self) -> Origin:
        return self.sender.origin

    @property
    def lms_id(self) -> str:
        return self.sender.account if self.sender.lms else ""

    @property
    def lms_name(self) -> str:
        return self.sender.name

    @property
    def group(self) -> bool:
        return self.sender.group


def digest(*parts: object, length: int = 24) -> str:
    """Name plain data and dataclasses by their content."""
    written = json.dumps(parts, default=vars, sort_keys=True)
    return hashlib.sha256(written.encode()).hexdigest()[:length]
