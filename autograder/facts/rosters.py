"""The people on a teacher's class lists."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace

from aurora.folding import fold
from autograder.facts.attempts import once
from autograder.facts.names import alike, class_key, id_key, id_keys, near, words


@dataclass(frozen=True)
class Listing:
    """`ids` holds every identifier in the person's row, the main one first.

    `lists` names each file that had them, and `first_key` is the `key` that they had on the first.
    """

    name: str
    ids: tuple[str, ...] = ()
    classroom: str = ""
    lists: tuple[str, ...] = ()
    first_key: str = field(default="", compare=False)

    @property
    def id(self) -> str:
        return self.ids[0] if self.ids else self.name

    @property
    def batch(self) -> str:
        return "".join(self.lists[:1])

    @property
    def key(self) -> str:
        """What decisions know the row by, whatever a later list adds to it."""
        return self.first_key or "|".join([id_key(self.id), *words(self.name)[:1]])


def merged(
    old: Sequence[Listing], new: Sequence[Listing], name: str = "", *, corrects: bool = True
) -> list[Listing]:
    """Add a list to an earlier one. Whoever is on both is updated.

    A list that `corrects` is the teacher's own: its names and matrículas replace earlier ones.
    """
    people, places = list(old), _places(old, new, corrects)
    for n, person in enumerate(new):
        if (at := places.get(n)) is None:
            people.append(replace(person, lists=once([name])))
            continue
        wrong = _contradicted(old[at], person) if corrects else ()
        ids = by_rank(id for id in (*old[at].ids, *person.ids) if id not in wrong)
        named = person.name not in person.ids and (corrects or old[at].name in old[at].ids)
        called = person.name if named else old[at].name
        room = person.classroom or old[at].classroom
        lists = (*old[at].lists, name) if old[at].lists else ()
        people[at] = Listing(called, ids, room, once(lists), old[at].key)
    return people


def by_rank(ids: Iterable[str]) -> tuple[str, ...]:
    """Put a matrícula before a login, and an e-mail address last."""
    return tuple(sorted(dict.fromkeys(ids), key=lambda id: ("@" in id, not is_number(id))))


def is_number(id: str) -> bool:
    """Tell "2026001" and "RA2026001" from "ana.x" and "ana2"."""
    return "@" not in id and 2 * sum(map(str.isdigit, id)) >= sum(map(str.isalpha, id))


def _places(old: Sequence[Listing], new: Sequence[Listing], corrects: bool) -> dict[int, int]:
    """Find each new row's old one: by id, by a lone name, or by name in a list that came again."""
    by_id: dict[str, list[int]] = defaultdict(list)
    by_name: dict[str, list[int]] = defaultdict(list)
    for at, person in enumerate(old):
        by_name[fold(person.name)].append(at)
        for id in person.ids:
            by_id[id_key(id)].append(at)
    found: dict[int, int] = {}
    for n, person in enumerate(new):
        same = [at for id in person.ids for at in by_id[id_key(id)] if _may_be(old[at], person)]
        same = same or [at for at in by_name[fold(person.name)] if not _differ(old[at], person)]
        found |= dict.fromkeys([at for at in same if at not in found][:1], n)
    sizes, again = Counter(map(_list_of, old)), Counter(_list_of(old[at]) for at in found)
    for n in sorted({*range(len(new))} - {*found.values()}) if corrects else ():
        left = [at for at in by_name[fold(new[n].name)] if at not in found]
        if len(left) == 1 and _contradicted(row := old[left[0]], new[n]):
            reissued = 2 * again[_list_of(row)] >= sizes[_list_of(row)]
            found |= {left[0]: n} if reissued and not in_two_classes(row, new[n]) else {}
    return {n: at for at, n in found.items()}


def _list_of(row: Listing) -> tuple[str, str]:
    return row.batch, class_key(row.classroom)


def _contradicted(old: Listing, new: Listing) -> list[str]:
    """List the old row's numbers for which the new one has another, of the same make."""
    others = id_keys(filter(is_number, new.ids)) - id_keys(old.ids)
    gone = (id for id in old.ids if is_number(id) and id_key(id) not in id_keys(new.ids))
    return [
        id for id in gone if any(len(id_key(id)) == len(k) or near(id_key(id), k) for k in others)
    ]


def _may_be(first: Listing, second: Listing) -> bool:
    """Two classes' lists may both number their people from 1. Half of a name may change."""
    unnamed = first.name in first.ids or second.name in second.ids
    ours, theirs = words(first.name), words(second.name)
    kept = ours[:1] == theirs[:1] or (bool(ours[1:]) and ours[1:] == theirs[1:])
    renamed = len(id_key(first.id)) > 4 and kept
    return unnamed or renamed or alike(first.name, second.name)


def _differ(first: Listing, second: Listing) -> bool:
    """Tell namesakes apart: by their ids where both have one of a kind, or else by class."""
    comparable = first.ids and second.ids and ("@" in first.id) == ("@" in second.id)
    return bool(comparable) or in_two_classes(first, second)


def in_two_classes(first: Listing, second: Listing) -> bool:
    return len({class_key(first.classroom), class_key(second.classroom)} - {""}) > 1
