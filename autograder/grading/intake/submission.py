"""What intake hands on: who a student is, and what they answered."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import UTC, datetime
from enum import StrEnum

from aurora.notebook.cells import Value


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
    """`lms_id` and `lms_name` are spelled as in the LMS's file names."""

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


@dataclass(frozen=True)
class Submission:
    """`faults` tell why an exercise has no answer; `problems` need the teacher, `remarks` don't."""

    student: Student
    answers: Mapping[str, Value]
    faults: Mapping[str, str] = field(default_factory=dict)
    problems: tuple[str, ...] = ()
    remarks: tuple[str, ...] = ()
    receipt: Receipt = field(default_factory=Receipt)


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


@dataclass(frozen=True)
class Attempt:
    """One hand-in for one assignment. `answers` has no blanks.

    `faults` tell why an exercise has no answer, and `doubts` what is odd about one that has.
    `unread` names the files that gave nothing, and `problems` whatever else needs the teacher.
    `used` is filled in when results are read: the exercises whose answer comes from here.
    """

    sender: Sender
    answers: Mapping[str, Value]
    id: str = ""
    source: str = ""
    seconds: float = 0
    late: bool = False
    faults: Mapping[str, str] = field(default_factory=dict)
    doubts: Mapping[str, str] = field(default_factory=dict)
    unread: tuple[str, ...] = ()
    problems: tuple[str, ...] = ()
    receipt: Receipt = field(default_factory=Receipt)
    used: tuple[str, ...] = ()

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
