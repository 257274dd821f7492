"""The people on a teacher's class lists."""

from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import dataclass, field, replace
from itertools import islice

from aurora.folding import fold
from autograder.facts.attempts import once
from autograder.facts.names import abridges, class_key, id_key, id_keys, near, words


@dataclass(frozen=True)
class Change:
    """What a row said until the list `by` came."""

    by: str
    name: str
    ids: tuple[str, ...]
    classroom: str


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
    changes: tuple[Change, ...] = ()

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
        row = old[at]
        wrong = _contradicted(row, person) if corrects else ()
        ids = by_rank(id for id in (*row.ids, *person.ids) if id not in wrong)
        named = person.name not in person.ids and (corrects or row.name in row.ids)
        now = person.name if named else row.name, ids, person.classroom or row.classroom
        before = row.name, row.ids, row.classroom
        changes = (*row.changes, *[Change(name, *before)] * bool(name and now != before))
        lists = once([*row.lists, name]) if row.lists else ()
        people[at] = Listing(*now, lists, row.key, changes)
    return people


def by_rank(ids: Iterable[str]) -> tuple[str, ...]:
    """Put a matrícula before a login, and an e-mail address last."""
    return tuple(sorted(dict.fromkeys(ids), key=lambda id: ("@" in id, not is_number(id))))


def is_number(id: str) -> bool:
    """Tell "2026001" and "RA2026001" from "ana.x" and "ana2"."""
    return "@" not in id and 2 * sum(map(str.isdigit, id)) >= sum(map(str.isalpha, id))


def without(row: Listing, removed: Collection[str]) -> Listing:
    """Take back what the last lists changed in a row, where those lists were removed."""
    for change in reversed(row.changes):
        later = row.lists[row.lists.index(change.by) :] if change.by in row.lists else [change.by]
        if not all(name in removed for name in later):
            break
        row = replace(row, name=change.name, ids=change.ids, classroom=change.classroom)
    return row


def _places(old: Sequence[Listing], new: Sequence[Listing], corrects: bool) -> dict[int, int]:
    """Find each new row's old one, from the surest evidence to the least."""
    by_id: dict[str, list[int]] = defaultdict(list)
    by_name: dict[str, list[int]] = defaultdict(list)
    for at, person in enumerate(old):
        by_name[fold(person.name)].append(at)
        for id in person.ids:
            by_id[id_key(id)].append(at)
    found: dict[int, int] = {}

    def pair(fits: Callable[[Listing, Listing], bool], named: bool) -> None:
        for n in sorted({*range(len(new))} - {*found.values()}):
            sharing = (at for id in new[n].ids for at in by_id[id_key(id)])
            others = by_name[fold(new[n].name)] if named else sharing
            fitting = (at for at in others if at not in found and fits(old[at], new[n]))
            found.update(dict.fromkeys(islice(fitting, 1), n))

    pair(_is_same, named=False)
    pair(lambda first, second: not _differ(first, second), named=True)
    sizes, again = Counter(map(_list_of, old)), Counter(_list_of(old[at]) for at in found)

    def is_corrected(row: Listing, person: Listing) -> bool:
        reissued = corrects and 2 * again[_list_of(row)] >= sizes[_list_of(row)]
        alone = sum(at not in found for at in by_name[fold(row.name)]) == 1
        changed = _contradicted(row, person) and not in_two_classes(row, person)
        return bool(reissued and alone and changed)

    pair(is_corrected, named=True)
    pair(_is_renamed, named=False)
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


def matriculas(row: Listing) -> set[str]:
    """Two classes' lists may both number their people from 1, which says nothing."""
    return {key for id in row.ids if is_number(id) and len(key := id_key(id)) > 4}


def _conflict(first: Listing, second: Listing) -> bool:
    ours, theirs = matriculas(first), matriculas(second)
    return bool(ours and theirs and not ours & theirs)


def _is_same(first: Listing, second: Listing) -> bool:
    """Judge two rows that share an id. A family may share an address."""
    if _conflict(first, second):
        return fold(first.name) == fold(second.name) and not in_two_classes(first, second)
    return first.name in first.ids or second.name in second.ids or abridges(first.name, second.name)


def _is_renamed(first: Listing, second: Listing) -> bool:
    """Under one matrícula, half of a name may change."""
    if _conflict(first, second) or in_two_classes(first, second):
        return False
    ours, theirs = words(first.name), words(second.name)
    kept = ours[:1] == theirs[:1] or (bool(ours[1:]) and ours[1:] == theirs[1:])
    return kept and bool(matriculas(first) & matriculas(second))


def _differ(first: Listing, second: Listing) -> bool:
    """Tell namesakes apart: by their ids where both have one of a kind, or else by class."""
    comparable = first.ids and second.ids and ("@" in first.id) == ("@" in second.id)
    return bool(comparable) or in_two_classes(first, second)


def in_two_classes(first: Listing, second: Listing) -> bool:
    return len({class_key(first.classroom), class_key(second.classroom)} - {""}) > 1
