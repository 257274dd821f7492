"""The teacher's corrections, each from the people as they are to the acts that make it."""

from collections.abc import Sequence

from aurora.errors import AuroraError
from aurora.folding import fold
from autograder.facts.attempts import Attempt
from autograder.facts.decisions import Act, Identity, Preference, Removal
from autograder.facts.names import alike, id_key, tidy
from autograder.people.clues import LISTED
from autograder.people.corrections import Corrections
from autograder.people.person import Person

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


def _ids(people: Sequence[Person]) -> str:
    return ", ".join(f"{person.id} ({person.name})" for person in people[:6])
