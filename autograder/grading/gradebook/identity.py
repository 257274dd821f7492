"""Each person's *key*: their id in nbgrader's gradebook, which stays once it is given.

nbgrader puts a student's id into paths, globs, HTML and unquoted CSV as it is. So the key is the
person's own id only where that is harmless.
"""

import re
from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace

from sqlalchemy import Connection, select

from autograder.files import DEVICES
from autograder.grading.intake.submission import digest
from autograder.grading.people import Person
from autograder.nbgrader_adapter import tables as t

_UNSAFE = re.compile(r"[^\w .@+'()-]+")
_LOOKALIKES = str.maketrans({"<": "‹", ">": "›", "&": "＆", '"': "”", ",": " ", ";": " "})


def with_keys(
    people: Sequence[Person], held: Mapping[str, str], enrolled: Collection[str]
) -> list[Person]:
    """Give a key to all who handed in. `held` has the key that each attempt was under."""
    claims = []
    for n, person in enumerate(people):
        if person.folder and (person.folder in enrolled or person.folder == _safe(person.folder)):
            claims.append(((0, False, 0), person.folder, n))  # nbgrader's own choice
        earlier = Counter(held[id] for id in person.attempts if id in held)
        claims += [((1, key != person.id, -count), key, n) for key, count in earlier.items()]
    keys: dict[int, str] = {}
    taken: set[str] = set()
    for _, key, n in sorted(claims):
        if n not in keys and key not in taken:
            keys[n] = key
            taken.add(key)
    taken = {key.casefold() for key in (*taken, *held.values())}
    others = {key.casefold() for key in enrolled}
    for n, person in enumerate(people):
        if person.attempts and n not in keys:
            key = _safe(person.id)
            while key.casefold() in taken or (key.casefold() in others and key not in enrolled):
                key = f"{key[:60]}-{digest(key, person.handles, length=6)}"
            keys[n] = key
            taken.add(key.casefold())
    return [replace(person, key=keys.get(n, "")) for n, person in enumerate(people)]


def enrol(connection: Connection, people: Sequence[Person], earlier: Sequence[Person]) -> None:
    """Add the new students, and name those whom the teacher hasn't named through nbgrader."""
    known = {row.id: row for row in connection.execute(select(t.student))}
    called = {person.key: person.name for person in earlier}
    t.insert(connection, t.student, [{"id": p.key} for p in people if p.key and p.key not in known])
    names = {}
    for person in people:
        row = known.get(person.key)
        if (
            not person.key
            or person.name == person.id
            or (row and called.get(row.id) == person.name)
        ):
            continue
        now = {"first_name": row and row.first_name, "last_name": row and row.last_name}
        if not any(now.values()) or now == gradebook_name(called.get(person.key, "")):
            names[person.key] = gradebook_name(person.name)
    t.update(connection, t.student, names)


def gradebook_name(name: str) -> dict[str, str | None]:
    """Split a name for formgrader and `nbgrader export`, neither of which escapes it."""
    family, _, given = name.partition(",")
    words = [word.lstrip("=+-@") for word in f"{given} {family}".translate(_LOOKALIKES).split()]
    first, *rest = [word for word in words if word] or [""]
    return {"first_name": first[:128] or None, "last_name": " ".join(rest)[:128] or None}


def _safe(id: str) -> str:
    key = _UNSAFE.sub("_", id).lstrip(" .@+-")[:60].rstrip(" .")
    if key == id and key and not DEVICES.fullmatch(key):
        return key
    return f"{key.replace('.', '_') or 'estudante'}-{digest(id, length=6)}"
