"""The one rule: a grade that there is reason to doubt is held until the teacher decides."""

from collections import defaultdict
from collections.abc import Iterable, Sequence

from autograder.facts.attempts import digest
from autograder.facts.decisions import Acceptance
from autograder.facts.notes import Code, Note
from autograder.marking.standing import Entry, Hold, Kind
from autograder.marking.work import Work

_CODES = {
    Kind.REVIEW: (Code.DOUBTFUL, Code.UNMARKED),
    Kind.COPY: (Code.COPY, Code.REFERENCE_COPY),
    Kind.OWNER: (
        Code.ANOTHERS_NAME,
        Code.SEVERAL_PEOPLE,
        Code.LOOSE_FILE,
        Code.ONLY_THE_NAME,
        Code.MAY_BE_THEIRS,
        Code.MAYBE_MASKED,
        Code.NAMELESS,
        Code.SAME_NAME,
        Code.MAYBE_UNLISTED,
        Code.MAYBE_MISPLACED,
        Code.SAME_NAME_AND_ID,
        Code.SAME_ID,
        Code.SAME_ACCOUNT,
        Code.CLASSMATES_CASES,
        Code.OTHER_CASES,
    ),
    Kind.KEY: (
        Code.SOLVED,
        Code.SOURCE_EDITION,
        Code.PUBLIC_CASES,
        Code.FOREIGN_CASES,
        Code.TASKS_CASES,
        Code.AFTER_FEEDBACK,
    ),
    Kind.ALTERED: (
        Code.STRAY,
        Code.UNDEALT_CASES,
        Code.CELL_DELETED,
        Code.CELL_DAMAGED,
        Code.OLDER_COUNTS,
        Code.CELL_EDITED,
        Code.LOST_ACCENTS,
        Code.TWO_ANSWERS,
        Code.BROKEN_COPY,
        Code.WORK_UNREAD,
        Code.FILE_UNREAD,
        Code.CUT_IN_REPORT,
        Code.NOTHING_READ,
        Code.NOT_IN_HAND_IN,
        Code.OTHER_TASK,
    ),
    Kind.ORDER: (Code.UNKNOWN_ORDER, Code.TWO_FILES, Code.BETTER_ASIDE),
    Kind.CHANGED: (
        Code.ANSWER_CHANGED,
        Code.WORK_CHANGED,
        Code.REWORDED,
        Code.ADDED_LATER,
        Code.BEFORE_TASKS,
        Code.TASK_RENAMED,
    ),
    Kind.DRAFT: (Code.DRAFT,),
    Kind.LATE: (Code.LATENESS_UNKNOWN, Code.MAYBE_LATE, Code.TWO_DEADLINES),
    Kind.GROUP: (Code.MAYBE_IN_GROUP, Code.GROUP_AND_OWN),
    Kind.MISSING: (
        Code.CLASS_MISSING,
        Code.NOT_IN_REPORT,
        Code.EARLY_REPORT,
        Code.SENT_UNSEEN,
        Code.RESENT_UNSEEN,
    ),
}
KINDS = {code: kind for kind, codes in _CODES.items() for code in codes}
ON_ONE_ANSWER = (Kind.REVIEW, Kind.COPY, Kind.CHANGED)


def holds_of(
    notes: Iterable[Note], work: Work, entries: Sequence[Entry], accepted: Sequence[Acceptance]
) -> tuple[Hold, ...]:
    """Gather the doubts that the teacher has neither accepted nor answered with a mark."""
    by_name = {entry.question.exercise: entry for entry in entries}
    covered = {about for act in accepted for about in act.about}
    attempts = tuple(attempt.id for attempt in work.attempts)
    found: dict[tuple[Kind, str], dict[str, Note]] = defaultdict(dict)
    for note in notes:
        entry = by_name.get(note.exercise)
        settled = entry and (entry.manual is not None or not entry.question.points)
        if settled or (kind := KINDS.get(note.code)) is None:
            continue
        exercise = note.exercise if kind in ON_ONE_ANSWER else ""
        if (
            about := fingerprint(note, entry.digest if entry and exercise else attempts)
        ) not in covered:
            found[kind, exercise].setdefault(about, note)
    rivals = {Kind.OWNER: work.choice.unproven, Kind.ORDER: work.choice.unordered}
    return tuple(
        Hold(
            kind,
            tuple(doubts.values()),
            (by_name[exercise].attempt,) if exercise else attempts or work.person.who,
            tuple(doubts),
            exercise,
            next(iter(rivals.get(kind, {}).values()), None),
        )
        for (kind, exercise), doubts in sorted(
            found.items(), key=lambda it: [*Kind].index(it[0][0])
        )
    )


def fingerprint(note: Note, work: str | Sequence[str]) -> str:
    """Name a doubt with its work: an answer's digest, or attempts' ids. A classmate is no part."""
    kind = KINDS[note.code]
    cause = kind if kind in (Kind.REVIEW, Kind.COPY) else note.code
    particular = note.detail if note.code is Code.REWORDED else ""
    named = note.file if kind is Kind.ALTERED else ""
    return digest(
        cause, note.exercise, particular, named, work if isinstance(work, str) else sorted(work)
    )
