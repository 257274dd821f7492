"""The acts that each of the teacher's decisions is made of. `Desk.decide` keeps them.

Each function checks its input, and gives no act for what is already so: sending twice is harmless.
"""

import math
from collections.abc import Collection, Iterable, Sequence
from datetime import datetime

from aurora.errors import AuroraError
from autograder.facts.attempts import Attempt
from autograder.facts.decisions import (
    Acceptance,
    Act,
    Comment,
    Exemption,
    Extension,
    GivenGrade,
    Grouping,
    Preference,
    Shortcut,
    TypedMark,
)
from autograder.marking.standing import Entry, Hold, Standing, State
from autograder.marking.term import Term
from autograder.people.person import Person
from autograder.reports.wording import number, when

LONGEST_COMMENT = 5_000
SHORTCUTS = range(1, 10)  # one for each number key


class RefusedError(AuroraError):
    """The request makes no sense, and sending it again won't help."""


class StaleError(RefusedError):
    """What the request is about changed after the teacher saw it."""


def accept(held: Iterable[tuple[Standing, Hold]]) -> list[Act]:
    """Let the automatic result stand. A group's hold, which its members share, is accepted once."""
    acts = (Acceptance(s.task.name, h.who, h.kind, h.about, h.exercise) for s, h in held)
    return list(dict.fromkeys(acts))


def mark(standing: Standing, entry: Entry, points: object, bonus: object = None) -> list[Act]:
    """Give one answer its points, or with None leave it the automatic ones."""
    top = entry.question.points
    typed = None if points is None else _number(points, top, f"A nota vai de 0 a {number(top)}.")
    extra = None if bonus is None else _number(bonus, 1000, "O bônus vai até 1000.", -1000) or None
    if (typed, extra) == (entry.manual, entry.bonus):
        return []
    if standing.state is State.GIVEN:
        raise RefusedError(
            f"{standing.person.name} tem uma nota lançada para a tarefa inteira, que os pontos de "
            "um exercício não mudam. Lance outra nota, ou desfaça aquela decisão."
        )
    where = standing.task.name, (entry.attempt,), entry.question.exercise, entry.digest
    return [TypedMark(*where, typed, top, extra)]


def comment(standing: Standing, entry: Entry, text: str) -> list[Act]:
    """Comment on one person's answer. No text withdraws the comment, on an earlier answer too."""
    text = _text(text)
    if text == entry.comment and (text or not entry.old_comment):
        return []
    return [
        Comment(standing.task.name, (entry.attempt,), entry.question.exercise, entry.digest, text)
    ]


def save_shortcut(term: Term, exercise: str, text: str) -> list[Act]:
    """Keep a comment for reuse, under the first free number."""
    saved = term.ledger.shortcuts[exercise]
    if not (text := _text(text)):
        raise RefusedError("Escreva o comentário antes de guardá-lo.")
    if text in saved.values():
        return []
    if not (free := [n for n in SHORTCUTS if n not in saved]):
        raise RefusedError("Já há nove comentários prontos neste exercício. Apague um deles.")
    return [Shortcut(exercise, free[0], text)]


def drop_shortcut(term: Term, exercise: str, number: int) -> list[Act]:
    return [Shortcut(exercise, number, "")] * (number in term.ledger.shortcuts[exercise])


def prefer(term: Term, standing: Standing, attempt: Attempt) -> list[Act]:
    """Say that an attempt is the person's own, and that its answers count before the others'."""
    if attempt not in standing.attempts:
        raise StaleError("Esta entrega não é mais desta pessoa.")
    others = tuple(other.id for other in standing.attempts if other is not attempt)
    said = next(iter(term.survey.preferred.items()), None) == (attempt.id, others)
    return [] if said else [Preference((attempt.id,), others)]


def extend(standing: Standing, due: datetime) -> list[Act]:
    if standing.task.due and due < standing.task.due:
        raise RefusedError(
            f"{when(due.timestamp())} é antes do prazo da turma, "
            f"{when(standing.task.due.timestamp())}. Confira o dia e o ano."
        )
    same = standing.lateness.due == due.timestamp()
    return [] if same else [Extension(standing.task.name, standing.person.who, due.timestamp())]


def exempt(standing: Standing) -> list[Act]:
    return [Exemption(standing.task.name, standing.person.who)] * (
        standing.state is not State.EXEMPT
    )


def give_grade(term: Term, standing: Standing, grade: object, reason: str) -> list[Act]:
    """Give one grade for a whole task, on the course's scale."""
    top = term.setting.policy.scale
    given = _number(grade, top, f"A nota vai de 0 a {number(top)}.")
    if not reason.strip():
        raise RefusedError("Diga o motivo da nota, como “fez a prova em papel”.")
    if standing.state is State.GIVEN and standing.grade == given:
        return []
    seen = tuple(attempt.id for attempt in standing.attempts)
    return [GivenGrade(standing.task.name, standing.person.who, given, top, seen)]


def name_group(term: Term, standing: Standing, members: Sequence[Person]) -> list[Act]:
    """Say for whom a row's work was handed in. They all get its grade."""
    if not standing.attempts or standing.via:
        raise RefusedError(f"{standing.person.name} não tem entrega própria nesta tarefa.")
    if not members or any(member.group for member in members):
        raise RefusedError("Indique as pessoas do grupo, uma a uma.")
    groups = term.roll(standing.task).groups
    for member in members:
        if (other := groups.get(member.id)) and other.person.id != standing.person.id:
            raise RefusedError(
                f"{member.name} já está no grupo de {other.person.name}. Mude antes aquele."
            )
    people = dict.fromkeys(members if standing.person.group else (standing.person, *members))
    who = tuple(attempt.id for attempt in standing.attempts)
    return [Grouping(standing.task.name, who, tuple(person.who for person in people))]


def held_in(
    standings: Iterable[Standing], kinds: Collection[str] = ()
) -> list[tuple[Standing, Hold]]:
    """List the open holds, or those of some kinds. A group's is listed under the group alone."""
    found: dict[object, tuple[Standing, Hold]] = {}
    for standing in sorted(standings, key=lambda standing: bool(standing.via)):
        for hold in standing.holds:
            if not kinds or hold.kind in kinds:
                found.setdefault((standing.task.name, hold.who, hold.about), (standing, hold))
    return list(found.values())


def _number(written: object, top: float, remedy: str, bottom: float = 0) -> float:
    """Read a number with a comma or a point. Anything else is refused, never cut to fit."""
    try:
        if isinstance(written, bool) or not isinstance(written, str | int | float):
            raise ValueError
        value = float(
            written.replace(",", ".").replace("_", "x") if isinstance(written, str) else written
        )
    except (ValueError, OverflowError):
        raise RefusedError(f"“{str(written)[:40]}” não é um número. {remedy}") from None
    if not (math.isfinite(value) and bottom <= value <= top):
        raise RefusedError(remedy)
    return value


def _text(text: str) -> str:
    if len(text) > LONGEST_COMMENT:
        raise RefusedError("O comentário passa de 5.000 caracteres.")
    return text.encode(errors="replace").decode().replace("\r\n", "\n").strip()
