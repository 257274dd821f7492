"""What the teacher did with nbgrader's own tools: marks, comments, deadlines and removals."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from datetime import UTC, timedelta

from sqlalchemy import Connection, or_, select

from autograder.facts.attempts import Attempt, digest
from autograder.facts.book import Enrolment
from autograder.facts.decisions import Acceptance, Act, Comment, TypedMark
from autograder.facts.notes import Code, Note
from autograder.marking.holds import fingerprint
from autograder.marking.standing import Kind
from autograder.marking.term import Results
from autograder.nbgrader_adapter import rows
from autograder.nbgrader_adapter import tables as t
from autograder.nbgrader_adapter.copying import Cell, Copies, Copy, Layout, Place, Typed


@dataclass(frozen=True)
class Edits:
    """`withdrawn` are the attempts of removed students. `copies` are as the tables now stand."""

    acts: tuple[Act, ...] = ()
    withdrawn: frozenset[str] = frozenset()
    copies: Mapping[Place, Copy | None] = field(default_factory=dict)


def since(connection: Connection, copies: Copies, attempts: Mapping[str, Attempt]) -> Edits:
    """Compare the tables with what we last wrote in them."""
    acts: list[Act] = []
    withdrawn: set[str] = set()
    changed: dict[Place, Copy | None] = {}
    present = rows.everyone(connection)
    typed = {task: typed_in(connection, task, layout) for task, layout in copies.layouts.items()}
    for (task, key), copy in copies.rows.items():
        if (task, key) not in present:
            withdrawn.update(copy.attempts)
            changed[task, key] = None
        elif (now := typed[task].get(key, {})) != copy.typed:
            changed[task, key] = replace(copy, typed=now, version="")
            acts += _changes(connection, copy, now, copies.layouts[task], attempts)
    return Edits(tuple(acts), frozenset(withdrawn), changed)


def adopted(connection: Connection, results: Results, layout: Layout, copies: Copies) -> list[Act]:
    """Take the marks on rows that unconfigured nbgrader made, now that we have their answers."""
    task = results.task.name
    new = {s.key: s for s in results.graded if s.attempts and (task, s.key) not in copies.rows}
    acts: list[Act] = []
    for key, found in typed_in(connection, task, layout).items() if new else ():
        for entry in new[key].entries if key in new else ():
            name = entry.question.exercise
            before = Typed(entry.manual, entry.bonus, entry.comment)
            now = found.get(name, before)
            acts += acts_for(
                task, entry.attempt, name, entry.digest, layout.cells[name], before, now
            )
    return acts


def typed_in(connection: Connection, task: str, layout: Layout) -> dict[str, dict[str, Typed]]:
    """Read, by key and exercise, whatever isn't as a new row has it."""
    grade, comment = t.grade.c, t.comment.c
    marked = or_(grade.manual_score.is_not(None), grade.extra_credit != 0, grade.needs_manual_grade)
    grades = rows.by_cell(connection, t.grade, task, where=marked)
    comments = rows.by_cell(connection, t.comment, task, where=comment.manual_comment != "")
    found: dict[str, dict[str, Typed]] = defaultdict(dict)
    for key in {key for key, _, _ in (*grades, *comments)}:
        commented = set()  # several tests may share the cell that they are about
        for name, cell in layout.cells.items():
            row, said = (
                grades.get((key, cell.notebook, cell.grade)),
                comments.get((key, cell.notebook, cell.comment)),
            )
            typed = (
                Typed(row.manual_score, row.extra_credit or None, "", row.needs_manual_grade)
                if row
                else Typed()
            )
            if said and said.id not in commented:
                commented.add(said.id)
                typed = replace(typed, comment=said.manual_comment.strip())
            found[key] |= {name: typed} if typed != Typed() else {}
    return found


def acts_for(
    task: str, attempt: str, exercise: str, answer: str, cell: Cell, before: Typed, now: Typed
) -> Iterator[Act]:
    """Turn a change in one grade's row into what the teacher meant by it."""
    who = (attempt,)
    if (now.manual, now.bonus) != (before.manual, before.bonus):
        yield TypedMark(task, who, exercise, answer, now.manual, cell.points, now.bonus)
    if now.comment != before.comment:
        yield Comment(task, who, exercise, answer, now.comment)
    if before.pending and not now.pending and now.manual is None:
        codes = (Code.DOUBTFUL, Code.ANSWER_CHANGED)
        about = tuple(fingerprint(Note(code, exercise), answer) for code in codes)
        yield Acceptance(task, who, Kind.REVIEW, about, exercise)


def enrolled(connection: Connection) -> dict[str, str]:
    """Give each of nbgrader's students' names by their id."""
    students = connection.execute(select(t.student))
    return {row.id: " ".join(filter(None, (row.first_name, row.last_name))) for row in students}


def enrolments(connection: Connection, copies: Copies) -> tuple[Enrolment, ...]:
    """List the due dates, and the scores of those whose rows we didn't write."""
    found = []
    for (task, key), row in rows.everyone(connection).items():
        due = row.duedate and (row.duedate + (row.extension or timedelta())).replace(tzinfo=UTC)
        scores = None if (task, key) in copies.rows else _scores(connection, task, key)
        if due or scores is not None:
            found.append(Enrolment(key, task, due.timestamp() if due else 0, scores))
    dated = select(t.assignment).where(t.assignment.c.duedate.is_not(None))
    for row in connection.execute(dated):
        found.append(Enrolment("", row.name, row.duedate.replace(tzinfo=UTC).timestamp()))
    return tuple(found)


def _scores(connection: Connection, task: str, key: str) -> dict[str, float]:
    scores = {}
    for (_, notebook, cell), row in rows.by_cell(connection, t.grade, task, [key]).items():
        points = row.auto_score if row.manual_score is None else row.manual_score
        for name in (cell.removesuffix("-nota"), f"{notebook}.{cell}"):
            scores[name] = (points or 0) + (row.extra_credit or 0)
    return scores


def _changes(
    connection: Connection,
    copy: Copy,
    now: Mapping[str, Typed],
    layout: Layout,
    attempts: Mapping[str, Attempt],
) -> Iterator[Act]:
    """A row that nbgrader took away with its cell is no mark that the teacher cleared."""
    present = rows.by_cell(connection, t.grade, copy.task, [copy.key])
    for name, cell in layout.cells.items():
        id = copy.used.get(name, copy.attempts[0])
        if (copy.key, cell.notebook, cell.grade) in present and id in attempts:
            answer = digest(attempts[id].answers[name] if name in copy.used else None)
            before, after = copy.typed.get(name, Typed()), now.get(name, Typed())
            yield from acts_for(copy.task, id, name, answer, cell, before, after)
