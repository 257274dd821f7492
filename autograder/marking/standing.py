"""Where one person stands in one task: what marking gives, and all that pages may show."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum, auto

from aurora.catalog import Exercise
from aurora.notebook.cells import Value
from autograder.course import Question
from autograder.facts.attempts import Attempt
from autograder.facts.decisions import Who
from autograder.facts.notes import Note
from autograder.people.person import Person
from autograder.rules.tasks import Task
from autograder.scoring import Result


class Kind(StrEnum):
    """Why a grade is held, in the order of the `held` column."""

    REVIEW = auto()
    COPY = auto()
    OWNER = auto()
    KEY = auto()
    ALTERED = auto()
    ORDER = auto()
    CHANGED = auto()
    DRAFT = auto()
    LATE = auto()
    GROUP = auto()
    MISSING = auto()


class State(StrEnum):
    HANDED_IN = auto()
    GIVEN = auto()  # the teacher gave one grade for the whole task
    ABSENT = auto()
    NOT_DUE = auto()  # nothing yet, and it isn't a zero: in time, or a make-up
    EXEMPT = auto()


@dataclass(frozen=True)
class Hold:
    """A doubt about a grade. `about` has a digest of each note with the work that it is on.

    A hold on one answer names its `exercise`. `rival` is an attempt that might count instead.
    """

    kind: Kind
    notes: tuple[Note, ...]
    who: Who
    about: tuple[str, ...]
    exercise: str = ""
    rival: Attempt | None = None


@dataclass(frozen=True, slots=True)
class Entry:
    """One person's exercise. `result` is `machine` with the teacher's verdicts in place.

    `digest` names the answer and `attempt` is the id of the one that brought it. `old_mark` and
    `old_comment` were made on another answer of theirs.
    """

    exercise: Exercise
    question: Question
    answer: Value
    digest: str
    attempt: str
    machine: Result
    result: Result
    automatic: float
    score: float
    manual: float | None = None
    bonus: float | None = None
    comment: str = ""
    old_mark: float | None = None
    old_comment: str = ""


@dataclass(frozen=True)
class Lateness:
    """`penalties` are points lost, by notebook. `unknown` has the attempts that may owe more."""

    due: float = 0
    seconds: float = 0
    penalties: Mapping[str, float] = field(default_factory=dict)
    unknown: tuple[Attempt, ...] = ()


@dataclass(frozen=True)
class Standing:
    """`points` and `provisional`, on the course's scale, are the result if no hold changes it.

    `problems` need the teacher's eye and `remarks` only explain; `faults` tell why an exercise has
    no answer. A group's row has `members`, and each of them has the group in `via`.
    """

    task: Task
    person: Person
    state: State
    points: float = 0
    provisional: float = 0
    attempts: tuple[Attempt, ...] = ()
    entries: tuple[Entry, ...] = ()
    holds: tuple[Hold, ...] = ()
    problems: tuple[Note, ...] = ()
    remarks: tuple[Note, ...] = ()
    faults: Mapping[str, tuple[Note, ...]] = field(default_factory=dict)
    lateness: Lateness = field(default_factory=Lateness)
    members: tuple[Person, ...] = ()
    via: Person | None = None

    @property
    def grade(self) -> float | None:
        """The grade that may leave. There is none while it is held, excused or yet to come."""
        waiting = self.holds or self.state in (State.NOT_DUE, State.EXEMPT)
        return None if waiting else self.provisional

    @property
    def score(self) -> float:
        return round(self.points, 2)

    @property
    def penalty(self) -> float:
        return round(sum(self.lateness.penalties.values()), 2)

    @property
    def held(self) -> list[Kind]:
        kinds = {hold.kind for hold in self.holds}
        return [kind for kind in Kind if kind in kinds]

    @property
    def pending(self) -> set[str]:
        """Name the exercises whose answer waits for the teacher to read it."""
        reading = (Kind.REVIEW, Kind.CHANGED)
        return {hold.exercise for hold in self.holds if hold.exercise and hold.kind in reading}

    @property
    def key(self) -> str:
        """The id in nbgrader's gradebook, for someone who handed in under their own name."""
        return self.person.key if self.entries and not self.via else ""

    @property
    def has_work(self) -> bool:
        return self.state in (State.HANDED_IN, State.GIVEN)

    def exercise(self, name: str) -> Entry | None:
        return next((entry for entry in self.entries if entry.question.exercise == name), None)

    def used(self, attempt: Attempt) -> list[Entry]:
        """List the answers that count and came from an attempt."""
        return [e for e in self.entries if e.attempt == attempt.id and e.answer is not None]
