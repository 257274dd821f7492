"""The teacher's corrections, each from the people as they are to the acts that make it."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from aurora.errors import AuroraError
from aurora.folding import fold
from autograder.facts.attempts import Attempt
from autograder.facts.book import Facts
from autograder.facts.decisions import Act, Identity, Preference, Removal
from autograder.facts.names import alike, id_key, tidy, words
from autograder.people.clues import LISTED, handle, row_handle
from autograder.people.corrections import Corrections
from autograder.people.linking import link
from autograder.people.person import Person

Attempts = Sequence[Attempt]

_WHICH = "Diga que entregas são de outra pessoa (no terminal, com --attempt e o número)."


def find(people: Sequence[Person], who: str) -> Person:
    """Find one person by their id, by another id of theirs, or by their whole name."""
    who = tidy(who)
    for fits in (
        lambda person: person.id == who,
        lambda person: person.key == who,
        lambda person: id_key(who) in map(id_key, (person.id, *person.ids)),
        lambda person: fold(person.name) == fold(who),
    ):
        if len(found := [person for person in people if who and fits(person)]) == 1:
            return found[0]
        if found:
            raise AuroraError(f"“{who}” é mais de uma pessoa. Use a matrícula: {_ids(found)}.")
    similar = [person for person in people if alike(person.name, who)]
    hint = f"Talvez seja: {_ids(similar)}." if similar else "Confira na lista da turma."
    raise AuroraError(f"Não há ninguém com a matrícula ou o nome “{who}”. {hint}")


def join(people: Sequence[Person]) -> list[Act]:
    """Make these one person, who goes by the first one's name unless the roster gives another."""
    if len({person.id for person in people}) < 2:
        raise AuroraError(f"{people[0].name} já é uma pessoa só. Indique duas diferentes.")
    first, named = people[0], [person for person in people if person.name != person.id]
    details = {"name": first.name} if len({p.name for p in named}) > 1 and first.ids else {}
    if sum(person.listed for person in people) == 1:
        details = {}
    elif first.ids and any(person.ids not in ((), first.ids) for person in people):
        details["id"] = first.ids[0]
    vouched = (Preference((id,)) for person in people for id in person.attempts)
    handles = tuple(name for person in people for name in person.handles)
    return [Identity(handles, details), *vouched]


def split(facts: Facts, said: Corrections, person: Person, leaving: Attempts) -> list[Act]:
    """Give some attempts to a new person. With none named, part those whom evidence tells apart."""
    attempts = [facts.attempts[id] for id in person.attempts]
    if not leaving and len(unjoined := _unjoined(facts, said, person)) > 1:
        senders = _by_sender(attempts)
        return [
            Identity((*_handles(part, senders, said), *rows), keep=False) for part, rows in unjoined
        ]
    if not leaving and len({attempt.task for attempt in attempts}) > 1:
        raise AuroraError(f"Nada indica que {person.name} seja duas pessoas. {_WHICH}")
    return _parted(said, person, attempts, leaving)


def rename(person: Person, people: Sequence[Person], **given: str) -> list[Act]:
    """Set a name, an id or a class."""
    if not (details := {key: tidy(value) for key, value in given.items() if tidy(value)}):
        raise AuroraError("Diga o que muda: o nome, a matrícula (--id) ou a turma (--class).")
    key = id_key(details.get("id", ""))
    others = (p for p in people if p is not person and key and key in map(id_key, (p.id, *p.ids)))
    if (other := next(others, None)) and (other.attempts or person.listed):
        raise AuroraError(
            f"A matrícula “{details['id']}” já é de {other.name}. "
            "Se é a mesma pessoa, junte as duas."
        )
    return [Identity((*person.handles, *(other.handles if other else ())), details)]


def remove(person: Person, attempts: Attempts = ()) -> list[Act]:
    """Set aside some attempts, or with none named all that the person has so far."""
    rows = [name for name in person.handles if name.startswith(f"{LISTED}|")]
    gone = [attempt.id for attempt in attempts] or [*person.attempts, *rows]
    if not gone:
        raise AuroraError(f"{person.name} só consta de uma planilha do Moodle. Use a dispensa.")
    return [Removal(tuple(gone), person.id)]


def restore(said: Corrections, whose: str) -> list[Act]:
    """Bring back all that was removed under an id."""
    if whose not in (removed := sorted({*said.removed.values()})):
        known = f"Há de: {', '.join(removed)}." if removed else "Ninguém foi removido."
        raise AuroraError(f"Não há nada removido de “{whose}”. {known}")
    return [Removal((), whose)]


def _unjoined(facts: Facts, said: Corrections, person: Person) -> list[tuple[Attempts, list[str]]]:
    """Give the attempts and rows of each person that this one is, but for the teacher's word."""
    own = {*person.handles}
    labels = {name: label for name, label in said.labels.items() if name not in own}
    found = link(facts.attempts.values(), facts.roster, replace(said, labels=labels))
    parts: list[tuple[Attempts, list[str]]] = []
    for clues in sorted(found, key=lambda clues: not clues.attempts):
        sent = [attempt for attempt in clues.attempts if attempt.id in person.attempts]
        rows = [name for name in map(row_handle, clues.rows) if name in own]
        signers = (
            its_rows
            for attempts, its_rows in (parts if rows and not sent else ())
            if not its_rows and clues.listed_ids & {id_key(a.sender.typed_id) for a in attempts}
        )
        if (signer := next(signers, None)) is not None:
            signer += rows
        elif sent or rows:
            parts.append((sent, rows))
    return parts


def _by_sender(attempts: Attempts) -> dict[str, list[Attempt]]:
    senders: dict[str, list[Attempt]] = {}
    for attempt in attempts:
        senders.setdefault(handle(attempt.sender), []).append(attempt)
    return senders


def _parted(said: Corrections, person: Person, attempts: Attempts, leaving: Attempts) -> list[Act]:
    """Part some attempts from the rest, or else each sender from the others."""
    senders = _by_sender(attempts)
    rows = [name for name in person.handles if name.startswith(f"{LISTED}|")]
    if not leaving and len(senders) + len(rows) < 2:
        raise AuroraError(f"Tudo o que é de {person.name} veio de um lugar só. {_WHICH}")
    if leaving and len(leaving) == len(attempts) and not rows:
        raise AuroraError(f"Essas são todas as entregas de {person.name}: não há o que separar.")
    if leaving:
        parts = [[a for a in attempts if a not in leaving], list(leaving)]
    else:
        own = {id_key(id) for id in person.ids}
        parts = sorted(
            senders.values(), key=lambda part: id_key(part[0].sender.typed_id) not in own
        )
        parts[:0] = [[]] * (len(senders) == 1)
    groups = [_handles(part, senders, said) for part in parts]
    groups[0] += [name for name in senders if not any(name in group for group in groups)]
    vacant = dict(enumerate(parts))
    for row in sorted(rows, key=lambda row: _signer(row, vacant) is None):
        signer = _signer(row, vacant) if rows[1:] else None
        if vacant.pop(n := signer or 0, None) is None:
            groups.append([row])
        else:
            groups[n].append(row)
    return [Identity(tuple(g), keep=n == 0 and bool(leaving)) for n, g in enumerate(groups)]


def _signer(row: str, parts: Mapping[int, Attempts]) -> int | None:
    """Find the part that bears a roster row's id, or else its given name."""
    _, id, *given = row.split("|")
    senders = [(n, attempt.sender) for n, part in parts.items() for attempt in part]
    found = [n for n, sender in senders if id_key(sender.typed_id) == id]
    found += [n for n, s in senders if given and words(s.name or s.typed_name)[:1] == given]
    return found[0] if found else None


def _handles(part: Attempts, senders: Mapping[str, Attempts], said: Corrections) -> list[str]:
    """Name whole senders where possible, so that what they send later goes the same way."""
    whole = [name for name, sent in senders.items() if all(attempt in part for attempt in sent)]
    single = (a.id for a in part if handle(a.sender) not in whole or a.id in said.labels)
    return [*whole, *single]


def _ids(people: Sequence[Person]) -> str:
    return ", ".join(f"{person.id} ({person.name})" for person in people[:6])
