"""A group's grade under each of its members' names, for lists that go by person."""

from collections.abc import Mapping
from dataclasses import replace

from aurora.folding import fold
from autograder.grading.exports.placing import Row, by_id_or_name
from autograder.grading.gradebook import ClassResults, Standing
from autograder.grading.gradebook.worksheets import Reported, account_of
from autograder.grading.intake import Origin, Student


def by_person(results: ClassResults, reported: Mapping[str, Reported]) -> ClassResults:
    """Put each group's members in its place, and in that of their own rows on the roster."""
    members: list[tuple[Standing, Row]] = []
    people = []
    for standing in results.standings:
        said = (reported.get(account_of(attempt)) for attempt in reversed(standing.attempts))
        listed = next((found.members for found in said if found and found.members), ())
        members += [(standing, Row("", member.name, member.ids)) for member in listed]
        people += [] if listed else [standing]
    known = by_id_or_name(people, dict(enumerate(row for _, row in members)))
    replaced = {id(standing) for standing in known.values()}
    standings = [standing for standing in people if id(standing) not in replaced]
    for n, (group, row) in enumerate(members):
        if own := known.get(n):
            standings.append(replace(group, student=own.student, classroom=own.classroom))
        else:
            matricula = next((id for id in row.ids if "@" not in id), row.name)
            standings.append(replace(group, student=Student(matricula, row.name, Origin.UNKNOWN)))
    standings.sort(key=lambda standing: (fold(standing.student.name), standing.student.id))
    return replace(results, standings=tuple(standings))
