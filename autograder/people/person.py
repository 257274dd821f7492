"""One record a person for the whole course, with what the teacher should know about who it is."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from aurora.folding import fold
from autograder.facts.attempts import Attempt, Origin, Sender, digest, once
from autograder.facts.decisions import Who
from autograder.facts.names import any_near, class_key, id_key, is_garbled, words
from autograder.facts.notes import Code, Note
from autograder.facts.rosters import Listing, is_number
from autograder.people.clues import LISTED, Clues, handle, has_name, names_fit
from autograder.people.corrections import Corrections
from autograder.people.linking import MAX_ALIKE, claimed_ids, claimed_names, link, sharing
from autograder.people.lookalikes import lookalikes, may_be_unlisted, misplaced

FEW_UNLISTED = 4  # more than these are a class whose list hasn't come, not late enrolments


@dataclass(frozen=True)
class Person:
    """`attempts` are ids, of all assignments; those in `foreign` bear someone else's name.

    `key` is the id in nbgrader's gradebook, which someone who handed in nothing lacks. `folder`
    is their folder in nbgrader's `submitted/`. `expected` is false for a row of the roster that
    some disputed work may belong to. `rivals` are the ids of those who may be this same person.
    """

    id: str
    name: str
    ids: tuple[str, ...] = ()
    classroom: str = ""
    attempts: tuple[str, ...] = ()
    foreign: tuple[str, ...] = ()
    handles: tuple[str, ...] = ()
    problems: tuple[Note, ...] = ()
    remarks: tuple[Note, ...] = ()
    rivals: tuple[str, ...] = ()
    listed: bool = False
    expected: bool = True
    folder: str = ""
    key: str = ""
    matricula: str = ""
    confirmed: bool = False  # the teacher has joined, split or renamed them
    group: bool = False
    masked: bool = False  # nothing is known of them but a number in a blind assignment
    batch: str = ""  # the list that first had them, or else the download

    def __hash__(self) -> int:
        return hash(self.id)

    @property
    def name_and_id(self) -> str:
        return f"{self.name} ({self.id})"

    @property
    def cohort(self) -> str:
        """Name those whose work comes together: a class or, with no class, a batch."""
        return class_key(self.classroom) or f"{LISTED}|{self.batch}"

    @cached_property
    def who(self) -> Who:
        """List what a decision may know this person by, the steadiest first."""
        rows = [name for name in self.handles if name.startswith(f"{LISTED}|")]
        return once(
            [*rows, *self.attempts, *(f"id|{id_key(id)}" for id in self.ids), *self.handles]
        )


def identify(
    attempts: Iterable[Attempt], roster: Sequence[Listing], said: Corrections
) -> list[Person]:
    """Work out the course's people from all that was ever handed in."""
    found = link(attempts, roster, said)
    people = _with_distinct_ids({c: _person(c, said.details.get(c.label, {})) for c in found})
    for clues, (problem, rivals) in _disputes(found, people).items():
        person, ids = people[clues], tuple(people[rival].id for rival in rivals[:4])
        if clues.attempts:
            people[clues] = replace(person, problems=(*person.problems, problem), rivals=ids)
        else:
            people[clues] = replace(person, expected=False)
    for listed, other in lookalikes(found):
        one, row = people[other], people[listed]
        # Work that may be an absentee's would leave beside their zero.
        doubted = not (one.problems or other.rows or listed.attempts)
        note = Note(Code.SAME_NAME, detail=row.name_and_id)
        ids = once([*one.rivals, row.id])[:4]
        people[other] = replace(one, problems=(note,) if doubted else one.problems, rivals=ids)
    for absent, other in misplaced(found):
        one, row = people[other], people[absent]
        note = Note(Code.MAYBE_MISPLACED, detail=row.name_and_id)
        people[other] = replace(one, problems=(*one.problems, note), rivals=(*one.rivals, row.id))
    unlisted = sum(not clues.rows and not _is_anonymous(clues) for clues in found)
    for clues, person in people.items():
        if may_be_unlisted(clues, a_list_is_missing=unlisted > FEW_UNLISTED):
            people[clues] = replace(person, problems=(*person.problems, Note(Code.MAYBE_UNLISTED)))
        known = clues.rows or person.problems or any(s.group for s in clues.senders)
        if roster and not known and not _is_anonymous(clues):
            people[clues] = replace(person, problems=(Note(Code.NOT_LISTED),))
    return sorted(people.values(), key=lambda person: (fold(person.name), person.id))


def _person(clues: Clues, details: Mapping[str, str]) -> Person:
    listed = [id for row in clues.rows for id in row.ids]
    inside = {attempt.sender.typed_id for attempt in clues.attempts if attempt.login}
    signed = [sender.typed_id for sender in _by_use(clues) if sender.typed_id]
    typed, logins = [id for id in signed if id not in inside], [id for id in signed if id in inside]
    logins += [s.account for s in clues.senders if s.lms and s.lasting and not s.account.isdigit()]
    accounts = {sender.account for sender in clues.senders if sender.lms}
    numbers = [id for id in listed if is_number(id) and (id not in accounts or id in typed)]
    filed = sorted(s.account for s in clues.senders if s.origin is Origin.FOLDER and s.lasting)
    others = [*(id for id in listed if "@" not in id), *logins[: len(inside)], *listed]
    main = details.get("id") or _main_id(clues, [*filed, *numbers], typed, others)
    mistyped = once(id for id in typed if numbers and id_key(id) not in clues.listed_ids)
    ids = once(
        [details.get("id", ""), *listed, *(id for id in typed if id not in mistyped), *logins]
    )
    problems, remarks = _about(clues, mistyped, numbers[0] if numbers else "")
    rooms = [row.classroom for row in clues.rows] + sorted(a.classroom for a in clues.attempts)
    known = {id_key(id) for id in (main, *ids)}
    return Person(
        main,
        details.get("name") or _name(clues) or main,
        ids,
        details.get("classroom") or next(filter(None, rooms), ""),
        tuple(sorted(attempt.id for attempt in clues.attempts)),
        tuple(sorted(a.id for a in clues.attempts if _is_foreign(a.sender, clues, known))),
        tuple(sorted(clues.handles)),
        problems,
        remarks,
        listed=bool(clues.rows),
        folder=filed[0] if filed else "",
        matricula="".join(
            once([details.get("id"), *numbers, *typed, *filter(is_number, logins)])[:1]
        ),
        confirmed=bool(clues.label),
        group=any(sender.group for sender in clues.senders),
        masked=not (clues.label or clues.names or ids) and all(s.anonymous for s in clues.senders),
        batch=_batch(clues),
    )


def _batch(clues: Clues) -> str:
    if clues.rows:
        return clues.rows[0].batch
    downloads = ((a.first[1], a.path) for a in clues.attempts if a.sender.lms)
    return repr(min(downloads, default=""))


def _by_use(clues: Clues) -> list[Sender]:
    """List the signatures, the commonest and then the newest first."""
    signed, uses = clues.signed, Counter(a.sender.typed_id for a in clues.attempts)
    newest = sorted(clues.attempts, key=lambda a: (a.received or a.created, a.id), reverse=True)
    return sorted((a.sender for a in newest if a.sender in signed), key=lambda s: -uses[s.typed_id])


def _main_id(clues: Clues, surest: list[str], typed: list[str], logins: list[str]) -> str:
    """nbgrader's folder, the roster's matrícula, a folder, the typed id, a login, the LMS's."""
    senders = sorted(clues.senders, key=lambda sender: (not sender.lasting, sender))
    in_folders = len(clues.folders) == 1 and all(s.origin is Origin.FOLDER for s in senders)
    groups = [sender.name for sender in senders if sender.group]
    folders = sorted(clues.folders) if in_folders else []
    own = [] if _is_anonymous(clues) else typed
    accounts = [sender.account for sender in senders]
    return next(filter(None, [*surest, *folders, *groups, *own, *logins, *accounts]), _name(clues))


def _is_anonymous(clues: Clues) -> bool:
    """Someone known only from anonymous grading stays anonymous, where the LMS names them so."""
    return not clues.rows and all(sender.anonymous and sender.name for sender in clues.senders)


def _name(clues: Clues) -> str:
    senders = sorted(clues.senders)
    if _is_anonymous(clues):
        return senders[0].name
    listed = [row.name for row in clues.rows if row.name not in row.ids]
    typed = sorted((s.typed_name for s in clues.signed), key=lambda n: (is_garbled(n), -len(n), n))
    shown = [s.name for s in senders if has_name(s) and s.origin is not Origin.CANVAS]
    # Moodle drops the apostrophe from its file names.
    mended = [name for name in typed if name.replace("'", "").replace("’", "") in shown]
    return next(filter(None, [*listed, *mended, *shown, *typed, *(s.name for s in senders)]), "")


def _is_foreign(sender: Sender, clues: Clues, ids: set[str]) -> bool:
    if (
        sender.group
        or not sender.typed_name
        or (sender.typed_id and id_key(sender.typed_id) in ids)
    ):
        return False
    if sender not in clues.signed:
        return True
    listed = Clues([], rows=clues.rows)  # a folder may be on the roster and hold another's work
    return (
        sender.origin is Origin.FOLDER
        and bool(listed.names)
        and not (clues.label or listed.goes_by(sender.typed_name))
    )


def _about(
    clues: Clues, mistyped: Sequence[str], listed: str
) -> tuple[tuple[Note, ...], tuple[Note, ...]]:
    """Say how sure it is who this is: what needs the teacher, and what only explains."""
    problems, remarks = [], []
    named = {s.typed_id for s in clues.signed if Clues([], rows=clues.rows).goes_by(s.typed_name)}
    for id in (id for id in mistyped if id in named):
        close = clues.label or any_near([id_key(id)], clues.listed_ids)
        remarks.append(Note(Code.MISTYPED if close else Code.UNRELATED_ID, file=id, detail=listed))
    if not clues.rows and len(clues.typed_ids) > 1:
        typed = once(sender.typed_id for sender in _by_use(clues))
        remarks.append(Note(Code.SEVERAL_IDS, detail=", ".join(typed)))
    if clues.by_name and not clues.label:
        remarks.append(Note(Code.JOINED_BY_NAME))
    loose = not clues.rows and not clues.label
    if loose and all(s.origin is Origin.NOTEBOOK and not s.typed_id for s in clues.senders):
        problems.append(Note(Code.NO_ID))
    for attempt in clues.attempts if loose else ():
        if attempt.sender.origin is Origin.UNKNOWN:
            problems.append(Note(Code.NAMELESS, file=attempt.source))
    return once(problems), once(remarks)


def _with_distinct_ids(people: Mapping[Clues, Person]) -> dict[Clues, Person]:
    """Where two would show under one id, it stays with the one who has the best claim to it."""
    claims: dict[str, list[Clues]] = defaultdict(list)
    for clues, person in people.items():
        claims[person.id].append(clues)
    distinct, taken = dict(people), set(claims)
    for id, rivals in claims.items():
        rivals.sort(key=lambda c: (not people[c].folder, not c.rows, id not in people[c].ids))
        for n, clues in enumerate(rivals if len(rivals) > 1 else ()):
            accounts = sorted(s.account for s in clues.senders if s.lms and s.account not in taken)
            if accounts and accounts[0] and not clues.rows:
                distinct[clues] = replace(people[clues], id=accounts[0])
                taken.add(accounts[0])
            elif n:
                other = f"{id}-{digest(people[clues].handles[0], n, length=4)}"
                distinct[clues] = replace(people[clues], id=other)
    if len({person.id for person in distinct.values()}) < len(distinct):
        return _with_distinct_ids(distinct)
    return distinct


def _disputes(
    found: Sequence[Clues], people: Mapping[Clues, Person]
) -> dict[Clues, tuple[Note, list[Clues]]]:
    """Have those who may be one person, or who claim one matrícula, name each other."""

    def others(clues: Clues, group: Iterable[Clues]) -> list[Clues]:
        return [c for c in group if c is not clues and not (c.label and clues.label)]

    def naming(code: Code, group: Sequence[Clues]) -> Note:
        return Note(code, detail=", ".join(people[c].name_and_id for c in group[:4]))

    disputes: dict[Clues, tuple[Note, list[Clues]]] = {}
    for group in sharing(found, claimed_names):
        on_roster = [clues for clues in group if clues.rows]
        for clues in (clues for clues in group if not clues.rows):
            # Namesakes who give different matrículas are two people, unless a roster lacks one.
            suspects = others(clues, (on_roster if clues.typed_ids else group)[:MAX_ALIKE])
            if rivals := [other for other in suspects if _may_be(clues, other)]:
                disputes[clues] = naming(Code.SAME_NAME, rivals), rivals
    for group in sharing(found, _moodle_accounts):
        for clues in (clues for clues in group if not all(c.rows for c in group)):
            if rivals := others(clues, group[:MAX_ALIKE]):
                disputes[clues] = naming(Code.SAME_ACCOUNT, rivals), rivals
    for group in sharing(found, lambda c: claimed_ids(c) if c.rows else c.typed_ids):
        for clues in group:
            rivals = others(clues, group[:MAX_ALIKE])
            same = [c for c in rivals if names_fit(clues, c) and c.attempts]
            if same:
                disputes[clues] = naming(Code.SAME_NAME_AND_ID, same), same
            elif not clues.rows and (rivals := [c for c in rivals if not names_fit(clues, c)]):
                disputes[clues] = naming(Code.SAME_ID, rivals), []
    return disputes


def _moodle_accounts(clues: Clues) -> list[str]:
    named = (s for s in clues.senders if s.origin is Origin.MOODLE and has_name(s))
    return [] if clues.label else [*map(handle, named)]


def _may_be(first: Clues, second: Clues) -> bool:
    """A given name alone says nothing, and two accounts in one download are two people."""
    twins = {twin for attempt in first.attempts for twin in attempt.twins}
    if any(sender.account in twins for sender in second.senders):
        return False
    return any(len(words(name)) > 1 for name in (*first.names, *second.names))
