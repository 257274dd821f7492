"""Each person's *key*: their id in nbgrader's gradebook, which stays once it is given.

nbgrader puts a student's id into paths, globs, HTML and unquoted CSV as it is. So the key is the
person's own id only where that is harmless.
"""

import re
from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace

from autograder.facts.attempts import digest
from autograder.files import DEVICES
from autograder.people.person import Person

_UNSAFE = re.compile(r"[^\w .@+'()-]+")


def with_keys(
    people: Sequence[Person], held: Mapping[str, str], enrolled: Collection[str]
) -> list[Person]:
    """Give a key to all who handed in. `held` has the key that each attempt was under."""
    claims = []
    for n, person in enumerate(people):
        if person.folder and (
            person.folder in enrolled or person.folder == safe_key(person.folder)
        ):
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
            key = safe_key(person.id)
            while key.casefold() in taken or (key.casefold() in others and key not in enrolled):
                key = f"{key[:60]}-{digest(key, person.handles, length=6)}"
            keys[n] = key
            taken.add(key.casefold())
    return [replace(person, key=keys.get(n, "")) for n, person in enumerate(people)]


def safe_key(id: str) -> str:
    key = _UNSAFE.sub("_", id).lstrip(" .@+-")[:60].rstrip(" .")
    if key == id and key and not DEVICES.fullmatch(key):
        return key
    return f"{key.replace('.', '_') or 'estudante'}-{digest(id, length=6)}"
