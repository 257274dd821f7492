"""What one person handed in for one task, before any mark or decision."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from autograder.facts.attempts import Attempt
from autograder.facts.worksheets import Seat
from autograder.marking.choosing import Choice
from autograder.marking.setting import Examined
from autograder.people.person import Person
from autograder.rules.tasks import Task


@dataclass(frozen=True)
class Work:
    """One person's attempts at one task, in order, and the answers that count, examined.

    `seats` has the worksheets' rows that each attempt came through. `scores` are nbgrader's, for
    someone whose answers we lack.
    """

    task: Task
    person: Person
    attempts: tuple[Attempt, ...] = ()
    choice: Choice = field(default_factory=Choice)
    digests: Mapping[str, str] = field(default_factory=dict)
    examined: Mapping[str, Examined] = field(default_factory=dict)
    seats: Mapping[str, Sequence[Seat]] = field(default_factory=dict)
    members: tuple[Person, ...] = ()
    members_known: bool = False
    nbgrader_due: float = 0
    scores: Mapping[str, float] | None = None
    resent: bool = False  # by a worksheet's word, after the last download

    @property
    def is_groups(self) -> bool:
        return bool(self.members) or self.person.group
