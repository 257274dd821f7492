"""Who sits on each row of an LMS's sheet. A row in doubt gets nobody."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass

from aurora.folding import same
from autograder.facts.attempts import Attempt, Origin
from autograder.facts.names import alike, id_key, id_keys, is_blind, words
from autograder.facts.worksheets import Seat
from autograder.people.person import Person

_IN_A_LOGIN = re.compile(r"\d{6,}")  # a matrícula, as in ra2026001@example.org

Senders = Iterable[tuple[Person, Sequence[Attempt]]]


@dataclass(frozen=True)
class Seated:
    """Someone, with what they handed in through the row's own account or group."""

    person: Person
    through: tuple[Attempt, ...] = ()


def by_account(
    seats: Sequence[Seat], origin: Origin, senders: Senders, elsewhere: Sequence[Seat] = ()
) -> dict[int, Seated]:
    """Seat work by the account that it came through, and a group's by the group's name.

    A group's number can be some participant's too. Another class, whose rows are `elsewhere`, may
    have a group of the same name.
    """
    groups, senders = {id_key(seat.group) for seat in seats if seat.group}, list(senders)
    listed = [person for person, _ in senders if person.listed]
    claims: dict[tuple[bool, str], dict[Person, list[Attempt]]] = defaultdict(dict)
    for person, attempts in senders:
        for attempt in (a for a in attempts if a.sender.origin is origin):
            sender = attempt.sender
            if (name := id_key(sender.name)) in groups:
                claims[True, name].setdefault(person, []).append(attempt)
            elif not (sender.group and origin is Origin.MOODLE):
                claims[False, sender.account].setdefault(person, []).append(attempt)
    teams = {
        name: _the_group(name, claims[True, name], seats, elsewhere, listed)
        for name in groups
        if claims[True, name]
    }
    seated = {}
    for n, seat in enumerate(seats):
        own = (Seated(p, tuple(sent)) for p, sent in claims[False, seat.account].items())
        fitting = teams.get(id_key(seat.group)) or [one for one in own if _is_of(one, seat)]
        if fitting[1:]:
            fitting = [one for one in fitting if id_keys(one.person.ids) & id_keys(seat.ids)]
        if len(fitting) == 1:
            seated[n] = fitting[0]
    return seated


def by_id_or_name(
    people: Sequence[Person], seats: Mapping[int, Seat], contacts: Mapping[str, Sequence[str]]
) -> dict[int, Person]:
    """Pair rows with people as a roster does, and only one with one.

    `contacts` has, by each person's id, those that worksheets have shown for them.
    """
    known = {p.id: (*p.ids, *contacts.get(p.id, ()), *_own_id(p)) for p in people}
    by_id = _one_with_one(seats, people, known, lambda _name, ids: id_keys(ids))
    taken = {person.id for person in by_id.values()}
    return by_id | _one_with_one(
        {n: seat for n, seat in seats.items() if n not in by_id},
        [person for person in people if person.id not in taken],
        known,
        lambda name, _ids: ["".join(words(name))],
    )


def _own_id(person: Person) -> list[str]:
    """A folder's name may be a matrícula. An LMS's own number is none."""
    return [person.id] * any(h.startswith(f"{Origin.FOLDER}|") for h in person.handles)


def _the_group(
    name: str,
    claims: Mapping[Person, Sequence[Attempt]],
    seats: Sequence[Seat],
    elsewhere: Sequence[Seat],
    listed: Sequence[Person],
) -> list[Seated]:
    def by_an_outsider(one: Seated) -> bool:
        signed = {attempt.sender.typed_name for attempt in one.through} - {""}
        known = (name for name in signed if any(alike(name, person.name) for person in listed))
        return any(not any(alike(name, seat.name) for seat in seats) for name in known)

    def signed_by(one: Seated, rows: Sequence[Seat]) -> bool:
        members = [seat.name for seat in rows if id_key(seat.group) == name]
        return any(alike(a.sender.typed_name, m) for a in one.through for m in members)

    found = [Seated(person, tuple(sent)) for person, sent in claims.items()]
    return [one for one in found if signed_by(one, seats)] or [
        one for one in found if not signed_by(one, elsewhere) and not by_an_outsider(one)
    ]


def _is_of(one: Seated, seat: Seat) -> bool:
    """Moodle's numbers repeat from one site to another, so the name has to agree as well."""
    sender = one.through[0].sender
    if sender.origin is not Origin.MOODLE or not seat.name:
        return True
    if sender.anonymous or is_blind(sender.name):
        return True
    return any(
        same(name, seat.name) or alike(name, seat.name) for name in (sender.name, one.person.name)
    )


def _one_with_one(
    seats: Mapping[int, Seat],
    people: Sequence[Person],
    known: Mapping[str, Sequence[str]],
    keys: Callable[[str, Sequence[str]], Iterable[str]],
) -> dict[int, Person]:
    listed: dict[str, set[int]] = defaultdict(set)
    for n, seat in seats.items():
        for key in filter(None, keys(seat.name, seat.ids)):
            listed[key].add(n)
    claims: dict[int, list[Person]] = defaultdict(list)
    for person in people if listed else ():
        ids = known[person.id]
        rows = {n for key in keys(person.name, ids) for n in listed[key]}
        if len(fitting := [n for n in rows if _may_be(person, ids, seats[n])]) == 1:
            claims[fitting[0]].append(person)
    return {n: claim[0] for n, claim in claims.items() if len(claim) == 1}


def _may_be(person: Person, ids: Sequence[str], seat: Seat) -> bool:
    """Distrust an id under another name, and a name under another matrícula or address."""
    ours, theirs = id_keys(ids), id_keys(seat.ids)
    if ours & theirs:
        nameless = person.name == person.id or is_blind(person.name)
        return nameless or not seat.name or alike(person.name, seat.name)
    domains = [{id.lower().partition("@")[2] for id in some} - {""} for some in (ids, seat.ids)]
    numbers = [
        {*filter(str.isdigit, some), *_IN_A_LOGIN.findall(" ".join(some))}
        for some in (ours, theirs)
    ]
    lengths = [{*map(len, some)} for some in numbers]
    other_number = lengths[0] & lengths[1] and not numbers[0] & numbers[1]
    return not (domains[0] & domains[1] or other_number)
