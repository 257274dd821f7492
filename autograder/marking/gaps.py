"""Signs that work exists which the teacher hasn't brought, so that a zero would be wrong."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass

from autograder.facts.attempts import Attempt, Origin
from autograder.facts.names import agrees
from autograder.facts.worksheets import ZONES, Report, Seat, Status, Worksheet
from autograder.marking import seating
from autograder.people.clues import has_name
from autograder.people.person import Person


@dataclass(frozen=True)
class Heard:
    """The classes in which anyone has a grade for work, and those whose work was brought."""

    begun: Collection[str]
    brought: Collection[str]


def mostly_here(people: Iterable[Person], sizes: Mapping[str, int]) -> set[str]:
    """Name the classes that have over half of their people among these."""
    counts = Counter(person.cohort for person in set(people))
    return {cohort for cohort, count in counts.items() if 2 * count > sizes[cohort]}


def downloaded(sent: Sequence[tuple[Attempt, Person]], sizes: Mapping[str, int]) -> set[str]:
    """Name the classes that are half of a download, or of which over a third is in one.

    Someone who changed class came in their old class's download, and says nothing of the new one.
    """
    downloads: dict[object, set[Person]] = defaultdict(set)
    repeated = {attempt.last[1] for attempt, _ in sent if attempt.first != attempt.last}
    for attempt, person in sent:  # `path` is only where it was first seen
        time = attempt.last[1]
        downloads[time, "" if time in repeated else attempt.path].add(person)
    return {
        cohort
        for people in downloads.values()
        for cohort, count in Counter(person.cohort for person in people).items()
        if 2 * count >= len(people) or 3 * count > sizes[cohort]
    }


def last_reported(
    people: Sequence[Person], reports: Sequence[Report], contacts: Mapping[str, Sequence[str]]
) -> dict[str, float]:
    """Give, by their ids, when the newest report that lists each of these was downloaded."""
    found: dict[str, float] = {}
    for report in reports:
        for person in seating.by_id_or_name(
            people, dict(enumerate(report.seats)), contacts
        ).values():
            found[person.id] = max(found.get(person.id, 0), report.downloaded)
    return found


def said_to_have_sent(
    absent: Sequence[Person],
    sheets: Sequence[Worksheet],
    seated: Collection[Seat],
    contacts: Mapping[str, Sequence[str]],
) -> set[str]:
    """Give the ids of the absent whom Moodle shows as sent."""
    found = set()
    for sheet in sheets:
        vacant = {n: seat for n, seat in enumerate(sheet.seats) if seat not in seated}
        for n, person in seating.by_id_or_name(absent, vacant, contacts).items():
            found |= {person.id} if vacant[n].status is Status.SUBMITTED else set()
    return found


def is_newer(seat: Seat, attempts: Sequence[Attempt], now: float) -> bool:
    """Tell a row whose submission is later than every download of it, whatever the time zone."""
    downloaded = max(time for attempt in attempts for time in attempt.last)
    return seat.status is Status.SUBMITTED and downloaded + ZONES < seat.modified <= now


def under_a_teams_name(person: Person, attempts: Sequence[Attempt]) -> bool:
    """Canvas files a group's work under any name that it chose, with one member's number."""
    senders = (a.sender for a in attempts if a.sender.origin is Origin.CANVAS)
    return any(has_name(sender) and not agrees(sender, person.name) for sender in senders)
