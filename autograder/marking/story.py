"""What became of a person's files: every loss, and every doubt about what was read."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from autograder.course import Question
from autograder.facts.attempts import Attempt, once
from autograder.facts.notes import Code, Note
from autograder.marking.choosing import time_of
from autograder.marking.work import Work
from autograder.rules.policy import Attempts

UNREAD = (Code.WORK_UNREAD, Code.FILE_UNREAD, Code.NO_ANSWERS, Code.MORE_FILES, Code.CUT_IN_REPORT)

_ALARMS = (Code.SEVERAL_PEOPLE, Code.WORK_UNREAD, Code.BAD_TIMESTAMP, Code.CUT_IN_REPORT)
_ODDITIES = (
    Code.CELL_EDITED,
    Code.LOST_ACCENTS,
    Code.TWO_ANSWERS,
    Code.TWO_FILES,
    Code.BROKEN_COPY,
)
_LOSSES = (Code.CELL_DELETED, Code.CELL_DAMAGED)


@dataclass(frozen=True)
class Story:
    """`faults` tell why an exercise has no answer; `problems` need the teacher, `remarks` don't."""

    faults: Mapping[str, tuple[Note, ...]]
    problems: tuple[Note, ...]
    remarks: tuple[Note, ...]


def story_of(work: Work, policy: Attempts) -> Story:
    person, choice, task = work.person, work.choice, work.task
    readable = [attempt for attempt in choice.counting if attempt.notebooks]
    considered = readable[-1:] if policy is Attempts.NEWEST_FILE else readable
    unread = once(note for attempt in reversed(choice.counting) for note in attempt.noted(*UNREAD))
    asked = [question for question in task.questions if question.points]
    lost = {q.exercise: _loss(q, considered, work) for q in asked if q.exercise not in choice.used}
    losses = once(lost.values())
    problems = [*person.problems]
    remarks = [*person.remarks]
    for attempt in work.attempts:
        counts = attempt in choice.used.values()
        mended = not counts and any(_replaces(other, attempt) for other in readable)
        found = [*_foreign(attempt, work), *attempt.noted(*_ALARMS)]
        if attempt.id in person.foreign and Note(Code.JOINED_BY_NAME) in person.remarks:
            mended = False  # the later hand-in may be a namesake's
        (remarks if mended or _is_made_up_for(attempt, readable) else problems).extend(found)
        (problems if losses else remarks).extend(attempt.noted(Code.OTHER_TASK))
        (problems if counts else remarks).extend(attempt.noted(Code.SOURCE_EDITION, Code.SOLVED))
        remarks += attempt.noted(Code.STUDY_EDITION)
        remarks += [Note(Code.CANVAS_LATE)] * (counts and attempt.late)
        remarks += attempt.noted(*UNREAD) if not losses and not attempt.notebooks else ()
    problems += unread if losses else ()
    if asked and not readable:
        problems.append(Note(Code.NOTHING_READ, detail=task.assignment))
    elif asked and len(lost) == len(asked) and not losses:
        problems.append(Note(Code.ALL_BLANK))
    else:
        problems += losses
    for name, attempt in choice.used.items():
        problems += [note for note in attempt.noted(*_ODDITIES) if note.exercise == name]
        problems += _newer_but_damaged(name, work) if policy is Attempts.NEWEST else ()
    faults = {
        name: _with_cause(loss, unread, bool(readable)) for name, loss in lost.items() if loss
    }
    return Story(faults, once(problems), once(note for note in remarks if note not in problems))


def is_mended(attempt: Attempt, attempts: Sequence[Attempt]) -> bool:
    """Tell whether a later hand-in made up for what couldn't be read in this one."""
    return any(_replaces(other, attempt) for other in attempts)


def _is_made_up_for(attempt: Attempt, readable: Sequence[Attempt]) -> bool:
    """An answer that was sent again counts from the older attempt, which may be the damaged one."""
    return any(_replaces(other, attempt) and other.sender == attempt.sender for other in readable)


def _loss(question: Question, attempts: Sequence[Attempt], work: Work) -> Note | None:
    """Say why an exercise has no answer. One that was left blank needs no word."""
    name, notebook = question.exercise, question.notebook
    having = [attempt for attempt in attempts if notebook in attempt.notebooks]
    notes = [note for a in having for note in a.noted(*_LOSSES) if note.exercise == name]
    if damaged := [note for note in notes if note.code is Code.CELL_DAMAGED]:
        return damaged[-1]
    if having:
        return notes[-1] if len(notes) == len(having) else None
    if attempts and all(a.asked and name not in a.asked for a in attempts):
        return None  # it joined the task later
    beside = (q.exercise for q in work.task.questions if q.notebook == notebook and q.points)
    whole = any(a.whole and a.task == work.task.name for a in attempts)
    code = Code.NOT_IN_HAND_IN if whole else Code.NOTEBOOK_MISSING
    return Note(code, file=f"{notebook}.ipynb", detail=" ".join(beside))


def _newer_but_damaged(name: str, work: Work) -> list[Note]:
    counting, used = work.choice.counting, work.choice.used[name]
    same = [n for n, a in enumerate(counting) if a.answers.get(name) == used.answers[name]]
    return [
        replace(note, code=Code.OLDER_COUNTS)
        for attempt in counting[same[-1] + 1 :]
        for note in attempt.noted(Code.CELL_DAMAGED)
        if note.exercise == name
    ]


def _with_cause(loss: Note, unread: Sequence[Note], readable: bool) -> tuple[Note, ...]:
    """A notebook that came as a PDF, or cut short, isn't just missing."""
    if loss.code in _LOSSES or not unread:
        return (loss,)
    stem = loss.file.removesuffix(".ipynb")
    causes = [note for note in unread if stem in note.file] or unread[:2]
    return (loss, *causes) if readable else tuple(causes)


def _replaces(other: Attempt, attempt: Attempt) -> bool:
    """Tell whether a later hand-in made up for one. A broken file has only its copy's time."""
    later = time_of(other) > time_of(attempt) or (
        not attempt.created and other.first > attempt.first
    )
    later = later or (other.created == attempt.created and other.first > attempt.first)
    return later and bool(other.answers) and set(attempt.answers) <= set(other.answers)


def _foreign(attempt: Attempt, work: Work) -> list[Note]:
    who = attempt.sender
    named = f"{who.typed_name} ({who.typed_id})" if who.typed_id else who.typed_name
    return [Note(Code.ANOTHERS_NAME, detail=named)] * (attempt.id in work.person.foreign)
