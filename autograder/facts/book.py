"""All the facts of a term, and how a delivery adds to them."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

from autograder.facts.attempts import Attempt, Origin, once
from autograder.facts.decisions import Decision
from autograder.facts.notes import Code
from autograder.facts.releases import Release
from autograder.facts.rosters import Listing
from autograder.facts.worksheets import Report, Worksheet
from autograder.scoring import Result


@dataclass(frozen=True)
class Enrolment:
    """What nbgrader's own tables say of one student in one assignment, and we never set.

    `scores` are those of a student whom unconfigured nbgrader graded, whose answers we lack.
    With no key, `due` is the whole assignment's.
    """

    key: str
    task: str
    due: float = 0
    scores: Mapping[str, float] | None = None


@dataclass(frozen=True)
class Facts:
    """`keys` has the id in nbgrader's gradebook that each attempt was first filed under.

    `heirs` maps a nameless attempt to the same work, since put in a named folder. `runs` has what
    the code tests gave, by a digest of the test and the code.
    """

    attempts: Mapping[str, Attempt] = field(default_factory=dict)
    roster: tuple[Listing, ...] = ()
    worksheets: tuple[Worksheet, ...] = ()
    decisions: tuple[Decision, ...] = ()
    releases: tuple[Release, ...] = ()
    keys: Mapping[str, str] = field(default_factory=dict)
    runs: Mapping[str, Result] = field(default_factory=dict)
    heirs: Mapping[str, str] = field(default_factory=dict)
    enrolled: Mapping[str, str] = field(default_factory=dict)  # nbgrader's students, and names
    enrolments: tuple[Enrolment, ...] = ()
    reports: Mapping[str, Report] = field(default_factory=dict)

    def adding(self, arrivals: Sequence[Attempt]) -> "Facts":
        """Add attempts. One that is already here is only seen again."""
        attempts = dict(self.attempts)
        known = {(attempt.task, attempt.content): id for id, attempt in attempts.items()}
        bare: dict[object, list[str]] = defaultdict(list)  # format 1 kept nothing but the answers
        for id, attempt in attempts.items():
            bare[_source(attempt)] += [] if attempt.content else [id]
        new = []
        for arrival in arrivals:
            same = (id for id in bare[_source(arrival)] if attempts[id].answers == arrival.answers)
            if seen := known.get((arrival.task, arrival.content)) or next(same, None):
                attempts[seen] = _again(attempts[seen], arrival)
                bare[_source(arrival)] = [id for id in bare[_source(arrival)] if id != seen]
            else:
                attempts[arrival.id] = arrival
                new.append(arrival)
            known[arrival.task, arrival.content] = seen or arrival.id
        heirs = _heirs(attempts, new, arrivals)
        attempts = {id: attempt for id, attempt in attempts.items() if id not in heirs}
        return replace(self, attempts=attempts, heirs={**self.heirs, **heirs})


def _source(attempt: Attempt) -> tuple[str, Origin, str]:
    sender = attempt.sender
    return attempt.assignment, sender.origin, sender.account or sender.typed_id or sender.typed_name


def _again(known: Attempt, arrival: Attempt) -> Attempt:
    """Take a new reading of a known attempt, keeping what only the earlier one could tell."""
    if not known.content:
        return replace(arrival, id=known.id)
    earliest = min(
        known, arrival, key=lambda attempt: (attempt.first, attempt.source, attempt.path)
    )
    return replace(
        arrival,
        id=known.id,
        answers={**known.answers, **arrival.answers},
        notebooks=tuple(sorted({*known.notebooks, *arrival.notebooks})),
        notes=once([*arrival.notes, *known.noted(Code.SOLVED)]),
        twins=tuple(sorted({*known.twins, *arrival.twins})),
        classroom=max(known.classroom, arrival.classroom),
        source=earliest.source,
        path=earliest.path,
        first=earliest.first,
        last=max(known.last, arrival.last),
        asked=known.asked,
        files=tuple(sorted({*known.files, *arrival.files})) if known.files else (),
    )


def _heirs(
    attempts: Mapping[str, Attempt], new: Sequence[Attempt], arrivals: Sequence[Attempt]
) -> dict[str, str]:
    """Find the nameless files that have since been put in a named folder, in the same place."""
    here = {arrival.content for arrival in arrivals}
    return {
        id: heirs[0]
        for id, attempt in attempts.items()
        if attempt.sender.origin is Origin.UNKNOWN and attempt.content not in here
        if (heirs := [arrival.id for arrival in new if _holds(arrival, attempt)])
    }


def _holds(arrival: Attempt, nameless: Attempt) -> bool:
    same = all(arrival.answers.get(name) == value for name, value in nameless.answers.items())
    place = (arrival.path, arrival.task) == (nameless.path, nameless.task)
    return same and place and bool(nameless.answers) and arrival.sender.origin is Origin.FOLDER
