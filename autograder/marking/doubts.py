"""Reasons to doubt a grade, besides what couldn't be read: whose work it is, and how it was got."""

from collections.abc import Iterator, Sequence

from autograder.facts.attempts import Attempt, Origin
from autograder.facts.names import id_key, id_keys, near
from autograder.facts.notes import Code, Note
from autograder.facts.releases import Release
from autograder.facts.worksheets import Status
from autograder.marking.entries import Verdicts, verdicts_on, with_verdicts, wording_of
from autograder.marking.gaps import Heard
from autograder.marking.ledger import Ledger
from autograder.marking.roll import Roll
from autograder.marking.standing import Entry, Lateness
from autograder.marking.work import Work
from autograder.people.clues import handle
from autograder.people.person import Person

SMALLEST_CLASS = 3  # fewer may all be absent


def about_answer(entry: Entry, work: Work, roll: Roll, verdicts: Verdicts) -> Iterator[Note]:
    name, result = entry.question.exercise, entry.result
    if entry.old_mark is not None or (
        work.attempts[1:] and _was_zeroed(entry, work, roll, verdicts)
    ):
        yield Note(Code.ANSWER_CHANGED, name, detail=f"{entry.old_mark or 0:g}")
    if entry.answer is None:
        if all(attempt.asked and name not in attempt.asked for attempt in work.attempts):
            yield Note(Code.ADDED_LATER, name)
        return
    garbled = any(n.exercise == name for n in work.choice.used[name].noted(Code.LOST_ACCENTS))
    if (strays := work.examined[name].strays) and not garbled:
        yield Note(Code.STRAY, name, detail=" ".join(stray[:200] for stray in strays[:3]))
    if result.review:
        labels = (mark.label for mark in result.marks if mark.review)
        yield Note(Code.DOUBTFUL, name, detail=result.note or "; ".join(labels))
    elif entry.question.kind and not result.marks:
        yield Note(Code.UNMARKED, name, detail=result.note)
    if group := roll.copied.get((work.person.id, name)):
        others = [f"{p.name} ({p.id})" for p in group.authors[:5] if p.id != work.person.id]
        more = f" e mais {len(group.authors) - 5}" if group.authors[5:] else ""
        code = Code.REFERENCE_COPY if group.versions[0].is_reference else Code.COPY
        yield Note(code, name, detail=", ".join(others) + more)
    for verdict in filter(None, verdicts_on(entry.exercise, entry.answer, entry.machine, verdicts)):
        now = wording_of(entry.exercise, verdict.subject.criterion)
        if verdict.wording and now and now != verdict.wording:
            yield Note(Code.REWORDED, name, verdict.wording, now)


def about_cases(work: Work, roll: Roll, releases: Sequence[Release]) -> Iterator[Note]:
    """Only cases that this course dealt to this person, for this task, count as they are."""
    setting, task = roll.setting, work.task
    for question in task.questions:
        name = question.exercise
        if not (examined := work.examined[name]).issued_to or not question.points:
            continue
        seed = examined.seed
        asking = (t for t in setting.tasks if name in setting.exercises[t.name])
        tasks = [t for t in asking if seed in [*map(t.seed, setting.turmas)]]
        if seed is None:
            yield Note(Code.UNDEALT_CASES, name)
        elif tasks and task not in tasks:
            yield Note(Code.TASKS_CASES, name, detail=tasks[0].title)
        elif not tasks and seed == setting.public_turma:
            yield Note(Code.PUBLIC_CASES, name)
        elif not tasks:
            yield Note(Code.FOREIGN_CASES, name)
            yield Note(Code.UNDEALT_CASES, name)
        if examined.aside > examined.result.fraction:
            points = f"{examined.aside * question.points:.1f}".replace(".", ",")
            yield Note(Code.BETTER_ASIDE, name, detail=points)
        yield from _whose_cases(examined.issued_to, work, roll)
        for earlier in _revealed(work.choice.used[name], work, roll, releases):
            then = roll.examine(question, earlier)
            same = (then.seed, id_key(then.issued_to)) == (seed, id_key(examined.issued_to))
            if same and then.result.fraction < examined.result.fraction:
                yield Note(Code.AFTER_FEEDBACK, name)


def about_sender(work: Work, roll: Roll, lateness: Lateness) -> Iterator[Note]:
    choice = work.choice
    yield from (Note(Code.LOOSE_FILE, name, a.source) for name, a in choice.unproven.items())
    yield from (Note(Code.UNKNOWN_ORDER, name, a.source) for name, a in choice.unordered.items())
    for attempt in work.attempts:
        if not attempt.answers and _may_be_a_namesakes(attempt, work, roll):
            yield Note(Code.ONLY_THE_NAME, file=attempt.source)
    rivals = [p for p in roll.claimed.get(work.person.id, ()) if roll.works[p.id].choice.used]
    loose = not (work.person.listed or any(attempt.sender.lms for attempt in work.attempts))
    if rivals and loose:
        yield Note(Code.SAME_NAME, detail=_either(rivals))
    seats = [seat for attempt in choice.used.values() for seat in work.seats.get(attempt.id, ())]
    if seats and all(seat.status is Status.DRAFT for seat in seats):
        yield Note(Code.DRAFT)
    reported = [a.last[1] for a in work.attempts if a.sender.origin is Origin.SCORM]
    if reported and max(reported) < lateness.due < roll.setting.now:
        yield Note(Code.EARLY_REPORT)
    if work.resent:
        yield Note(Code.RESENT_UNSEEN)
    for attempt in lateness.unknown:
        code = Code.LATENESS_UNKNOWN if attempt.sender.origin is Origin.MOODLE else Code.MAYBE_LATE
        if any(seat.was_due_before(lateness.due) for seat in work.seats.get(attempt.id, ())):
            code = Code.TWO_DEADLINES
        yield Note(code, file=attempt.source)
    if (group := roll.groups.get(work.person.id)) and group.person.id != work.person.id:
        yield Note(Code.GROUP_AND_OWN, detail=group.person.name)


def about_absence(person: Person, roll: Roll, heard: Heard, due: float) -> Iterator[Note]:
    """A zero is doubtful while the person's work may be under another row, or not yet here."""
    unplaced = id_key(person.name) in roll.unlisted_members or person.id in roll.stranded
    if roll.unknown_groups or unplaced:
        yield Note(Code.MAYBE_IN_GROUP)
    if rivals := roll.claimed.get(person.id):
        yield Note(Code.MAY_BE_THEIRS, detail=_either(rivals))
    elif person.masked or roll.has_masked:
        yield Note(Code.MAYBE_MASKED)
    if person.id in roll.reported:
        yield from [Note(Code.EARLY_REPORT)] * (roll.reported[person.id] < due)
    elif roll.reports and person.cohort not in heard.brought:
        yield Note(Code.NOT_IN_REPORT)
    elif _is_unheard(person, roll, heard) if heard.begun else roll.task.declared:
        yield Note(Code.CLASS_MISSING, detail=person.classroom)


def _either(people: list[Person]) -> str:
    return " ou ".join(person.name_and_id for person in people[:4])


def about_renaming(person: Person, roll: Roll, ledger: Ledger, empty: bool) -> Iterator[Note]:
    """Work and decisions stay under a task's old name. An `empty` task may be any that is gone."""
    if not (empty or roll.former_names):
        return
    kept = {attempt.task for attempt in roll.survey.left_behind(person)} & roll.former_names
    decided = ledger.tasks_of(person) - roll.survey.task_names
    for name in sorted(kept | (decided if empty else decided & roll.former_names))[:1]:
        yield Note(Code.TASK_RENAMED, detail=name)


def _is_unheard(person: Person, roll: Roll, heard: Heard) -> bool:
    """Someone who came late, and is in no class, may be of any whose work is yet to come."""
    sizes = roll.survey.class_sizes
    stray = not person.classroom and sizes[person.cohort] < SMALLEST_CLASS
    rooms = sizes if stray and person.cohort not in heard.brought else [person.cohort]
    return any(room not in heard.brought and sizes[room] >= SMALLEST_CLASS for room in rooms)


def _was_zeroed(entry: Entry, work: Work, roll: Roll, verdicts: Verdicts) -> bool:
    """Tell whether the teacher's verdicts took all the points of a text that was then replaced."""
    name = entry.question.exercise
    if entry.result is not entry.machine or not entry.score:
        return False
    for attempt in work.attempts:
        if (answer := attempt.answers.get(name)) not in (None, entry.answer):
            machine = roll.examine(entry.question, attempt).result
            if (
                machine.fraction
                > with_verdicts(entry.exercise, answer, machine, verdicts).fraction
                == 0
            ):
                return True
    return False


def _whose_cases(issued_to: str, work: Work, roll: Roll) -> Iterator[Note]:
    person, key, shown = work.person, id_key(issued_to), issued_to[:40]
    mine = (person, *work.members)
    ids = (id for p in mine for id in (p.id, *p.ids, *roll.survey.contacts.get(p.id, ())))
    if key in (own := id_keys(ids)):
        return
    others = [p for p in roll.solvers[key] if p.id != person.id]
    owner = roll.survey.with_id(key)
    if work.is_groups and not others and not (owner and work.members_known):
        return
    if classmate := owner or next(iter(others), None):
        yield Note(Code.CLASSMATES_CASES, file=shown, detail=classmate.name)
    elif not person.matricula:
        yield Note(Code.CASES_OF, file=shown)
    elif person.listed and any(near(key, id) for id in own):  # the roster says that it is nobody's
        yield Note(Code.MISTYPED_CASES, file=shown)
    else:
        yield Note(Code.OTHER_CASES, file=shown)


def _revealed(
    used: Attempt, work: Work, roll: Roll, releases: Sequence[Release]
) -> tuple[Attempt, ...]:
    """List the attempts, removed ones too, whose feedback went out before `used` had come."""
    known, removed = roll.survey.facts.attempts, roll.survey.corrections.removed
    others = [a for a in work.attempts if a is not used]
    others += (known[id] for id, who in removed.items() if who == work.person.id and id in known)
    return tuple(
        attempt
        for release in (releases if others else ())
        if used.id not in release.revealed and not 0 < used.received < release.time
        for attempt in others
        if attempt.id in release.revealed
    )


def _may_be_a_namesakes(attempt: Attempt, work: Work, roll: Roll) -> bool:
    """A file that gives nothing but a name may be from someone else who has it."""
    person, sender = work.person, attempt.sender
    if person.confirmed or sender.typed_id or sender.lasting or sender.group:
        return False
    if attempt.named_id and person.matricula:
        return id_key(attempt.named_id) not in id_keys(person.ids)
    answered = [a.sender for a in roll.survey.attempts(person) if a.answers]
    if not answered or sender.origin is Origin.FOLDER or handle(sender) in map(handle, answered):
        return False
    here = (a.sender.origin for a in work.attempts if a.answers)
    return not person.listed or (bool(sender.lms) and sender.origin in here)
