"""Which of a person's attempts counts for each exercise."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field

from autograder.course import Question
from autograder.facts.attempts import Attempt, Origin, digest
from autograder.facts.names import alike, id_key, id_keys, looks_like_a_name
from autograder.marking.setting import Examined, Setting
from autograder.people.clues import handle
from autograder.people.person import Person
from autograder.rules.policy import Attempts
from autograder.rules.tasks import Task

Preferred = Mapping[str, Sequence[str]]  # the attempts vouched for, with those that each outranks
Examine = Callable[[Attempt], Examined]


@dataclass(frozen=True)
class Choice:
    """By exercise: the attempt that counts, and any with another answer that might.

    An `unproven` one could be anybody's. An `unordered` one may be the older or the newer.
    """

    counting: Sequence[Attempt] = ()
    used: dict[str, Attempt] = field(default_factory=dict)
    unproven: dict[str, Attempt] = field(default_factory=dict)
    unordered: dict[str, Attempt] = field(default_factory=dict)


def time_of(attempt: Attempt) -> float:
    """Return the LMS's time, else the file's own, else that of its copy."""
    return attempt.received or attempt.created or attempt.first[0]


def is_undated(attempt: Attempt) -> bool:
    """Tell work whose only time is that of an LMS's download, which says nothing of its own."""
    return bool(attempt.sender.lms) and not (attempt.received or attempt.created)


def in_order(attempts: Sequence[Attempt]) -> list[Attempt]:
    def rank(attempt: Attempt) -> tuple[object, ...]:
        # The same work seen again is only a new download, unless other work came in between.
        others = (a for a in attempts if a.sender == attempt.sender and a is not attempt)
        again = any(attempt.first < t < attempt.last for a in others for t in (a.first, a.last))
        seen = attempt.last if again else attempt.first
        seconds = attempt.received or attempt.created or seen[0]
        return seconds, attempt.created, attempt.late, seen, attempt.id

    return sorted(attempts, key=rank) if attempts[1:] else list(attempts)


def choose(
    person: Person, attempts: Sequence[Attempt], task: Task, setting: Setting, preferred: Preferred
) -> Choice:
    """Pick each exercise's answer from attempts that are in order."""
    if len(attempts) == 1:
        names = (q.exercise for q in task.questions if q.exercise in attempts[0].answers)
        return Choice(attempts, dict.fromkeys(names, attempts[0]))
    own = [attempt for attempt in attempts if attempt.id not in person.foreign]
    counting = own if any(attempt.answers for attempt in own) else list(attempts)
    proven = [a for a in counting if a.id in preferred or _is_proven(a, person)]
    choice = Choice(counting)
    for question in task.questions:
        _choose(choice, question, proven, person, setting, preferred)
    return choice


def _choose(
    choice: Choice,
    question: Question,
    proven: Sequence[Attempt],
    person: Person,
    setting: Setting,
    preferred: Preferred,
) -> None:
    name, policy = question.exercise, setting.policy.attempts

    def examine(attempt: Attempt) -> Examined:
        answer = attempt.answers.get(name)
        return setting.examine(question, answer, digest(answer))

    def differs(one: Attempt, other: Attempt) -> bool:
        return one.answers.get(name) != other.answers.get(name)

    having = _candidates(choice.counting, name, policy, preferred, person, examine)
    if not having:
        return
    chosen = _best(having, policy, examine)
    if sure := _candidates(proven, name, policy, preferred, person, examine):
        own = _best(sure, policy, examine)
        if differs(own, chosen):
            choice.unproven[name] = chosen
        chosen, having = own, [a for a in choice.counting if a in having or a in sure]
    for other in having if policy is not Attempts.BEST else ():
        matters = examine(other).result.fraction != examine(chosen).result.fraction
        if matters and _are_unordered(*sorted((other, chosen), key=having.index)):
            choice.unordered[name] = other
            if sure and other not in sure:
                choice.unproven[name] = other
    for earlier in reversed(having[: having.index(chosen)]):  # sent again, it is as old as ever
        whole = policy is Attempts.NEWEST_FILE
        if differs(earlier, chosen) or (whole and earlier.answers != chosen.answers):
            break
        chosen = earlier
    if name in chosen.answers:
        choice.used[name] = chosen


def _candidates(
    attempts: Sequence[Attempt],
    name: str,
    policy: Attempts,
    preferred: Preferred,
    person: Person,
    examine: Examine,
) -> list[Attempt]:
    """List those that could count: on the person's own cases, and not outranked by the teacher."""
    whole = policy is Attempts.NEWEST_FILE
    having = [a for a in attempts if (a.notebooks if whole else name in a.answers)]
    for id, outranked in preferred.items():
        if any(attempt.id == id for attempt in having):
            having = [attempt for attempt in having if attempt.id not in outranked]
    if whole or not having[1:]:
        return having
    seeds = {attempt.id: id_key(examine(attempt).issued_to) for attempt in having}
    own = id_keys((person.id, *person.ids))
    graded = [seed for seed in seeds.values() if seed]  # practice replaces no graded answer
    wanted = own & {*graded} or {*graded[-1:]}
    return [attempt for attempt in having if not wanted or seeds[attempt.id] in wanted]


def _best(having: Sequence[Attempt], policy: Attempts, examine: Examine) -> Attempt:
    if policy is Attempts.BEST:
        return max(having, key=lambda attempt: examine(attempt).result.fraction)
    if policy is not Attempts.FIRST:
        return having[-1]
    # The package has no moment of handing in: each report only catches the work on its way.
    running = having[0].sender.origin is Origin.SCORM
    return [a for a in having if a.sender == having[0].sender][-1] if running else having[0]


def _is_proven(attempt: Attempt, person: Person) -> bool:
    """Tell work whose sender an LMS, nbgrader or the teacher's folder names. Anyone can type."""
    sender = attempt.sender
    if sender.origin is not Origin.FOLDER:
        return bool(sender.lms)
    named = looks_like_a_name(sender.account, 1) and alike(sender.account, person.name)
    return sender.lasting or named or id_key(sender.account) in id_keys((person.id, *person.ids))


def _are_unordered(earlier: Attempt, later: Attempt) -> bool:
    """Work was handed in before its download, at no known time. One account's downloads follow."""
    if handle(earlier.sender) == handle(later.sender):
        return (is_undated(earlier) or is_undated(later)) and earlier.first > later.last
    return is_undated(later)
