"""A person's attempts, and which of them count, in words."""

from dataclasses import dataclass

from autograder.grading.gradebook import Standing
from autograder.grading.intake.submission import Attempt
from autograder.grading.policy import Attempts

RULES = {
    Attempts.NEWEST: "Em cada exercício vale a resposta mais recente. O que ficou em branco numa "
    "entrega não apaga o que veio antes.",
    Attempts.BEST: "Em cada exercício vale a resposta que tirou mais pontos.",
    Attempts.FIRST: "Em cada exercício vale a primeira resposta enviada.",
    Attempts.NEWEST_FILE: "Vale só a entrega mais recente, inteira.",
}


@dataclass(frozen=True)
class Told:
    when: str
    source: str
    outcome: str
    unread: tuple[str, ...]


def history(standing: Standing) -> list[Told]:
    return [
        Told(_when(attempt), attempt.source, _outcome(attempt, standing), attempt.unread)
        for attempt in standing.attempts
    ]


def attempts_used(standing: Standing) -> list[str]:
    """Say in a note, for whoever handed in more than once, where the answers came from."""
    if len(standing.attempts) < 2:
        return []
    counted = [entry.question.exercise for entry in standing.entries]
    used = {
        n: names
        for n, attempt in enumerate(standing.attempts, 1)
        if (names := [name for name in counted if name in attempt.used])
    }
    total = f"{len(standing.attempts)} tentativas"
    if len(used) < 2:
        return [f"{total}; vale a {n}ª." for n in used] or [f"{total}."]
    *others, main = sorted(used, key=lambda n: len(used[n]))
    parts = [f"a {n}ª em {', '.join(used[n])}" for n in sorted(others)]
    return [f"{total}; vale {'; '.join(parts)}; e a {main}ª no resto."]


def _when(attempt: Attempt) -> str:
    when = f"{attempt.time:%d/%m/%Y, %H:%M}" if attempt.time else "Sem data"
    return f"{when}, com atraso" if attempt.late else when


def _outcome(attempt: Attempt, standing: Standing) -> str:
    titles = [e.exercise.title for e in standing.entries if e.question.exercise in attempt.used]
    if not titles:
        return "Nenhuma resposta que vale veio daqui." if attempt.answers else "Sem respostas."
    answered = sum(entry.result.answered for entry in standing.entries)
    if len(titles) >= answered:
        return "Todas as respostas que valem vieram daqui."
    if len(titles) > max(3, answered / 2):
        return "Daqui vieram todas as outras respostas que valem."
    return f"Vale em “{'”, “'.join(titles)}”."
