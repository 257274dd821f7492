"""Scoring a class and saving it. The teacher's marks and comments are never written to."""

import secrets
import shutil
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from typing import Any

from nbgrader.utils import parse_utc
from sqlalchemy import Connection, select

from aurora.errors import AuroraError
from aurora.notebook.cells import Value
from autograder.course import Assignment, Course, Question
from autograder.grading.gradebook import identity, marks, structure
from autograder.grading.gradebook.database import Gradebook
from autograder.grading.gradebook.records import Kind, Record, Records
from autograder.grading.intake import Origin, Submission
from autograder.grading.intake.roster import Person
from autograder.nbgrader_adapter import tables as t
from autograder.scoring import Mark, Result, score

Progress = Callable[[int, int], None]


def grade(
    book: Gradebook,
    assignment: Assignment,
    arrivals: Sequence[Submission] = (),
    source: str = "",
    roster: Sequence[Person] | None = None,
    progress: Progress = lambda done, total: None,
) -> list[Submission]:
    """Add the arrivals, score the whole class anew, and return those whose answers changed."""
    with book.engine.begin() as connection:
        earlier = _current(connection, assignment.name)
        enrolled = set(connection.scalars(select(t.student.c.id)))
    students = {key: record.submission.student for key, record in earlier.items()}
    placed = identity.place(arrivals, students, enrolled)
    records = earlier | {key: Record(arrival, source) for key, arrival in placed.items()}
    for done, (key, record) in enumerate(records.items(), 1):
        records[key] = _scored(record, assignment, book.settings.course)
        progress(done, len(records))
    # Files with no name on them that are gone from the same path have since been given one.
    gone = [
        key
        for key, student in students.items()
        if student.origin is Origin.UNKNOWN and earlier[key].source == source and key not in placed
    ]
    with book.engine.begin() as connection:
        gone = [key for key in gone if marks.withdraw_unmarked(connection, assignment.name, key)]
        Records(connection, assignment.name).delete(Kind.SUBMISSION, gone)
        if roster is not None:
            Records(connection, assignment.name).write(Kind.ROSTER, {"": roster})
        kept = {key: record for key, record in records.items() if key not in gone}
        _save(connection, book, assignment, kept, earlier)
    for key in gone:
        for folder in (book.settings.autograded, book.settings.feedback):
            shutil.rmtree(folder(key, assignment.name), ignore_errors=True)
    return [
        arrival
        for key, arrival in placed.items()
        if key in earlier and _changed(earlier[key].submission, arrival)
    ]


def grade_one(book: Gradebook, assignment: Assignment, key: str, submission: Submission) -> None:
    """Grade one student under a key that nbgrader chose."""
    record = _scored(Record(submission), assignment, book.settings.course)
    with book.engine.begin() as connection:
        earlier = _current(connection, assignment.name, key)
        _save(connection, book, assignment, {key: record}, earlier)


def _current(connection: Connection, assignment: str, only: str | None = None) -> dict[str, Record]:
    """Read the records, less those of students whom the teacher removed through nbgrader."""
    present = marks.submissions(connection, assignment, only)
    found = Records(connection, assignment).submissions(only)
    return {key: replace(record, results={}) for key, record in found.items() if key in present}


def _scored(record: Record, assignment: Assignment, course: Course) -> Record:
    answers = record.submission.answers
    results = {q.exercise: _score(q, answers.get(q.exercise), course) for q in assignment.questions}
    return replace(record, results=results)


def _score(question: Question, answer: Value, course: Course) -> Result:
    try:
        return score(
            question.exercise,
            answer,
            question.reference,
            model=course.model,
            catalog=course.catalog,
        )
    except AuroraError:
        raise
    except Exception as error:  # one odd answer must not stop the class
        mark = Mark("falha", "Correção automática", met=False, review=True)
        note = f"A correção automática falhou ({type(error).__name__}): falta a nota do professor."
        return Result(question.exercise, (mark,), 0.0, note=note)


def _changed(old: Submission, new: Submission) -> set[str]:
    return {name for name, value in old.answers.items() if new.answers.get(name, value) != value}


def _save(
    connection: Connection,
    book: Gradebook,
    assignment: Assignment,
    records: Mapping[str, Record],
    earlier: Mapping[str, Record],
) -> None:
    structure.follow_source(connection, book.settings, assignment)
    _enrol(connection, records)
    marks.complete(connection, assignment.name, records)
    grades = marks.by_cell(connection, t.grade, assignment.name)
    comments = marks.by_cell(connection, t.comment, assignment.name)
    handed_in = marks.submissions(connection, assignment.name)
    scores, times, stored = {}, {}, {}
    for key, record in records.items():
        before = earlier.get(key, record)
        changed = _changed(before.submission, record.submission)
        asked = set(before.asked) - changed
        for question in assignment.questions:
            name, row = question.exercise, grades[key, question.test_cell]
            result, comment = record.results[name], comments[key, question.answer_cell]
            if name in changed:
                pending = result.review or _is_marked(row) or bool(comment.manual_comment)
            else:
                pending = _still_pending(row, result.review, name in asked, comment.manual_comment)
            asked |= {name} if pending else set()
            points = result.points(question.points)
            scores[row.id] = {"auto_score": points, "needs_manual_grade": pending}
        receipt = record.submission.receipt
        if receipt.timestamp:
            times[handed_in[key].id] = {"timestamp": parse_utc(receipt.timestamp)}
        # `nbgrader release_feedback` stops at the first student who has no secret.
        secret = receipt.secret or before.submission.receipt.secret or secrets.token_hex(32)
        submission = replace(record.submission, receipt=replace(receipt, secret=secret))
        stored[key] = replace(record, submission=submission, asked=tuple(sorted(asked)))
    t.update(connection, t.grade, scores)
    t.update(connection, t.submission, times)
    Records(connection, assignment.name).write(Kind.SUBMISSION, stored)
    Records(connection, assignment.name).write(Kind.ASSIGNMENT, {"": assignment})


def _is_marked(grade: Any) -> bool:
    return grade.manual_score is not None or bool(grade.extra_credit)


def _still_pending(grade: Any, doubtful: bool, asked: bool, comment: str | None) -> bool:
    """Decide for an answer that is as it was: the teacher is asked about it once."""
    if asked:
        return bool(grade.needs_manual_grade and (doubtful or _is_marked(grade) or comment))
    return doubtful and grade.manual_score is None


def _enrol(connection: Connection, records: Mapping[str, Record]) -> None:
    """Add the new students, and name those whom the teacher hasn't named."""
    known = {row.id: row for row in connection.execute(select(t.student))}
    t.insert(connection, t.student, [{"id": key} for key in records if key not in known])
    names = {
        key: identity.gradebook_name(student.name)
        for key, record in records.items()
        if (student := record.submission.student).name != student.id
        and not (key in known and (known[key].first_name or known[key].last_name))
    }
    t.update(connection, t.student, names)
