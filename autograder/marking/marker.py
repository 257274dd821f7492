"""From one person's work and the teacher's word to their standing. Every grade is made here."""

from collections.abc import Sequence
from dataclasses import replace

from autograder.facts.attempts import once
from autograder.facts.decisions import Acceptance, Exemption, Extension, GivenGrade
from autograder.facts.notes import Code, Note
from autograder.facts.releases import Release
from autograder.marking import doubts
from autograder.marking.entries import entry_of
from autograder.marking.gaps import Heard
from autograder.marking.holds import KINDS, ON_ONE_ANSWER, holds_of
from autograder.marking.lateness import due_of, lateness_of
from autograder.marking.ledger import Ledger, Said
from autograder.marking.roll import Roll
from autograder.marking.standing import Entry, Kind, Lateness, Standing, State
from autograder.marking.story import story_of
from autograder.marking.work import Work
from autograder.people.person import Person
from autograder.rules.policy import Policy
from autograder.scoring import Result

_ONLY_EXPLAIN = (Code.CASES_OF, Code.MISTYPED_CASES)


def marked(work: Work, roll: Roll, ledger: Ledger, releases: Sequence[Release]) -> Standing:
    """Mark what someone, or a group, handed in."""
    return excepted(earned(work, roll, ledger, releases), work, roll, ledger)


def earned(work: Work, roll: Roll, ledger: Ledger, releases: Sequence[Release]) -> Standing:
    """Mark the work alone, with no exemption or grade for the whole task."""
    task, setting, said = work.task, roll.setting, _said(work.person, roll, ledger)
    exercises, verdicts = setting.exercises[task.name], ledger.verdicts[task.assignment]

    entries = [entry_of(q, exercises[q.exercise], work, said, verdicts) for q in task.questions]
    extension = max(_extension(person, roll, ledger) for person in (work.person, *work.members))
    lateness = lateness_of(work, entries, extension, setting)
    points = sum(entry.score for entry in entries) - round(sum(lateness.penalties.values()), 2)

    story = story_of(work, setting.policy.attempts)
    notes = once(
        [
            *story.problems,
            *doubts.about_sender(work, roll, lateness),
            *doubts.about_cases(work, roll, releases),
            *doubts.about_renaming(work.person, roll, ledger, empty=False),
            *(n for entry in entries for n in doubts.about_answer(entry, work, roll, verdicts)),
        ]
    )
    holds = holds_of(notes, work, entries, said.all(Acceptance))

    open_doubts = {note for hold in holds if hold.kind is not Kind.REVIEW for note in hold.notes}
    standing = Standing(
        task,
        work.person,
        State.HANDED_IN,
        attempts=work.attempts,
        entries=tuple(entries),
        holds=holds,
        problems=tuple(note for note in notes if note in open_doubts or _is_lasting(note)),
        remarks=(*story.remarks, *(note for note in notes if note.code in _ONLY_EXPLAIN)),
        faults=story.faults,
        lateness=lateness,
        members=work.members,
    )
    return _worth(standing, round(points, 2), setting.policy)


def as_member(person: Person, group: Standing, roll: Roll, ledger: Ledger) -> Standing:
    """Give a member their group's result, holds and all."""
    remarks = (Note(Code.IN_GROUP, detail=group.person.name),)
    own = replace(group, person=person, via=group.person, members=(), remarks=remarks)
    return excepted(own, Work(roll.task, person, group.attempts), roll, ledger)


def absent(person: Person, roll: Roll, ledger: Ledger, heard: Heard) -> Standing:
    """Nothing handed in is a zero, once the task is over for this person."""
    task, work = roll.task, Work(roll.task, person)
    due = due_of(work, _extension(person, roll, ledger))
    over = (
        due < roll.setting.now if due else bool(heard.brought or roll.reports) or not task.declared
    )
    pending = bool(task.replaces) or not over
    notes = tuple(doubts.about_renaming(person, roll, ledger, empty=not heard.begun))
    notes = notes or (Note(Code.SENT_UNSEEN),) * (person.id in roll.unreceived)
    notes = notes or (() if pending else tuple(doubts.about_absence(person, roll, heard, due)))
    holds = holds_of(notes, work, (), _said(person, roll, ledger).all(Acceptance))
    problems = tuple(note for hold in holds for note in hold.notes)
    standing = Standing(task, person, State.ABSENT, holds=holds, problems=problems)
    if pending:
        standing = replace(standing, state=State.NOT_DUE, remarks=(Note(Code.NOT_DUE),))
    elif not problems:
        standing = replace(standing, problems=(Note(Code.ABSENT),))
    return excepted(replace(standing, lateness=Lateness(due)), work, roll, ledger)


def from_nbgrader(work: Work, roll: Roll, ledger: Ledger) -> Standing:
    """Show the scores of someone whom unconfigured nbgrader graded."""
    exercises, scores = roll.setting.exercises[work.task.name], work.scores or {}
    entries = tuple(
        Entry(exercises[name], question, None, "", "", result, result, score, score)
        for question in work.task.questions
        for name, score in [(question.exercise, scores.get(question.exercise, 0.0))]
        for result in [Result(name, (), 0.0, answered=bool(score))]
    )
    standing = Standing(
        work.task,
        work.person,
        State.HANDED_IN,
        entries=entries,
        problems=(Note(Code.FROM_NBGRADER),),
    )
    points = round(sum(entry.score for entry in entries), 2)
    return excepted(_worth(standing, points, roll.setting.policy), work, roll, ledger)


def excepted(standing: Standing, work: Work, roll: Roll, ledger: Ledger) -> Standing:
    """Apply the teacher's last exemption or grade for the whole task, which outweighs the rest."""
    said = _said(work.person, roll, ledger)
    acts = [act for act, _ in said.acts if isinstance(act, Exemption | GivenGrade)]
    if not acts:
        return standing
    act, reason = acts[-1], said.reason(acts[-1])
    unseen = isinstance(act, GivenGrade) and any(a.id not in act.seen for a in work.attempts)
    notes = (Note(Code.WORK_CHANGED, detail=f"{standing.provisional:g}"),) * unseen
    notes += (Note(Code.BEFORE_TASKS),) * (act.task != work.task.name)
    holds = holds_of(notes, work, (), said.all(Acceptance))
    plain = replace(
        standing,
        holds=holds,
        problems=notes if holds else (),
        lateness=Lateness(standing.lateness.due),
    )
    if isinstance(act, Exemption):
        return replace(plain, state=State.EXEMPT, remarks=(Note(Code.EXEMPT, detail=reason),))
    given = replace(plain, state=State.GIVEN, remarks=(Note(Code.GIVEN_GRADE, detail=reason),))
    return _worth(given, act.grade / act.scale * work.task.maximum, roll.setting.policy)


def _worth(standing: Standing, points: float, policy: Policy) -> Standing:
    task, points = standing.task, max(points, 0.0)
    if task.cap is not None and points > (top := task.cap / policy.scale * task.maximum):
        capped = Note(Code.CAPPED, detail=f"{task.cap:g}".replace(".", ","))
        standing, points = replace(standing, remarks=(*standing.remarks, capped)), top
    return replace(standing, points=points, provisional=policy.grade(points, task.maximum))


def _is_lasting(note: Note) -> bool:
    """A doubt about files still explains a grade once it is settled. One about a text doesn't."""
    return note.code not in _ONLY_EXPLAIN and KINDS.get(note.code) not in ON_ONE_ANSWER


def _said(person: Person, roll: Roll, ledger: Ledger) -> Said:
    return ledger.said(person, roll.task.name, roll.earlier_name)


def _extension(person: Person, roll: Roll, ledger: Ledger) -> float:
    """An extension never brings a deadline forward, even once the class's own has moved."""
    if not (found := _said(person, roll, ledger).last(Extension)):
        return 0
    task = roll.task
    later = task.due.timestamp() < found.due if task.due else found.task == task.name
    return found.due if later else 0
