"""Where each student stands now: the scores, with the teacher's marks and lateness applied."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from sqlalchemy import Connection, select

from aurora.catalog import Catalog, Exercise, shipped
from aurora.errors import AuroraError
from aurora.folding import fold
from aurora.notebook.cells import Value
from autograder.course import Assignment, Question
from autograder.grading import ordinary
from autograder.grading.attempts import explain, in_order
from autograder.grading.gradebook import lateness, marks, verdicts, worksheets
from autograder.grading.gradebook.database import Gradebook
from autograder.grading.gradebook.records import Record, Records
from autograder.grading.gradebook.settings import Settings
from autograder.grading.gradebook.verdicts import Verdicts
from autograder.grading.gradebook.versions import course_version
from autograder.grading.intake import Attempt, Origin, Student, roster
from autograder.grading.intake.submission import Receipt
from autograder.grading.people import Person
from autograder.grading.people.clues import id_key
from autograder.grading.policy import Policy
from autograder.invocation import COMMAND, command_for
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
    basis: str = ""  # a digest of the answers that count and of all that scored them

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
        return sum(standing.pending for standing in self.graded)


def class_results(book: Gradebook, name: str, only: str | None = None) -> ClassResults:
    """Read an assignment's results, or one student's, settling late penalties on the way."""
    settings = book.settings
    with book.engine.begin() as connection:
        if (graded := Records(connection, name).graded()) is None:
            command = command_for("grade", settings.course.root)
            raise AuroraError(f"A atividade {name} ainda não foi corrigida. Use “{command}”.")
        reader = _Reader(connection, settings, settings.policy.counted(graded.assignment), only)
        standings = lateness.settle(connection, settings, name, reader.standings(), only)
    standings += reader.absentees(standings) if only is None else []
    standings.sort(key=lambda standing: (fold(standing.student.name), standing.student.id))
    outdated = only is None and graded.course not in ("", course_version(settings, name))
    policy, catalog = settings.policy, settings.course.catalog
    return ClassResults(
        reader.assignment, tuple(standings), policy, catalog, outdated, reader.verdicts
    )


class _Reader:
    """All that the gradebook has on the steps of an assignment that count."""

    def __init__(
        self, connection: Connection, settings: Settings, assignment: Assignment, only: str | None
    ) -> None:
        name, stored = assignment.name, Records(connection, assignment.name)
        self.assignment, self.policy = assignment, settings.policy
        catalog = settings.course.catalog
        self.exercises = [(q, ordinary.exercise_of(q, catalog)) for q in assignment.questions]
        self.records = stored.records(None if only is None else [only])
        self.attempts = stored.attempts({id for r in self.records.values() for id in r.attempts})
        self.results = stored.results(
            {n for r in self.records.values() for n in r.results.values()}
        )
        self.people = Records(connection).people()
        self.owners = {id_key(id): person for person in self.people for id in person.ids}
        self.verdicts = verdicts.read(connection, name)
        self.reported = worksheets.read(connection, name)
        self.grades = marks.by_cell(connection, t.grade, name, only)
        self.comments = marks.by_cell(connection, t.comment, name, only)
        self.keys = marks.submissions(connection, name, only).keys()
        self.enrolled = {row.id: row for row in connection.execute(select(t.student))}

    def standings(self) -> list[Standing]:
        people = {person.key: person for person in self.people}
        return [
            self._recorded(people[key], self.records[key])
            if key in self.records and key in people
            else self._unrecorded(key)
            for key in self.keys
        ]

    def absentees(self, found: Sequence[Standing]) -> list[Standing]:
        """List the rest of the roster. A member of a group that handed in shows its grade."""
        shown = {standing.student.id for standing in found}
        teams = {fold(m.name): s for s in found for a in s.attempts for m in self._members(a)}
        unsure = any(a.group and not self._members(a) for s in found for a in s.attempts)
        problem = (
            "Não entregou em seu nome, mas pode estar em um grupo." if unsure else "Não entregou."
        )
        names = Counter(fold(person.name) for person in self.people if person.listed)
        rest = []
        for person in (p for p in self.people if p.listed and p.expected and p.id not in shown):
            student = Student(person.id, person.name, Origin.UNKNOWN)
            absent = Standing(
                "", student, (), (problem,), classroom=person.classroom, ids=person.ids
            )
            if names[fold(person.name)] == 1 and (team := teams.get(fold(person.name))):
                remark = f"Entregou em grupo: a nota é a de {team.student.name}."
                absent = replace(absent, entries=team.entries, penalty=team.penalty)
                absent = replace(absent, problems=(), remarks=(remark,))
            rest.append(absent)
        return rest

    def _members(self, attempt: Attempt) -> Sequence[roster.Person]:
        """A zip doesn't say who is in a group. A worksheet that was exported to does."""
        reported = self.reported.get(worksheets.account_of(attempt)) if self.reported else None
        return reported.members if reported else ()

    def _recorded(self, person: Person, record: Record) -> Standing:
        used = record.choice.used
        attempts = tuple(
            replace(attempt, used=tuple(name for name, id in used.items() if id == attempt.id))
            for attempt in in_order([self.attempts[id] for id in record.attempts])
        )
        if any(map(self._members, attempts)):  # a group, whatever it is called
            person = replace(person, foreign=(), problems=())
        story = explain(
            person, attempts, record.choice, self.assignment, self.policy.attempts, self.owners
        )
        answers = {name: self.attempts[id].answers[name] for name, id in used.items()}
        results = {name: self.results[result] for name, result in record.results.items()}
        entries = self._entries(person.key, answers, story.faults, results)
        return Standing(
            person.key,
            self._named(_student(person, attempts), person.key),
            entries,
            story.problems + _above_maximum(entries),
            story.remarks,
            record.receipt,
            recorded=True,
            classroom=person.classroom,
            ids=person.ids,
            attempts=attempts,
            basis=record.basis,
        )

    def _unrecorded(self, key: str) -> Standing:
        problem = f"A nota veio do nbgrader, sem as respostas. Rode “{COMMAND} grade submitted”."
        student = self._named(Student(key, key, Origin.FOLDER), key)
        return Standing(key, student, self._entries(key, {}, {}, {}), (problem,))

    def _entries(
        self,
        key: str,
        answers: Mapping[str, Value],
        faults: Mapping[str, str],
        results: Mapping[str, Result],
    ) -> tuple[Entry, ...]:
        entries = []
        for question, exercise in self.exercises:
            if (grade := self.grades.get((key, question.notebook, question.cell))) is None:
                continue
            name, automatic = question.exercise, grade.auto_score or 0.0
            comment: Any = self.comments.get((key, question.notebook, question.answer_cell))
            answer = ordinary.shown(question, answers.get(name))
            machine = results.get(name) or Result(name, (), 0.0, answered=bool(automatic))
            entries.append(
                Entry(
                    exercise,
                    question,
                    answer,
                    faults.get(name, ""),
                    self.verdicts.applied(exercise, answer, machine),
                    lateness.earned(grade) if question.points else grade.extra_credit or 0.0,
                    automatic,
                    grade.manual_score,
                    ((comment and comment.manual_comment) or "").strip(),
                    grade.needs_manual_grade,
                    grade.notebook_id,
                    machine,
                    grade.id,
                    comment.id if comment else "",
                )
            )
        return tuple(entries)

    def _named(self, student: Student, key: str) -> Student:
        """Use the gradebook's name for a student known to us only by a folder."""
        if student.name != student.id:
            return student
        name = " ".join(filter(None, (self.enrolled[key].first_name, self.enrolled[key].last_name)))
        return replace(student, name=name or student.name)


def _student(person: Person, attempts: Sequence[Attempt]) -> Student:
    """Show a person with the LMS account through which they last handed this assignment in."""
    last = [attempt for attempt in attempts if attempt.sender.lms and attempt.lms_id] or attempts
    declared = person.ids[0] if person.ids else ""
    return Student(
        person.id, person.name, last[-1].origin, last[-1].lms_id, last[-1].lms_name, declared
    )


def _above_maximum(entries: Sequence[Entry]) -> tuple[str, ...]:
    return tuple(
        f"A nota manual de {entry.question.exercise} passa do valor atual do exercício."
        for entry in entries
        if 0 < entry.question.points < (entry.manual or 0)
    )
