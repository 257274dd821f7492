"""Where each student stands now: the scores, with the teacher's marks and lateness applied."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from sqlalchemy import select

from aurora.catalog import Catalog, Exercise, shipped
from aurora.errors import AuroraError
from aurora.folding import fold
from aurora.notebook.cells import Value
from autograder.course import Assignment, Question
from autograder.grading.gradebook import lateness, marks, verdicts
from autograder.grading.gradebook.database import Gradebook
from autograder.grading.gradebook.records import Record, Records
from autograder.grading.gradebook.verdicts import Verdicts
from autograder.grading.intake import Origin, Student, Submission
from autograder.grading.intake.roster import Person, match
from autograder.grading.intake.submission import Attempt, Receipt, Sender
from autograder.grading.policy import Policy
from autograder.invocation import COMMAND
from autograder.nbgrader_adapter import tables as t
from autograder.scoring import Result


@dataclass(frozen=True)
class Entry:
    """One student's exercise. `page` is the id of its notebook in formgrader."""

    exercise: Exercise
    question: Question
    answer: Value
    fault: str
    result: Result
    score: float
    automatic: float
    manual: float | None
    comment: str
    pending: bool
    page: str
    machine: Result  # `result` before the teacher's verdicts on its criteria
    grade_id: str
    comment_id: str


@dataclass(frozen=True)
class Standing:
    """`key` is the student's id in the gradebook: empty for someone who handed in nothing."""

    key: str
    student: Student
    entries: tuple[Entry, ...] = ()
    problems: tuple[str, ...] = ()
    remarks: tuple[str, ...] = ()
    receipt: Receipt = field(default_factory=Receipt)
    seconds_late: float = 0.0
    penalty: float = 0.0
    recorded: bool = False  # whether we hold the answers, which unconfigured nbgrader doesn't keep
    classroom: str = ""
    ids: tuple[str, ...] = ()
    attempts: tuple[Attempt, ...] = ()

    @property
    def score(self) -> float:
        return round(max(0.0, sum(entry.score for entry in self.entries) - self.penalty), 2)

    @property
    def pending(self) -> int:
        return sum(entry.pending for entry in self.entries)


@dataclass(frozen=True)
class ClassResults:
    assignment: Assignment
    standings: tuple[Standing, ...]
    policy: Policy = field(default_factory=Policy)
    catalog: Catalog = field(default_factory=shipped)
    outdated: bool = False  # the course has changed since it was last graded
    verdicts: Verdicts = verdicts.NONE

    @property
    def maximum(self) -> float:
        return round(sum(question.points for question in self.assignment.questions), 2)

    @property
    def graded(self) -> list[Standing]:
        return [standing for standing in self.standings if standing.key]

    @property
    def pending(self) -> int:
        return sum(standing.pending for standing in self.standings)


def class_results(book: Gradebook, name: str, only: str | None = None) -> ClassResults:
    """Read an assignment's results, or one student's, settling late penalties on the way."""
    with book.engine.begin() as connection:
        records = Records(connection, name)
        if (assignment := records.as_graded()) is None:
            raise AuroraError(f"A atividade {name} ainda não foi corrigida. Use “{COMMAND} grade”.")
        stored, roster = records.submissions(only), records.roster()
        grades = marks.by_cell(connection, t.grade, name, only)
        comments = marks.by_cell(connection, t.comment, name, only)
        penalties = lateness.settle_penalties(connection, book.settings, name, grades, only)
        submissions = marks.submissions(connection, name, only)
        enrolled = {row.id: row for row in connection.execute(select(t.student))}
        decided = verdicts.read(connection, name)
    standings = []
    for key, row in submissions.items():
        record = stored.get(key) or _unrecorded(key)
        submission = record.submission
        entries = tuple(
            _entry(
                book.settings.course.catalog.exercise(q.exercise),
                q,
                record,
                grades[key, q.test_cell],
                comments[key, q.answer_cell],
                decided,
            )
            for q in assignment.questions
            if (key, q.test_cell) in grades
        )
        standings.append(
            Standing(
                key,
                _named(submission.student, enrolled[key]),
                entries,
                submission.problems + _above_maximum(entries),
                submission.remarks,
                submission.receipt,
                lateness.seconds_late(row),
                round(penalties.get(key, 0.0), 2),
                recorded=key in stored,
                ids=tuple(filter(None, [submission.student.declared_id])),
                attempts=(_attempt(submission),),
            )
        )
    if only is None:
        standings = _with_distinct_ids(_with_roster(standings, roster) if roster else standings)
    standings.sort(key=lambda standing: (fold(standing.student.name), standing.student.id))
    settings = book.settings
    return ClassResults(
        assignment, tuple(standings), settings.policy, settings.course.catalog, verdicts=decided
    )


def _attempt(submission: Submission) -> Attempt:
    who = submission.student
    lms = who.origin.title() if who.lms_id else ""
    sender = Sender(who.origin, who.lms_id, who.lms_name, who.name, who.declared_id, lms)
    answers = {name: value for name, value in submission.answers.items() if value}
    late = any("atrasada" in remark for remark in submission.remarks)
    return Attempt(sender, answers, late=late, receipt=submission.receipt, used=tuple(answers))


def _unrecorded(key: str) -> Record:
    problem = f"A nota veio do nbgrader, sem as respostas. Rode “{COMMAND} grade submitted”."
    return Record(Submission(Student(key, key, Origin.FOLDER), {}, problems=(problem,)))


def _entry(
    exercise: Exercise,
    question: Question,
    record: Record,
    grade: Any,
    comment: Any,
    decided: Verdicts,
) -> Entry:
    name = question.exercise
    result = record.results.get(name) or Result(name, (), 0.0, answered=bool(grade.auto_score))
    return Entry(
        exercise,
        question,
        record.submission.answers.get(name),
        record.submission.faults.get(name, ""),
        decided.applied(exercise, record.submission.answers.get(name), result),
        lateness.earned(grade),
        grade.auto_score or 0.0,
        grade.manual_score,
        (comment.manual_comment or "").strip(),
        grade.needs_manual_grade,
        grade.notebook_id,
        result,
        grade.id,
        comment.id,
    )


def _named(student: Student, enrolled: Any) -> Student:
    """Use the gradebook's name for a student known to us only by a folder."""
    name = " ".join(filter(None, (enrolled.first_name, enrolled.last_name)))
    return replace(student, name=name) if name and student.name == student.id else student


def _above_maximum(entries: Sequence[Entry]) -> tuple[str, ...]:
    return tuple(
        f"A nota manual de {entry.question.exercise} passa do valor atual do exercício."
        for entry in entries
        if (entry.manual or 0) > entry.question.points
    )


def _with_roster(standings: Sequence[Standing], roster: Sequence[Person]) -> list[Standing]:
    pairs = match(roster, [standing.student for standing in standings])
    merged = []
    for position, standing in enumerate(standings):
        student = standing.student
        if position not in pairs:
            standing = _flagged(standing, "Não achei este estudante na lista da turma.")
        else:
            person = roster[pairs[position]]
            unnamed = student.name in (student.id, student.lms_name)
            if unnamed and student.origin is not Origin.MOODLE and person.name not in person.ids:
                student = replace(student, name=person.name)
            standing = replace(standing, student=student)
        merged.append(standing)
    present = set(pairs.values())
    return merged + [
        Standing("", Student(person.id, person.name, Origin.UNKNOWN), problems=("Não entregou.",))
        for position, person in enumerate(roster)
        if position not in present
    ]


def _with_distinct_ids(standings: Sequence[Standing]) -> list[Standing]:
    """Where two people share an id, show each under one that tells them apart."""
    uses = Counter(standing.student.id for standing in standings)
    distinct = []
    for position, standing in enumerate(standings):
        id = standing.student.id
        if uses[id] > 1 and standing.key != id:
            student = replace(standing.student, id=standing.key or f"{id} (lista, {position + 1})")
            standing = _flagged(replace(standing, student=student), f"Há outra linha com “{id}”.")
        distinct.append(standing)
    return distinct


def _flagged(standing: Standing, problem: str) -> Standing:
    return replace(standing, problems=(*standing.problems, problem))
