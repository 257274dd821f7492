"""What intake hands on: who a student is, and what they answered."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum

from aurora.notebook.cells import Value


class Origin(StrEnum):
    """What tells us whose work this is."""

    FOLDER = "folder"
    MOODLE = "moodle"
    CANVAS = "canvas"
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
