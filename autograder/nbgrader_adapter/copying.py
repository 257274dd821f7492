"""Copying each standing into nbgrader's tables, for formgrader and `nbgrader export`."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from sqlalchemy import Connection, select

from autograder.facts.attempts import digest
from autograder.marking.standing import Standing
from autograder.marking.term import Results
from autograder.nbgrader_adapter import rows, structure
from autograder.nbgrader_adapter import tables as t
from autograder.nbgrader_adapter.settings import Settings

Place = tuple[str, str]  # a task and a student's key

_LOOKALIKES = str.maketrans({"<": "‹", ">": "›", "&": "＆", '"': "”", ",": " ", ";": " "})


@dataclass(frozen=True)
class Cell:
    """Where an exercise's grade and comment are in nbgrader's tables."""

    notebook: str
    grade: str
    comment: str
    points: float


@dataclass(frozen=True)
class Layout:
    cells: dict[str, Cell]
    version: str = ""


@dataclass(frozen=True)
class Typed:
    """The part of a grade that nbgrader's own tools may change."""

    manual: float | None = None
    bonus: float | None = None
    comment: str = ""
    pending: bool = False


@dataclass(frozen=True)
class Copy:
    """What we last wrote for one student, by which a change that is not ours shows."""

    task: str
    key: str
    version: str
    attempts: tuple[str, ...]
    used: dict[str, str]
    typed: dict[str, Typed] = field(default_factory=dict)
    name: str = ""


@dataclass(frozen=True)
class Copies:
    layouts: Mapping[str, Layout] = field(default_factory=dict)
    rows: Mapping[Place, Copy] = field(default_factory=dict)

    def updated(self, changes: Mapping[Place, Copy | None]) -> "Copies":
        merged = {**self.rows, **changes}
        return Copies(self.layouts, {place: copy for place, copy in merged.items() if copy})


def name_of(task: str, key: str) -> str:
    return f"{task}/{key}"


def layout_of(results: Results, settings: Settings) -> Layout:
    task = results.task
    cells = {q.exercise: Cell(q.notebook, q.cell, q.answer_cell, q.points) for q in task.questions}
    return Layout(cells, digest(cells, structure.version(settings, task)))


def write(
    connection: Connection, settings: Settings, results: Results, layout: Layout, before: Copies
) -> dict[Place, Copy | None]:
    """Bring one task's rows up to date. Return the copies that changed, with None for any gone."""
    task = results.task
    standings = {s.key: s for s in results.graded if s.attempts}
    copies = {key: _copy(standing, layout) for key, standing in standings.items()}
    earlier = {key: copy for (name, key), copy in before.rows.items() if name == task.name}
    changed = {key: standings[key] for key, copy in copies.items() if earlier.get(key) != copy}
    gone = earlier.keys() - copies.keys()
    moving = rows.submissions(connection, task.name, [*gone, *(changed.keys() & earlier.keys())])
    extensions = {id: row.extension for key, row in moving.items() for id in earlier[key].attempts}
    rows.withdraw(connection, task.name, gone)
    if before.layouts.get(task.name) != layout or changed:
        structure.follow_source(connection, settings, task)
    if changed:
        _enrol(connection, changed, earlier)
        rows.complete(connection, task.name, changed)
        _write_grades(connection, task.name, changed, copies, layout)
        _write_times(connection, task.name, changed, extensions)
    return {(task.name, key): copies.get(key) for key in (*changed, *gone)}


def _copy(standing: Standing, layout: Layout) -> Copy:
    pending = standing.pending
    typed = {
        entry.question.exercise: found
        for entry in standing.entries
        if entry.manual is not None or entry.bonus or entry.comment or pending
        for found in [
            Typed(entry.manual, entry.bonus, entry.comment, entry.question.exercise in pending)
        ]
        if found != Typed()
    }
    scores = [entry.automatic for entry in standing.entries]
    version = digest(layout.version, scores, standing.lateness.penalties)
    attempts = tuple(attempt.id for attempt in standing.attempts)
    used = {e.question.exercise: e.attempt for e in standing.entries if e.answer is not None}
    return Copy(
        standing.task.name, standing.key, version, attempts, used, typed, standing.person.name
    )


def _enrol(
    connection: Connection, standings: Mapping[str, Standing], earlier: Mapping[str, Copy]
) -> None:
    """Add the new students, and name those whom the teacher hasn't named through nbgrader."""
    known = {row.id: row for row in connection.execute(select(t.student))}
    t.insert(connection, t.student, [{"id": key} for key in standings if key not in known])
    names = {}
    for key, standing in standings.items():
        row, person = known.get(key), standing.person
        now = {"first_name": row and row.first_name, "last_name": row and row.last_name}
        ours = not any(now.values()) or (key in earlier and now == _split(earlier[key].name))
        if ours and person.name != person.id:
            names[key] = _split(person.name)
    t.update(connection, t.student, names)


def _split(name: str) -> dict[str, str | None]:
    """Split a name for formgrader and `nbgrader export`, neither of which escapes it."""
    family, _, given = name.partition(",")
    words = [word.lstrip("=+-@") for word in f"{given} {family}".translate(_LOOKALIKES).split()]
    first, *rest = [word for word in words if word] or [""]
    return {"first_name": first[:128] or None, "last_name": " ".join(rest)[:128] or None}


def _write_grades(
    connection: Connection,
    task: str,
    standings: Mapping[str, Standing],
    copies: Mapping[str, Copy],
    layout: Layout,
) -> None:
    grades = rows.by_cell(connection, t.grade, task, standings)
    comments = rows.by_cell(connection, t.comment, task, standings)
    scores: dict[str, t.Values] = {}
    texts: dict[str, t.Values] = {}
    for key, standing in standings.items():
        for entry in standing.entries:
            cell = layout.cells[name := entry.question.exercise]
            typed = copies[key].typed.get(name, Typed())
            scores[grades[key, cell.notebook, cell.grade].id] = {
                "auto_score": entry.automatic,
                "manual_score": typed.manual,
                "extra_credit": typed.bonus,
                "needs_manual_grade": typed.pending,
            }
            row = comments.get((key, cell.notebook, cell.comment))
            if row and (row.manual_comment or "").strip() != typed.comment and row.id not in texts:
                texts[row.id] = {"manual_comment": typed.comment or None}
    t.update(connection, t.grade, scores)
    t.update(connection, t.comment, texts)
    penalties = {
        row.id: {"late_submission_penalty": penalty}
        for (key, notebook), row in rows.notebooks(connection, task, standings).items()
        if (penalty := standings[key].lateness.penalties.get(notebook))
        != row.late_submission_penalty
    }
    t.update(connection, t.submitted_notebook, penalties)


def _write_times(
    connection: Connection,
    task: str,
    standings: Mapping[str, Standing],
    extensions: Mapping[str, Any],
) -> None:
    """nbgrader's time of a submission is that of the last attempt that counts."""
    changes = {}
    for key, row in rows.submissions(connection, task, standings).items():
        attempts = standings[key].attempts
        counting: Sequence[Any] = [a for a in attempts if standings[key].used(a)] or attempts
        stamp = next((a.receipt.timestamp for a in reversed(counting) if a.receipt.timestamp), "")
        granted = next(filter(None, (extensions.get(attempt.id) for attempt in attempts)), None)
        now = (t.parse_time(stamp) if stamp else row.timestamp, row.extension or granted)
        if now != (row.timestamp, row.extension):
            changes[row.id] = {"timestamp": now[0], "extension": now[1]}
    t.update(connection, t.submission, changes)


def forget_students(connection: Connection, keys: Collection[str]) -> None:
    """Remove those of these students who have no submission left."""
    busy = set(connection.scalars(select(t.submission.c.student_id))) if keys else set()
    t.delete(connection, t.student, [key for key in keys if key not in busy])
