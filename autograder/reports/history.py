"""A person's attempts, and which of them count, in words."""

from dataclasses import dataclass

from autograder.facts.attempts import Attempt, Origin
from autograder.marking.choosing import is_undated, time_of
from autograder.marking.standing import Standing
from autograder.marking.story import UNREAD, is_mended
from autograder.reports.wording import sentences, when
from autograder.rules.policy import Attempts

RULES = {
    Attempts.NEWEST: "Em cada exercício vale a resposta mais recente. O que ficou em branco numa "
    "entrega não apaga o que veio antes.",
    Attempts.BEST: "Em cada exercício vale a resposta que tirou mais pontos.",
    Attempts.FIRST: "Em cada exercício vale a primeira resposta enviada.",
    Attempts.NEWEST_FILE: "Vale só a entrega mais recente, inteira.",
}
_ROUTES = {
    Origin.NOTEBOOK: "arquivo avulso",
    Origin.UNKNOWN: "arquivo sem nome",
    Origin.SCORM: "dentro do Moodle",
}


@dataclass(frozen=True)
class Told:
    when: str
    source: str
    outcome: str
    unread: tuple[str, ...]
    mended: bool


def history(standing: Standing) -> list[Told]:
    return [
        Told(
            _when(attempt),
            attempt.source,
            _outcome(attempt, standing),
            sentences(attempt.noted(*UNREAD)),
            is_mended(attempt, standing.attempts),
        )
        for attempt in standing.attempts
    ]


def route(attempt: Attempt) -> str:
    """Say how an attempt came."""
    sender = attempt.sender
    return _ROUTES.get(sender.origin) or f"{sender.lms or 'pasta'} {sender.account}".strip()


def attempts_used(standing: Standing) -> list[str]:
    """Say in a note, for whoever handed in more than once, where the answers came from."""
    if len(standing.attempts) < 2:
        return []
    used = {
        n: names
        for n, attempt in enumerate(standing.attempts, 1)
        if (names := [entry.question.exercise for entry in standing.used(attempt)])
    }
    total = f"{len(standing.attempts)} tentativas"
    if len(used) < 2:
        return [f"{total}; vale a {n}ª." for n in used] or [f"{total}."]
    *others, main = sorted(used, key=lambda n: len(used[n]))
    parts = [f"a {n}ª em {', '.join(used[n])}" for n in sorted(others)]
    return [f"{total}; vale {'; '.join(parts)}; e a {main}ª no resto."]


def _when(attempt: Attempt) -> str:
    time = when(time_of(attempt))
    time = f"Antes de {time}" if is_undated(attempt) and time_of(attempt) > 1e6 else time
    return f"{time}, com atraso" if attempt.late else time


def _outcome(attempt: Attempt, standing: Standing) -> str:
    titles = [entry.exercise.title for entry in standing.used(attempt)]
    if not titles:
        return "Nenhuma resposta que vale veio daqui." if attempt.answers else "Sem respostas."
    answered = sum(entry.result.answered for entry in standing.entries)
    if len(titles) >= answered:
        return "Todas as respostas que valem vieram daqui."
    if len(titles) > max(3, answered / 2):
        return "Daqui vieram todas as outras respostas que valem."
    return f"Vale em “{'”, “'.join(titles)}”."
