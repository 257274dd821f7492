"""Something noticed about a hand-in or a person. It is a code: only pages put it into words."""

from dataclasses import dataclass
from enum import StrEnum, auto


class Code(StrEnum):
    # In one attempt's files. The gradebook stores these by name.
    CELL_DELETED = auto()
    CELL_DAMAGED = auto()
    CELL_EDITED = auto()
    LOST_ACCENTS = auto()
    TWO_ANSWERS = auto()
    TWO_FILES = auto()
    BROKEN_COPY = auto()
    WORK_UNREAD = auto()
    FILE_UNREAD = auto()
    NO_ANSWERS = auto()
    MORE_FILES = auto()
    SEVERAL_PEOPLE = auto()
    BAD_TIMESTAMP = auto()
    SOURCE_EDITION = auto()
    STUDY_EDITION = auto()
    SOLVED = auto()
    OTHER_TASK = auto()
    CUT_IN_REPORT = auto()
    # About who someone is.
    SAME_NAME = auto()
    SAME_NAME_AND_ID = auto()
    SAME_ID = auto()
    SAME_ACCOUNT = auto()
    NOT_LISTED = auto()
    NO_ID = auto()
    NAMELESS = auto()
    MISTYPED = auto()
    UNRELATED_ID = auto()
    MAYBE_UNLISTED = auto()
    MAYBE_MISPLACED = auto()
    SEVERAL_IDS = auto()
    JOINED_BY_NAME = auto()
    # About one person's work in one task.
    ABSENT = auto()
    NOT_DUE = auto()
    EXEMPT = auto()
    GIVEN_GRADE = auto()
    NOTHING_READ = auto()
    ALL_BLANK = auto()
    NOTEBOOK_MISSING = auto()
    NOT_IN_HAND_IN = auto()
    OLDER_COUNTS = auto()
    ANOTHERS_NAME = auto()
    LOOSE_FILE = auto()
    ONLY_THE_NAME = auto()
    MAY_BE_THEIRS = auto()
    MAYBE_MASKED = auto()
    UNKNOWN_ORDER = auto()
    BETTER_ASIDE = auto()
    STRAY = auto()
    DOUBTFUL = auto()
    UNMARKED = auto()
    COPY = auto()
    REFERENCE_COPY = auto()
    CLASSMATES_CASES = auto()
    OTHER_CASES = auto()
    MISTYPED_CASES = auto()
    CASES_OF = auto()
    PUBLIC_CASES = auto()
    FOREIGN_CASES = auto()
    TASKS_CASES = auto()
    UNDEALT_CASES = auto()
    AFTER_FEEDBACK = auto()
    ANSWER_CHANGED = auto()
    WORK_CHANGED = auto()
    REWORDED = auto()
    ADDED_LATER = auto()
    DRAFT = auto()
    CANVAS_LATE = auto()
    LATENESS_UNKNOWN = auto()
    MAYBE_LATE = auto()
    TWO_DEADLINES = auto()
    IN_GROUP = auto()
    MAYBE_IN_GROUP = auto()
    GROUP_AND_OWN = auto()
    CLASS_MISSING = auto()
    NOT_IN_REPORT = auto()
    EARLY_REPORT = auto()
    SENT_UNSEEN = auto()
    RESENT_UNSEEN = auto()
    TASK_RENAMED = auto()
    BEFORE_TASKS = auto()
    CAPPED = auto()
    FROM_NBGRADER = auto()


@dataclass(frozen=True)
class Note:
    """`detail` completes the sentence. `said` is the whole of one that an earlier release kept."""

    code: Code
    exercise: str = ""
    file: str = ""
    detail: str = ""
    said: str = ""
