"""People whom a name or a matrícula may have mixed up, though nothing proves it."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import permutations

from aurora.folding import fold
from autograder.facts.names import abridges, any_near, given_name, id_key, words
from autograder.facts.rosters import Listing, in_two_classes, is_number, matriculas
from autograder.people.clues import Clues
from autograder.people.linking import MAX_ALIKE, claimed_ids, sharing


def lookalikes(found: Sequence[Clues]) -> Iterator[tuple[Clues, Clues]]:
    """Pair a listed person with whoever else may be them: on another list, or on none."""
    listed = [clues for clues in found if clues.rows]
    for group in sharing(listed, lambda c: [fold(c.rows[0].name), *matriculas(c.rows[0])]):
        for one, other in permutations(group[:MAX_ALIKE], 2):
            if not (one.label and other.label) and _listed_twice(one.rows[0], other.rows[0]):
                yield one, other
    given: dict[str, list[Clues]] = defaultdict(list)
    for clues in listed:
        given[given_name(clues.rows[0].name)].append(clues)
    for other in (c for c in found if given and c.names and not c.rows):
        ids, typed = claimed_ids(other), other.matriculas
        for one in given.get(given_name(other.names[0]), ()):
            fits = not typed or any_near(typed, one.listed_ids)
            shortened = fits and abridges(one.rows[0].name, other.names[0])
            if (shortened or one.listed_ids & ids) and not (one.label and other.label):
                yield one, other


def misplaced(found: Sequence[Clues]) -> Iterator[tuple[Clues, Clues]]:
    """Pair an absentee with a classmate who has two loose files of a task, if one fits them."""
    absent = [clues for clues in found if clues.rows and not clues.attempts]
    for other in (clues for clues in found if absent and clues.rows and not clues.label):
        loose = [attempt for attempt in other.attempts if not attempt.sender.lms]
        tasks = Counter(attempt.task for attempt in loose)
        senders = {attempt.sender for attempt in loose if tasks[attempt.task] > 1}
        for one in absent if senders else ():
            slips = (s for s in senders if any_near([id_key(s.typed_id)], one.listed_ids))
            if any(abridges(sender.typed_name, one.rows[0].name) for sender in slips):
                yield one, other


def may_be_unlisted(clues: Clues, a_list_is_missing: bool) -> bool:
    """Tell work that only a name gives to a listed person, where a slip isn't the likely cause."""
    listed = {_digits(id) for row in clues.rows for id in matriculas(row)}
    if clues.label or clues.listed_ids & {id_key(s.account) for s in clues.senders if s.lasting}:
        return False
    given = {_digits(id) for id in clues.typed_ids if is_number(id)}
    if not listed or not given - listed:
        return False
    if any_near(clues.matriculas, listed):
        longer = max(len(words(name)) for name in clues.names) > len(words(clues.rows[0].name))
        return a_list_is_missing or (longer and not given & listed)
    # A number of another length is a CPF, a phone or some other kind of login.
    return not given & listed and bool({*map(len, given)} & {*map(len, listed)})


def _digits(id: str) -> str:
    return "".join(filter(str.isdigit, id))


def _listed_twice(one: Listing, other: Listing) -> bool:
    if one.lists == other.lists or {*one.lists} & {*other.lists}:
        return False
    return bool(matriculas(one) & matriculas(other)) or not in_two_classes(one, other)
