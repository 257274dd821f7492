"""The facts of a term, as the gradebook has them: attempts, the roster and the teacher's word."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

from sqlalchemy import Connection, select

from autograder.grading.gradebook import marks
from autograder.grading.gradebook.identity import with_keys
from autograder.grading.gradebook.records import Graded, Record, Records, graded_assignments
from autograder.grading.intake import Attempt, Origin
from autograder.grading.intake import roster as rosters
from autograder.grading.intake.submission import Sender
from autograder.grading.people import Decisions, Person, identify
from autograder.nbgrader_adapter import tables as t


@dataclass(frozen=True)
class Term:
    """`graded` and `records` go by assignment. `enrolled` has all of nbgrader's student ids."""

    attempts: Mapping[str, Attempt]
    roster: Sequence[rosters.Person]
    decisions: Decisions
    people: Sequence[Person]
    graded: Mapping[str, Graded]
    records: Mapping[str, Mapping[str, Record]]
    enrolled: frozenset[str]
    withdrawn: frozenset[str]  # attempts of students whom the teacher removed through nbgrader
    renamed: Mapping[str, str] = field(default_factory=dict)  # nameless attempts, to their heirs

    @classmethod
    def read(cls, connection: Connection) -> "Term":
        course = Records(connection)
        attempts: dict[str, Attempt] = {}
        graded, records, withdrawn = {}, {}, set[str]()
        for name in graded_assignments(connection):
            stored, present = Records(connection, name), marks.submissions(connection, name)
            attempts |= stored.attempts()
            graded[name], records[name] = stored.graded(), stored.records()
            for key in records[name].keys() - present.keys():
                withdrawn.update(records[name].pop(key).attempts)
        return cls(
            {id: attempt for id, attempt in attempts.items() if id not in withdrawn},
            course.roster(),
            course.decisions(),
            course.people(),
            {name: found for name, found in graded.items() if found},
            records,
            frozenset(connection.scalars(select(t.student.c.id))),
            frozenset(withdrawn),
        )

    def adding(self, arrivals: Sequence[Attempt], roster: Sequence[rosters.Person] = ()) -> "Term":
        """Add attempts and a roster. An attempt that is already here is only seen again."""
        attempts = dict(self.attempts)
        known = {attempt.content: id for id, attempt in attempts.items()}
        bare: dict[object, list[str]] = defaultdict(list)  # format 1 kept nothing but the answers
        for id, attempt in attempts.items():
            bare[_source(attempt)] += [] if attempt.content else [id]
        new = []
        for arrival in arrivals:
            same = (id for id in bare[_source(arrival)] if attempts[id].answers == arrival.answers)
            if seen := known.get(arrival.content) or next(same, None):
                attempts[seen] = _again(attempts[seen], arrival)
                bare[_source(arrival)] = [id for id in bare[_source(arrival)] if id != seen]
            else:
                attempts[arrival.id] = arrival
                new.append(arrival)
            known[arrival.content] = seen or arrival.id
        renamed = _renamed(attempts, new, arrivals)
        return replace(
            self,
            attempts={id: attempt for id, attempt in attempts.items() if id not in renamed},
            renamed=renamed,
            roster=rosters.merged(self.roster, roster) if roster else self.roster,
        )

    def identified(self) -> "Term":
        """Work out the people anew. Each keeps the key that their attempts were under."""
        held = {
            id: key
            for records in self.records.values()
            for key, record in records.items()
            for id in record.attempts
        }
        held = {id: person.key for person in self.people for id in person.attempts} | held
        people = identify(self.attempts.values(), self.roster, self.decisions)
        return replace(self, people=with_keys(people, held, self.enrolled))


def _source(attempt: Attempt) -> tuple[str, Origin, str]:
    sender: Sender = attempt.sender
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
        twins=tuple(sorted({*known.twins, *arrival.twins})),
        classroom=max(known.classroom, arrival.classroom),
        source=earliest.source,
        path=earliest.path,
        first=earliest.first,
        last=max(known.last, arrival.last),
    )


def _renamed(
    attempts: Mapping[str, Attempt], new: Sequence[Attempt], arrivals: Sequence[Attempt]
) -> dict[str, str]:
    """Find the nameless files that have since been put in a named folder, in the same place."""
    here = {arrival.content for arrival in arrivals}
    return {
        id: heirs[0]
        for id, attempt in attempts.items()
        if attempt.origin is Origin.UNKNOWN and attempt.content not in here
        if (heirs := [arrival.id for arrival in new if _holds(arrival, attempt)])
    }


def _holds(arrival: Attempt, nameless: Attempt) -> bool:
    same = all(arrival.answers.get(name) == value for name, value in nameless.answers.items())
    place = (arrival.path, arrival.assignment) == (nameless.path, nameless.assignment)
    return same and place and bool(nameless.answers) and arrival.origin is Origin.FOLDER
