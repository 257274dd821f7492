"""Saving a term's changes. The teacher's marks and comments only ever move, or change scale."""

import secrets
import shutil
from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from typing import Any

from nbgrader.utils import parse_utc
from sqlalchemy import Connection

from aurora.notebook.cells import Value
from autograder.course import Assignment, Question
from autograder.grading import ordinary
from autograder.grading.gradebook import drawer, identity, marks, structure, verdicts
from autograder.grading.gradebook.records import Kind, Record, Records
from autograder.grading.gradebook.scores import Scores
from autograder.grading.gradebook.settings import Settings
from autograder.grading.gradebook.term import Term
from autograder.grading.intake.submission import Receipt
from autograder.nbgrader_adapter import tables as t
from autograder.scoring import Result

History = tuple[set[str], set[str]]  # the doubts already asked, and the answers that have changed


def save_term(
    connection: Connection, settings: Settings, before: Term, term: Term, scores: Sequence[Scores]
) -> None:
    """Write whatever differs, so that a run that changes nothing leaves the file as it is."""
    for kind, old, new in (
        (Kind.ROSTER, before.roster, term.roster),
        (Kind.DECISIONS, before.decisions, term.decisions),
        (Kind.PEOPLE, before.people, term.people),
    ):
        if new != old:
            Records(connection).write(kind, {"": new})
    identity.enrol(connection, term.people, before.people)
    for name in {*term.graded, *(found.graded.assignment.name for found in scores)}:
        records = Records(connection, name)
        records.delete(Kind.ATTEMPT, records.names(Kind.ATTEMPT) - term.attempts.keys())
        own = ((id, a) for id, a in term.attempts.items() if a.assignment == name)
        records.write(Kind.ATTEMPT, {id: a for id, a in own if before.attempts.get(id) != a})
        records.delete(Kind.RECORD, records.names(Kind.RECORD) - {*before.records.get(name, ())})
    for found in scores:
        _save_assignment(connection, settings, before, term, found)


def doubts(question: Question, result: Result) -> set[str]:
    """Name what the teacher would have to decide: the answer, and each doubtful criterion."""
    name = question.exercise
    criteria = {f"{name}/{mark.id}" for mark in result.marks if mark.review}
    unscored = question.kind and result.answered and not result.marks
    return {name, *criteria} if question.points and (criteria or unscored) else set()


def _save_assignment(
    connection: Connection, settings: Settings, before: Term, term: Term, scores: Scores
) -> None:
    assignment = scores.graded.assignment
    name, stored = assignment.name, Records(connection, assignment.name)
    earlier, was = before.records.get(name, {}), before.graded.get(name)
    gone = earlier.keys() - scores.keys
    moved = _moved(earlier, scores.records, stored.names(Kind.DRAWER), term.renamed) | gone
    worth = stored.one(Kind.WORTH) or (_points(was.assignment) if was else {})
    extensions = _extensions(connection, name, earlier, moved)
    if was and moved:
        lifted = {key: earlier[key] for key in moved if key in earlier}
        drawer.lift(connection, was.assignment, lifted, worth, term.renamed)
    _withdraw(connection, settings, name, gone, {person.key for person in term.people})
    if scores.followed:
        structure.follow_source(connection, settings, assignment)
    rebuilt = marks.submissions(connection, name) if scores.graded != was else ()
    marks.complete(connection, name, {*scores.records, *rebuilt})
    worth = _keep_shares(connection, assignment, worth)
    histories = {
        key: _history(earlier.get(key), record, before, term)
        for key, record in scores.records.items()
    }
    if taking := {key: record for key, record in scores.records.items() if key in moved}:
        histories |= drawer.put_down(connection, assignment, taking, term.attempts, worth)
    asked = _write_scores(connection, settings, term, scores, histories)
    records = {
        key: replace(record, asked=asked[key], receipt=_receipt(record, earlier.get(key), term))
        for key, record in scores.records.items()
    }
    _write_times(connection, name, records, term, extensions)
    stored.delete(Kind.RECORD, gone)
    stored.write(Kind.RECORD, {key: new for key, new in records.items() if earlier.get(key) != new})
    kept = (record for key, record in {**earlier, **records}.items() if key not in gone)
    needed, have = (
        {n for record in kept for n in record.results.values()},
        stored.names(Kind.RESULT),
    )
    stored.delete(Kind.RESULT, have - needed)
    stored.write(Kind.RESULT, {result: scores.results[result] for result in needed - have})
    if scores.graded != was:
        stored.write(Kind.ASSIGNMENT, {"": scores.graded})


def _moved(
    earlier: Mapping[str, Record],
    records: Mapping[str, Record],
    waiting: Collection[str],
    renamed: Mapping[str, str],
) -> set[str]:
    """List those who lose an attempt, or gain one that was another's or has marks waiting."""
    holders = {renamed.get(id, id): key for key, old in earlier.items() for id in old.attempts}
    return {
        key
        for key, record in records.items()
        for had in [set(earlier[key].attempts if key in earlier else ())]
        if had - {*record.attempts}
        or any(id in holders or id in waiting for id in {*record.attempts} - had)
    }


def _withdraw(
    connection: Connection, settings: Settings, name: str, gone: set[str], people: set[str]
) -> None:
    marks.withdraw(connection, name, gone, people)
    for key in gone:
        for folder in (settings.autograded(key, name), settings.feedback(key, name)):
            shutil.rmtree(folder, ignore_errors=True)
            if folder.parent.is_dir() and not any(folder.parent.iterdir()):
                folder.parent.rmdir()


def _points(assignment: Assignment) -> dict[str, float]:
    return {
        question.exercise: question.points for question in assignment.questions if question.points
    }


def _keep_shares(
    connection: Connection, assignment: Assignment, worth: Mapping[str, float]
) -> dict[str, float]:
    """Where a question's points have changed, turn a mark of 9 in 12 into 15 in 20."""
    for question in assignment.questions:
        if question.points and (old := worth.get(question.exercise)) not in (None, question.points):
            place = (question.notebook, question.cell)
            marks.rescale(connection, assignment.name, place, question.points / (old or 1))
    stored, now = Records(connection, assignment.name), {**worth, **_points(assignment)}
    if stored.one(Kind.WORTH) != now:
        stored.write(Kind.WORTH, {"": now})
    return now


def _answers(record: Record, term: Term) -> dict[str, Value]:
    return {name: term.attempts[id].answers[name] for name, id in record.choice.used.items()}


def _history(old: Record | None, record: Record, before: Term, term: Term) -> History:
    if old is None:
        return set(), set()
    then, now = _answers(old, before), _answers(record, term)
    changed = {name for name in old.results if then.get(name) != now.get(name)}
    return {doubt for doubt in old.asked if doubt.partition("/")[0] not in changed}, changed


def _write_scores(
    connection: Connection,
    settings: Settings,
    term: Term,
    scores: Scores,
    histories: Mapping[str, History],
) -> dict[str, tuple[str, ...]]:
    """Set the automatic scores and what is pending. Return all that the teacher has been asked."""
    assignment, catalog = scores.graded.assignment, settings.course.catalog
    grades = marks.by_cell(connection, t.grade, assignment.name, scores.records)
    comments = marks.by_cell(connection, t.comment, assignment.name, scores.records)
    decided = verdicts.read(connection, assignment.name)
    exercises = [(q, ordinary.exercise_of(q, catalog)) for q in assignment.questions]
    changes, all_asked = {}, {}
    for key, record in scores.records.items():
        (asked, changed), answers = histories[key], _answers(record, term)
        for question, exercise in exercises:
            name = question.exercise
            if (row := grades.get((key, question.notebook, question.cell))) is None:
                continue  # nbgrader's own commands took the cell away; `grade` puts it back
            comment = comments.get((key, question.notebook, question.answer_cell))
            machine = scores.results[record.results[name]]
            result = decided.applied(exercise, answers.get(name), machine)
            worked = row.manual_score is not None or row.extra_credit
            worked = bool(worked or (comment and comment.manual_comment))
            open_doubts = doubts(question, result)
            if name in changed or (name in asked and row.needs_manual_grade):
                pending = bool(open_doubts) or worked
            else:  # the teacher is asked each thing once
                pending = bool(open_doubts - asked) and row.manual_score is None
            asked |= {name, *open_doubts} if pending else set()
            points = result.points(question.points)
            if (row.auto_score, row.needs_manual_grade) != (points, pending):
                changes[row.id] = {"auto_score": points, "needs_manual_grade": pending}
        all_asked[key] = tuple(sorted(asked))
    t.update(connection, t.grade, changes)
    return all_asked


def _receipt(record: Record, old: Record | None, term: Term) -> Receipt:
    """`nbgrader release_feedback` stops at the first student who has no secret."""
    receipts = [term.attempts[id].receipt for id in reversed(record.attempts)]
    receipt = next((found for found in receipts if found.timestamp), receipts[0])
    secret = receipt.secret or (old and old.receipt.secret) or secrets.token_hex(32)
    return replace(receipt, secret=secret)


def _extensions(
    connection: Connection, name: str, earlier: Mapping[str, Record], moved: Collection[str]
) -> dict[str, Any]:
    """Note, by attempt, the extensions that nbgrader granted to those whose work is moving."""
    rows = marks.submissions(connection, name, moved)
    granted = {key: row.extension for key, row in rows.items() if row.extension and key in earlier}
    return {id: extension for key, extension in granted.items() for id in earlier[key].attempts}


def _write_times(
    connection: Connection,
    name: str,
    records: Mapping[str, Record],
    term: Term,
    extensions: Mapping[str, Any],
) -> None:
    """nbgrader's time of a submission is that of the last attempt that counts."""
    changes = {}
    for key, row in marks.submissions(connection, name, records).items():
        record = records[key]
        counting = [id for id in record.attempts if id in record.choice.used.values()]
        stamps = [term.attempts[id].receipt.timestamp for id in counting or record.attempts]
        stamp = next(filter(None, reversed(stamps)), "")
        granted = next((extensions[id] for id in record.attempts if id in extensions), None)
        now = (parse_utc(stamp) if stamp else row.timestamp, row.extension or granted)
        if now != (row.timestamp, row.extension):
            changes[row.id] = {"timestamp": now[0], "extension": now[1]}
    t.update(connection, t.submission, changes)
