"""The teacher's four corrections, each from the people as they are to new decisions."""

from collections.abc import Mapping, Sequence

from aurora.errors import AuroraError
from aurora.folding import fold
from autograder.grading.intake import Attempt
from autograder.grading.intake.text import alike, tidy
from autograder.grading.people.clues import handle, id_key
from autograder.grading.people.decisions import Decisions
from autograder.grading.people.person import Person

Attempts = Sequence[Attempt]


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
            raise AuroraError(f"“{who}” serve para mais de uma pessoa. Use um id: {_ids(found)}.")
    similar = [person for person in people if alike(person.name, who)]
    hint = f"Talvez seja: {_ids(similar)}." if similar else "Use um id da lista de pessoas."
    raise AuroraError(f"Não há ninguém com o id ou o nome “{who}”. {hint}")


def join(said: Decisions, people: Sequence[Person]) -> Decisions:
    """Make these one person, who goes by the first one's name unless the roster gives another."""
    if len({person.id for person in people}) < 2:
        raise AuroraError(f"{people[0].name} já é uma pessoa só. Indique duas diferentes.")
    first, named = people[0], [person for person in people if person.name != person.id]
    details = {"name": first.name} if len({p.name for p in named}) > 1 and first.ids else {}
    if sum(person.listed for person in people) == 1:
        details = {}
    elif first.ids and any(person.ids not in ((), first.ids) for person in people):
        details["id"] = first.ids[0]
    return said.as_one([name for person in people for name in person.handles], details)


def split(said: Decisions, person: Person, attempts: Attempts, leaving: Attempts) -> Decisions:
    """Give some attempts to a new person. With none named, part each account from the others."""
    senders: dict[str, list[Attempt]] = {}
    for attempt in attempts:
        senders.setdefault(handle(attempt.sender), []).append(attempt)
    rows = [name for name in person.handles if name.startswith("lista|")]
    if not leaving and len(senders) + len(rows) < 2:
        raise AuroraError(
            f"Tudo o que é de {person.name} veio de um lugar só. "
            "Diga com --attempt o número de cada entrega que é de outra pessoa."
        )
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
    groups[0] += rows[:1]
    for n, group in enumerate([*groups, *([row] for row in rows[1:])]):
        said = said.as_one(group, {}, keep=n == 0 and bool(leaving))
    return said


def rename(said: Decisions, person: Person, people: Sequence[Person], **given: str) -> Decisions:
    """Set a name, an id or a class."""
    if not (details := {key: tidy(value) for key, value in given.items() if tidy(value)}):
        raise AuroraError("Diga o que muda: o novo nome, --id ou --class.")
    key = id_key(details.get("id", ""))
    others = (p for p in people if p is not person and key and key in map(id_key, (p.id, *p.ids)))
    if (other := next(others, None)) and (other.attempts or person.listed):
        raise AuroraError(
            f"O id “{details['id']}” já é de {other.name}. Se é a mesma pessoa, use join."
        )
    return said.as_one([*person.handles, *(other.handles if other else ())], details)


def remove(said: Decisions, person: Person, attempts: Attempts = ()) -> Decisions:
    """Set aside some attempts, or with none named all that the person has so far."""
    rows = [name for name in person.handles if name.startswith("lista|")]
    gone = [attempt.id for attempt in attempts] or [*person.attempts, *rows]
    return said.without(gone, person.id)


def _handles(part: Attempts, senders: Mapping[str, Attempts], said: Decisions) -> list[str]:
    """Name whole senders where possible, so that what they send later goes the same way."""
    whole = [name for name, sent in senders.items() if all(attempt in part for attempt in sent)]
    single = (a.id for a in part if handle(a.sender) not in whole or a.id in said.labels)
    return [*whole, *single]


def _ids(people: Sequence[Person]) -> str:
    return ", ".join(f"{person.id} ({person.name})" for person in people[:6])
