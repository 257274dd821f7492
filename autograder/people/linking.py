"""Linking senders and roster rows into people, from the surest evidence to the least.

Each step gathers those who share something, and joins them only where nothing speaks against it.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from itertools import combinations

from autograder.facts.attempts import Attempt, Origin
from autograder.facts.names import abridges, any_near, given_name, id_key, looks_like_a_name, words
from autograder.facts.rosters import Listing, without
from autograder.people.clues import (
    Clues,
    are_apart,
    handle,
    is_own,
    names_fit,
    overlap,
    row_handle,
    spellings,
)
from autograder.people.corrections import Corrections

MAX_ALIKE = 40  # more than this under one name or id is a placeholder, such as "Aluno" or "0000"

Group = list[Clues]


def link(attempts: Iterable[Attempt], roster: Sequence[Listing], said: Corrections) -> list[Clues]:
    found = _apart(attempts, roster, said)
    found = _joined(found, lambda clues: [clues.label], lambda group: [group])
    found = _joined(found, _nameless_accounts, _same_account)
    found = _joined(found, _own_folders, _listed_folder)
    names = {key for row in roster for key in spellings(row.name)}
    found = _joined(found, _addresses, lambda group: _listed_address(group, names))
    found = _joined(found, claimed_ids, _same_id)
    disputed = {clues for group in sharing(found, claimed_ids) for clues in _rivals(group)}
    found = _joined(found, lambda c: () if c in disputed else claimed_names(c), _same_name)
    return _with_mistyped(found, disputed)


def claimed_ids(clues: Clues) -> set[str]:
    """List the ids that may be a person's. A number that a roster contradicts is mistyped."""
    if listed := clues.listed_ids:
        return listed
    accounts = {id_key(s.account) for s in clues.senders if s.lasting and s.lms}
    unsigned = not clues.names and not clues.typed_ids
    return clues.typed_ids | accounts | {id_key(folder) for folder in clues.folders if unsigned}


def claimed_names(clues: Clues) -> set[str]:
    folders = () if clues.names else filter(looks_like_a_name, clues.folders)
    return {key for name in (*clues.names, *folders) for key in spellings(name)} | {
        "".join(words(name)) for name in clues.squashed
    }


def sharing(found: Sequence[Clues], keys: Callable[[Clues], Iterable[str]]) -> list[Group]:
    """List each group of two or more that have a key in common."""
    groups: dict[str, Group] = defaultdict(list)
    for clues in found:
        for key in filter(None, set(keys(clues))):
            groups[key].append(clues)
    return [groups[key] for key in sorted(groups) if len(groups[key]) > 1]


def _apart(
    attempts: Iterable[Attempt], roster: Sequence[Listing], said: Corrections
) -> list[Clues]:
    found: dict[str, Clues] = {}
    kept = sorted((a for a in attempts if said.keeps(a.id, a.files)), key=lambda a: a.id)
    shared = _shared_accounts(kept)
    for attempt in kept:
        account = handle(attempt.sender)
        signed = f"{account}|{_signature(attempt)}"
        named = (name for name in (attempt.id, signed, account) if name in said.labels)
        name = next(named, signed if account in shared else account)
        found.setdefault(name, Clues([name])).attempts.append(attempt)
    for n, row in enumerate(roster):
        if said.keeps(name := row_handle(row), row.lists):
            rows = [without(row, said.removed)]
            found[f"{name}|{n}" if name in found else name] = Clues([name], rows=rows)
    for clues in found.values():
        clues.label = said.labels.get(clues.handles[0], "")
        clues.given_id = said.details.get(clues.label, {}).get("id", "")
    return [found[name] for name in sorted(found)]


def _shared_accounts(attempts: Sequence[Attempt]) -> set[str]:
    """Find the Moodle numbers that namesakes may have had, each in an assignment of their own."""
    signatures: dict[str, dict[object, set[str]]] = defaultdict(lambda: defaultdict(set))
    for attempt in attempts:
        if attempt.sender.origin is Origin.MOODLE and (signature := _signature(attempt)):
            signatures[handle(attempt.sender)][attempt.path, attempt.first[1]].add(signature)
    return {
        account
        for account, downloads in signatures.items()
        if any(not one & other for one, other in combinations(downloads.values(), 2))
    }


def _signature(attempt: Attempt) -> str:
    sender = attempt.sender
    return id_key(sender.typed_id) if is_own(sender) and not attempt.login else ""


def _joined(
    found: Sequence[Clues],
    keys: Callable[[Clues], Iterable[str]],
    choose: Callable[[Group], Iterable[Group]],
) -> list[Clues]:
    """Join whichever `choose` picks from each group that shares a key."""
    into: dict[Clues, Clues] = {}

    def root(clues: Clues) -> Clues:
        return root(into[clues]) if clues in into else clues

    for shared in sharing(found, keys):
        group = list(dict.fromkeys(map(root, shared)))
        for first, *others in filter(None, choose(group)) if len(group) > 1 else ():
            for other in others:
                first.absorb(other)
                into[other] = first
    return [clues for clues in found if clues not in into]


def _nameless_accounts(clues: Clues) -> list[str]:
    nameless = (s for s in clues.senders if s.origin is Origin.FOLDER or s.anonymous)
    return [f"{sender.lms}|{sender.account}" for sender in nameless]


def _same_account(group: Group) -> list[Group]:
    """A folder's name may come again with someone else in it, as `msg-1` does every week."""

    def agree(first: Clues, second: Clues) -> bool:
        ids = first.typed_ids, second.typed_ids
        rooms = [{s.within for s in clues.senders} - {""} for clues in (first, second)]
        numbered = any(map(str.isdigit, first.folders)) and (first.names or second.names)
        same_id = not all(ids) or ids[0] & ids[1] or numbered
        same_room = not all(rooms) or rooms[0] & rooms[1] or ids[0] & ids[1]
        unlabelled = not (first.label and second.label)
        return bool(same_id and same_room and unlabelled and names_fit(first, second))

    return _cliques(group, agree)


def _own_folders(clues: Clues) -> set[str]:
    """A folder that is named after someone on the roster is theirs, whatever is in it."""
    if clues.rows:
        return clues.listed_ids | {key for name in clues.names for key in spellings(name)}
    ids = {id_key(folder) for folder in clues.folders}
    return {id for id in ids if len(id) > 3 or not clues.names}


def _listed_folder(group: Group) -> list[Group]:
    listed = [clues for clues in group if clues.rows]
    alone = len(listed) == 1 and sum(bool(clues.label) for clues in group) < 2
    folders = {folder for clues in group for folder in clues.folders}
    rooms = {sender.within for clues in group for sender in clues.senders} - {""}
    return [group] if alone and len(folders) == 1 and len(rooms) < 2 else []


def _addresses(clues: Clues) -> list[str]:
    accounts = (sender.account for sender in clues.senders if sender.origin is Origin.SCORM)
    return [
        id.lower() for id in (*accounts, *(id for r in clues.rows for id in r.ids)) if "@" in id
    ]


def _listed_address(group: Group, listed_names: set[str]) -> list[Group]:
    """Moodle vouches for an address, so its row is that person's, under any name but another's."""
    rows = [clues for clues in group if clues.rows]
    if len(rows) != 1 or sum(bool(clues.label) for clues in group) > 1:
        return []
    others = listed_names - claimed_names(rows[0])
    return [[*rows, *(c for c in group if not c.rows and not claimed_names(c) & others)]]


def _same_id(group: Group) -> list[Group]:
    """Join those with one id and one name, less any who could as well be someone else of them."""
    if len(group) > MAX_ALIKE:
        return []
    named = [clues for clues in group if clues.names or clues.squashed]
    sets = _cliques(named, names_fit)
    if len(sets) < 2:
        sets = [group]
    clear = (found for found in sets if sum(bool(clues.rows) for clues in found) < 2)
    return [[clues for clues in found if clues not in _rivals(found)] for found in clear]


def _rivals(group: Group) -> set[Clues]:
    pairs = combinations(group[:MAX_ALIKE], 2)
    return {
        c for pair in pairs if are_apart(*pair) and names_fit(*pair) for c in pair if not c.rows
    }


def _same_name(group: Group) -> list[Group]:
    """Join by a full name only if nobody else has it, and if no answer of another is replaced."""
    listed = [clues for clues in group if clues.rows]
    full = any(len(words(name)) > 1 for c in group for name in (*c.names, *c.folders))
    if len(group) > MAX_ALIKE or not (listed or full):
        return []
    if any(a.twins for c in group for a in c.attempts if a.sender.origin is Origin.SCORM):
        return []  # a report has a namesake, who may not have answered
    # Classmates with near matrículas may shorten two names to the same one.
    in_full = listed and all(claimed_names(c) & spellings(listed[0].rows[0].name) for c in group)
    for first, second in combinations(group, 2):
        if are_apart(first, second) or _two_logins(first, second):
            return []
        ours, theirs = first.matriculas, second.matriculas
        if ours and theirs and not (in_full and any_near(ours, theirs)):
            return []
        if not listed and overlap(first, second):
            return []
    group[0].by_name = not listed
    return [group]


def _two_logins(first: Clues, second: Clues) -> bool:
    logins = [clues.typed_ids - clues.matriculas for clues in (first, second)]
    return all(logins) and not logins[0] & logins[1]


def _with_mistyped(found: Sequence[Clues], disputed: set[Clues]) -> list[Clues]:
    """Give a short name with a mistyped matrícula to the one absentee whom both nearly fit."""
    absent: dict[str, Group] = defaultdict(list)
    for clues in found:
        if clues.rows and not clues.typed_ids:
            absent[given_name(clues.rows[0].name)].append(clues)
    claims: dict[Clues, Group] = defaultdict(list)
    for clues in found:
        if absent and not clues.rows and clues.names and clues not in disputed:
            fitting = [
                listed
                for listed in absent.get(given_name(clues.names[0]), ())
                if any_near(clues.matriculas, listed.listed_ids)
                and any(abridges(name, listed.rows[0].name) for name in clues.names)
            ]
            if len(fitting) == 1 and not are_apart(clues, fitting[0]):
                claims[fitting[0]].append(clues)
    joined = {claim[0]: listed for listed, claim in claims.items() if len(claim) == 1}
    for clues, listed in joined.items():
        listed.absorb(clues)
    return [clues for clues in found if clues not in joined]


def _cliques(group: Group, agree: Callable[[Clues, Clues], bool]) -> list[Group]:
    """Split a group into sets that all agree. One who agrees with two that don't stays alone."""
    if len(group) > MAX_ALIKE:
        return []
    fits = {a: {b for b in group if a is b or agree(a, b)} for a in group}
    torn = {a for a in group if any(not fits[a] <= fits[b] for b in fits[a])}
    sets = {frozenset(fits[a] - torn): None for a in group if a not in torn}
    return [[clues for clues in group if clues in members] for members in sets]
