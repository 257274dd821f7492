"""Which of a person's attempts counts for each exercise, and what is left to explain."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace

from aurora import kinds
from aurora.catalog import Catalog
from aurora.notebook.cells import Value
from autograder.course import Assignment, Question
from autograder.grading.intake import Attempt
from autograder.grading.intake.answers import once
from autograder.grading.people import Person
from autograder.grading.people.clues import id_key, near
from autograder.grading.policy import Attempts


@dataclass(frozen=True)
class Choice:
    """By exercise: the attempt that counts, what is odd in it, and whose cases it solves."""

    used: Mapping[str, str] = field(default_factory=dict)
    doubts: Mapping[str, str] = field(default_factory=dict)
    issued: Mapping[str, str] = field(default_factory=dict)


@dataclass(frozen=True)
class Story:
    """`faults` tell why an exercise has no answer; `problems` need the teacher, `remarks` don't."""

    faults: Mapping[str, str]
    problems: tuple[str, ...]
    remarks: tuple[str, ...]


def in_order(attempts: Sequence[Attempt]) -> list[Attempt]:
    """Sort by the time of the hand-in: the LMS's, else the file's own, else that of its copy."""
    timed = []
    for attempt in attempts:
        # The same work seen again is only a new download, unless other work came in between.
        others = (a for a in attempts if a.sender == attempt.sender and a is not attempt)
        again = any(
            attempt.first < seen < attempt.last for a in others for seen in (a.first, a.last)
        )
        seen = attempt.last if again else attempt.first
        seconds = attempt.received or attempt.created or seen[0]
        rank = (seconds, attempt.created, attempt.late, seen, attempt.id)
        timed.append((rank, replace(attempt, seconds=seconds)))
    return [attempt for _, attempt in sorted(timed, key=lambda pair: pair[0])]


def choose(
    person: Person,
    attempts: Sequence[Attempt],
    assignment: Assignment,
    catalog: Catalog,
    policy: Attempts,
    worth: Callable[[Question, Value], float],
) -> Choice:
    """Pick each exercise's answer from attempts that are in order."""
    counting = _counting(person, attempts)
    if policy is Attempts.NEWEST_FILE:
        counting = [attempt for attempt in counting if attempt.notebooks][-1:]
    used, doubts, issued = {}, {}, {}
    for question in assignment.questions:
        name = question.exercise
        if not (having := [attempt for attempt in counting if name in attempt.answers]):
            continue
        seeds = {a.id: _issued_to(question, a.answers[name], catalog) for a in having}
        having = _on_one_seed(having, seeds, person)
        if policy is Attempts.BEST and len(having) > 1:
            chosen = max(having, key=lambda attempt: worth(question, attempt.answers[name]))
        else:
            chosen = having[0 if policy is Attempts.FIRST else -1]
        odd = [chosen.doubts.get(name, ""), _strays(question, chosen.answers[name], catalog)]
        if policy is Attempts.NEWEST:
            newer = counting[counting.index(chosen) + 1 :]
            odd += [f"{a.faults[name]} Vale a anterior." for a in newer if _is_damaged(a, name)]
        for earlier in reversed(having[: having.index(chosen)]):  # sent again, it is as old as ever
            if earlier.answers[name] != chosen.answers[name]:
                break
            chosen = earlier
        used[name], doubts[name], issued[name] = chosen.id, " ".join(once(odd)), seeds[chosen.id]
    return Choice(used, _filled(doubts), _filled(issued))


def explain(
    person: Person,
    attempts: Sequence[Attempt],
    choice: Choice,
    assignment: Assignment,
    policy: Attempts,
    owners: Mapping[str, Person],
) -> Story:
    """Word every loss and doubt in the steps that count. `owners` has the course's people by id."""
    counting = _counting(person, attempts)
    readable = [attempt for attempt in counting if attempt.notebooks]
    considered = readable[-1:] if policy is Attempts.NEWEST_FILE else readable
    unread = once(sentence for attempt in reversed(counting) for sentence in attempt.unread)
    asked = [question for question in assignment.questions if question.points]
    lost = [(q, _loss(q, considered, assignment)) for q in asked if q.exercise not in choice.used]
    losses = [loss for _, loss in lost if loss]
    problems = [*person.problems]
    remarks = [*person.remarks, *(remark for attempt in counting for remark in attempt.remarks)]
    for attempt in attempts:
        mended = any(_replaces(other, attempt) for other in readable)
        (remarks if mended else problems).extend([*_foreign(person, attempt), *attempt.problems])
        if not losses and not attempt.notebooks:
            remarks += attempt.unread
    if losses:
        problems += unread
    if asked and not readable:
        problems.append(f"Não há nenhum caderno da atividade {assignment.name} na entrega.")
    elif asked and len(lost) == len(asked) and not losses:
        problems.append("Todas as respostas estão em branco: pode ser o arquivo errado.")
    else:
        problems += losses
    problems += [choice.doubts.get(question.exercise, "") for question in assignment.questions]
    for seed in once(choice.issued.get(question.exercise, "") for question in asked):
        _about_seed(seed, person, attempts, owners, problems, remarks)
    if any(attempt.late for attempt in attempts if attempt.id in choice.used.values()):
        remarks.append("O Canvas marcou a entrega como atrasada.")
    faults = {q.exercise: _with_cause(q, loss, unread, bool(readable)) for q, loss in lost if loss}
    return Story(faults, once(problems), once(r for r in remarks if r not in problems))


def _counting(person: Person, attempts: Sequence[Attempt]) -> list[Attempt]:
    """Leave out work in another's name, once there is any of the person's own."""
    own = [attempt for attempt in attempts if attempt.id not in person.foreign]
    return own if any(attempt.answers for attempt in own) else list(attempts)


def _issued_to(question: Question, answer: Value, catalog: Catalog) -> str:
    if question.kind:
        return ""
    exercise = catalog.exercise(question.exercise)
    issued_to = getattr(kinds.module(exercise.kind), "issued_to", None)
    return str(issued_to(exercise, answer)).strip() if issued_to else ""


def _on_one_seed(having: list[Attempt], seeds: Mapping[str, str], person: Person) -> list[Attempt]:
    """Keep the answers to the person's own cases, or else to those that they last worked on."""
    own = {id_key(id) for id in (person.id, *person.ids)}
    keys = {attempt.id: id_key(seeds[attempt.id]) for attempt in having}
    wanted = own if own & set(keys.values()) else {keys[having[-1].id]}
    return [attempt for attempt in having if keys[attempt.id] in wanted]


def _about_seed(
    seed: str,
    person: Person,
    attempts: Sequence[Attempt],
    owners: Mapping[str, Person],
    problems: list[str],
    remarks: list[str],
) -> None:
    key, own = id_key(seed), {id_key(id) for id in (person.id, *person.ids)}
    if key in own or any(attempt.group for attempt in attempts):
        return
    typed = {id_key(a.sender.typed_id) for a in attempts if a.id not in person.foreign}
    sentence = f"Respondeu aos casos da matrícula “{seed[:40]}”"
    if owner := owners.get(key):
        problems.append(f"{sentence}, que é de {owner.name}.")
    elif not person.ids:
        remarks.append(f"{sentence}.")
    elif key in typed or any(near(key, id) for id in own):
        remarks.append(f"{sentence}, que parece ser a sua, com um erro de digitação.")
    else:
        problems.append(f"{sentence}, que não é a sua.")


def _strays(question: Question, answer: Value, catalog: Catalog) -> str:
    found = [] if question.kind else kinds.strays(catalog.exercise(question.exercise), answer)
    shown = " ".join(stray[:200] for stray in found[:3])
    return shown and f"A resposta do exercício {question.exercise} foi alterada à mão: {shown}"


def _is_damaged(attempt: Attempt, exercise: str) -> bool:
    """Tell an answer that can't be read from one that was left out."""
    return attempt.faults.get(exercise, "").startswith("Não foi possível")


def _loss(question: Question, attempts: Sequence[Attempt], assignment: Assignment) -> str:
    """Say why an exercise has no answer. One that was left blank needs no word."""
    name = question.exercise
    having = [a for a in attempts if question.notebook in a.notebooks]
    if damaged := [attempt for attempt in having if _is_damaged(attempt, name)]:
        return damaged[-1].faults[name]
    if having:
        return having[-1].faults[name] if all(name in a.faults for a in having) else ""
    beside = (q for q in assignment.questions if q.notebook == question.notebook and q.points)
    return f"Falta o caderno {question.notebook}.ipynb ({', '.join(q.exercise for q in beside)})."


def _with_cause(question: Question, loss: str, unread: Sequence[str], readable: bool) -> str:
    """A notebook that came as a PDF, or cut short, isn't just missing."""
    if not loss.startswith("Falta") or not unread:
        return loss
    causes = [sentence for sentence in unread if question.notebook in sentence] or unread[:2]
    return " ".join([loss, *causes] if readable else causes)


def _replaces(other: Attempt, attempt: Attempt) -> bool:
    """Tell whether a later hand-in made up for one. A broken file has only its copy's time."""
    later = other.seconds > attempt.seconds or (not attempt.created and other.first > attempt.first)
    return later and bool(other.answers) and set(attempt.answers) <= set(other.answers)


def _foreign(person: Person, attempt: Attempt) -> Collection[str]:
    who = attempt.sender
    named = f"{who.typed_name} ({who.typed_id})" if who.typed_id else who.typed_name
    return [f"Há caderno em nome de outra pessoa: {named}."] * (attempt.id in person.foreign)


def _filled(sentences: Mapping[str, str]) -> dict[str, str]:
    return {name: sentence for name, sentence in sentences.items() if sentence}
