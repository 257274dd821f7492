"""Parting a row that holds more than one person."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from aurora.errors import AuroraError
from autograder.facts.attempts import Attempt
from autograder.facts.book import Facts
from autograder.facts.decisions import Act, Identity
from autograder.facts.names import id_key, words
from autograder.people.clues import LISTED, handle, row_handle
from autograder.people.corrections import Corrections, corrections
from autograder.people.linking import link
from autograder.people.person import Person

Attempts = Sequence[Attempt]

_WHICH = "Diga que entregas são de outra pessoa (no terminal, com --attempt e o número)."


@dataclass(frozen=True)
class _Part:
    sent: Attempts
    rows: list[str]
    details: dict[str, str]


def split(facts: Facts, acts: Sequence[Act], person: Person, leaving: Attempts) -> list[Act]:
    """Give some attempts to a new person. With none named, part those who were last joined."""
    attempts, said = [facts.attempts[id] for id in person.attempts], corrections(acts)
    for earlier in () if leaving else _going_back(acts, person):
        if len(parts := _parts(facts, earlier, person)) > 1:
            senders = _by_sender(attempts)
            return [
                Identity((*_handles(part.sent, senders, said), *part.rows), part.details, False)
                for part in parts
            ]
    if not leaving and len({attempt.task for attempt in attempts}) > 1:
        raise AuroraError(f"Nada indica que {person.name} seja duas pessoas. {_WHICH}")
    return _parted(said, person, attempts, leaving)


def _going_back(acts: Sequence[Act], person: Person) -> Iterator[Corrections]:
    """Take back what the teacher said of who someone is, one act at a time."""
    kept = list(acts)
    for n, act in reversed([*enumerate(acts)]):
        if isinstance(act, Identity) and {*act.who} & {*person.handles}:
            del kept[n]
            yield corrections(kept)


def _parts(facts: Facts, said: Corrections, person: Person) -> list[_Part]:
    """List those whom a person's attempts and rows would belong to. A row follows its matrícula."""
    parts: list[_Part] = []
    found = link(facts.attempts.values(), facts.roster, said)
    for clues in sorted(found, key=lambda clues: not clues.attempts):
        sent = [attempt for attempt in clues.attempts if attempt.id in person.attempts]
        rows = [name for name in map(row_handle, clues.rows) if name in person.handles]
        signers = (
            part
            for part in (parts if rows and not sent else ())
            if not part.rows and clues.listed_ids & {id_key(a.sender.typed_id) for a in part.sent}
        )
        if signer := next(signers, None):
            signer.rows.extend(rows)
        elif sent or rows:
            parts.append(_Part(sent, rows, dict(said.details.get(clues.label, {}))))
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
