"""Which task each attempt is for. Where that can't be told, the teacher is asked."""

from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import replace

from aurora.errors import AuroraError
from autograder.facts.attempts import Attempt, digest
from autograder.facts.notes import Code, Note
from autograder.rules.tasks import Task


class WhichTaskError(AuroraError):
    """Something could belong to several tasks, whose names are in `choices`."""

    def __init__(self, cause: str, choices: Sequence[Task]) -> None:
        self.cause, self.choices = cause, tuple(task.name for task in choices)
        super().__init__(f"{cause} Escolha com --task: {' ou '.join(self.choices)}.")


def wrong_task(source: str, theirs: str, wanted: str) -> AuroraError:
    return AuroraError(
        f"“{source}” parece ser d{theirs}, e não de {wanted}. Nada foi alterado. "
        "Confira o arquivo e a tarefa."
    )


def routed(
    attempts: Sequence[Attempt], tasks: Sequence[Task], wanted: Sequence[Task], source: str
) -> tuple[tuple[Attempt, ...], tuple[str, ...]]:
    """Return the attempts, each under its task, and a warning for any that is left out.

    An attempt comes with the task that its file names, if any. An LMS's download is of one task,
    so last week's file in it counts for this week, and last week's grade stays.
    """
    placed, warnings = [], []
    for assignment in dict.fromkeys(attempt.assignment for attempt in attempts):
        own = [attempt for attempt in attempts if attempt.assignment == assignment]
        possible = {task.name: task for task in tasks if task.assignment == assignment}
        chosen = [task for task in wanted if task.assignment == assignment]
        if len(chosen) == 1:
            _check(own, chosen[0], possible, source)
        loose = [a for a in own if not a.sender.lms and a.task in possible]
        rest = [a for a in own if a.sender.lms or a.task not in possible]
        if rest:
            usual = chosen[0] if len(chosen) == 1 else _told(rest, possible, source)
            placed += [_under(attempt, usual, possible) for attempt in rest]
        for attempt in loose:
            if len(chosen) == 1 and attempt.task != chosen[0].name:
                warnings.append(f"“{attempt.source}” é da tarefa {attempt.task}, e ficou de fora.")
            else:
                placed.append(_under(attempt, possible[attempt.task], possible))
    return tuple(placed), tuple(warnings)


def refuse_misfiled(arrivals: Sequence[Attempt], known: Collection[Attempt], source: str) -> None:
    """Refuse an LMS's download that another task already has, where this one has its own."""
    sent = [attempt for attempt in arrivals if attempt.sender.lms]
    filed = {(attempt.content, attempt.task) for attempt in known}
    homes, senders = dict(sorted(filed)), {(a.task, a.sender.name) for a in known if a.sender.lms}
    strays = Counter(
        (homes[a.content], a.task)
        for a in sent
        if a.content in homes and (a.content, a.task) not in filed
        if (a.task, a.sender.name) in senders
    )
    for (theirs, wanted), count in strays.most_common(1):
        served_both = any((content, theirs) in filed for content, task in filed if task == wanted)
        if 2 * count > len(sent) and not served_both:
            raise wrong_task(source, f"a tarefa {theirs}", wanted)


def _check(attempts: Sequence[Attempt], task: Task, possible: dict[str, Task], source: str) -> None:
    """Refuse a delivery whose files name another task, or answer only another's steps."""
    named = Counter(attempt.task for attempt in attempts if attempt.task in possible)
    unnamed = len(attempts) - named.total()
    for other, count in named.most_common(1):
        if other != task.name and count > max(named[task.name], unnamed):
            raise wrong_task(source, f"a tarefa {other}", task.name)
    answered = _answered(attempts, possible)
    if answered and task not in answered:
        raise wrong_task(source, f"a tarefa {answered[0].name}", task.name)


def _told(attempts: Sequence[Attempt], possible: dict[str, Task], source: str) -> Task:
    """Go by what nearly all the files say, or else by the only task that they answer."""
    named = Counter(attempt.task for attempt in attempts if attempt.task in possible)
    for name, count in named.most_common(1):
        if 3 * count > 2 * named.total():
            return possible[name]
    choices = [possible[name] for name in named] or _answered(attempts, possible)
    if len(choices := choices or list(possible.values())) > 1:
        raise WhichTaskError(f"“{source}” pode ser de mais de uma tarefa.", choices)
    return choices[0]


def _answered(attempts: Sequence[Attempt], possible: dict[str, Task]) -> list[Task]:
    names = {name for attempt in attempts for name in attempt.answers}
    return [task for task in possible.values() if any(q.exercise in names for q in task.questions)]


def _under(attempt: Attempt, task: Task, possible: dict[str, Task]) -> Attempt:
    notes = attempt.notes
    if attempt.task != task.name and attempt.task in possible:
        notes += (Note(Code.OTHER_TASK, file=attempt.source, detail=possible[attempt.task].title),)
    id = attempt.id if task.name == attempt.assignment else digest(attempt.id, task.name)
    asked = tuple(question.exercise for question in task.questions)
    return replace(attempt, task=task.name, id=id, notes=notes, asked=asked)
