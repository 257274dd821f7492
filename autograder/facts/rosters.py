"""The people on a teacher's class lists."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace

from aurora.folding import fold
from autograder.facts.names import alike, class_key, id_key, words


@dataclass(frozen=True)
class Listing:
    """`ids` holds every identifier in the person's row, the main one first.

    `batch` numbers the list that first had them, and `first_key` is the `key` that they had on it.
    """

    name: str
    ids: tuple[str, ...] = ()
    classroom: str = ""
    batch: int = field(default=0, compare=False)
    first_key: str = field(default="", compare=False)

    @property
    def id(self) -> str:
        return self.ids[0] if self.ids else self.name

    @property
    def key(self) -> str:
        """What decisions know the row by, whatever a later list adds to it."""
        return self.first_key or "|".join([id_key(self.id), *words(self.name)[:1]])


def merged(old: Sequence[Listing], new: Sequence[Listing]) -> list[Listing]:
    """Add a list to an earlier one. Whoever is on both, by id or by a lone name, is updated."""
    people = list(old)
    by_id: dict[str, list[int]] = defaultdict(list)
    by_name: dict[str, list[int]] = defaultdict(list)
    for n, person in enumerate(old):
        by_name[fold(person.name)].append(n)
        for id in person.ids:
            by_id[id_key(id)].append(n)
    updated: set[int] = set()
    batch = max((person.batch + 1 for person in old), default=0)
    for person in new:
        same = [n for id in person.ids for n in by_id[id_key(id)] if _may_be(old[n], person)]
        same = same or [n for n in by_name[fold(person.name)] if not _differ(old[n], person)]
        if (at := next((n for n in same if n not in updated), None)) is None:
            people.append(replace(person, batch=batch))
            continue
        updated.add(at)
        ids = by_rank((*old[at].ids, *person.ids))
        name = old[at].name if person.name in person.ids else person.name
        room = person.classroom or old[at].classroom
        people[at] = Listing(name, ids, room, old[at].batch, old[at].key)
    return people


def by_rank(ids: Iterable[str]) -> tuple[str, ...]:
    """Put a matrícula before a login, and an e-mail address last."""
    return tuple(sorted(dict.fromkeys(ids), key=lambda id: ("@" in id, not is_number(id))))


def is_number(id: str) -> bool:
    """Tell "2026001" and "RA2026001" from "ana.x" and "ana2"."""
    return "@" not in id and 2 * sum(map(str.isdigit, id)) >= sum(map(str.isalpha, id))


def _may_be(first: Listing, second: Listing) -> bool:
    """Two classes' lists may both number their people from 1. A given name may change."""
    unnamed = first.name in first.ids or second.name in second.ids
    family = words(first.name)[1:]
    renamed = len(id_key(first.id)) > 4 and bool(family) and family == words(second.name)[1:]
    return unnamed or renamed or alike(first.name, second.name)


def _differ(first: Listing, second: Listing) -> bool:
    """Tell namesakes apart: by their ids where both have one of a kind, or else by class."""
    if first.ids and second.ids and ("@" in first.id) == ("@" in second.id):
        return True
    classes = {class_key(first.classroom), class_key(second.classroom)}
    return len(classes - {""}) > 1
