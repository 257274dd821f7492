"""Marks follow the attempt that was marked, when people are joined, split or removed.

They are lifted into a drawer, under their attempt, and put down on whoever then has that attempt.
A mark that finds no place stays there, in case the change is undone.
"""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import Any

from sqlalchemy import Connection

from autograder.course import Assignment, Question
from autograder.grading.gradebook import marks
from autograder.grading.gradebook.records import Kind, Record, Records
from autograder.grading.intake import Attempt
from autograder.nbgrader_adapter import tables as t

Lifted = dict[str, Any]


def lift(
    connection: Connection,
    assignment: Assignment,
    records: Mapping[str, Record],
    worth: Mapping[str, float],
    renamed: Mapping[str, str],
) -> None:
    """Take the teacher's work off these students' rows. `worth` is what the marks are out of."""
    stored = Records(connection, assignment.name)
    drawer = defaultdict(dict, stored.read(Kind.DRAWER))
    rows = _by_table(connection, assignment.name, records)
    for key, record in records.items():
        for question in assignment.questions:
            name = question.exercise
            lifted = {
                column: getattr(row, column)
                for table, row in _rows(rows, key, question)
                for column in marks.UNMARKED[table]
            }
            asked = [doubt for doubt in record.asked if doubt.partition("/")[0] == name]
            written = lifted.get("extra_credit") or lifted.get("manual_comment")
            if asked or written or lifted.get("manual_score") is not None:
                id = record.choice.used.get(name, record.attempts[0])
                more = {
                    "asked": asked,
                    "worth": worth.get(name),
                    "blank": name not in record.choice.used,
                }
                drawer[renamed.get(id, id)][name] = lifted | more
    for table, blank in marks.UNMARKED.items():
        t.update(connection, table, {row.id: blank for row in rows[table].values()})
    stored.write(Kind.DRAWER, drawer)


def put_down(
    connection: Connection,
    assignment: Assignment,
    records: Mapping[str, Record],
    attempts: Mapping[str, Attempt],
    worth: Mapping[str, float],
) -> dict[str, tuple[set[str], set[str]]]:
    """Return each student's doubts already asked, and the exercises marked on other answers."""
    stored = Records(connection, assignment.name)
    drawer = dict(stored.read(Kind.DRAWER))
    rows = _by_table(connection, assignment.name, records)
    changes: dict[Any, dict[str, Lifted]] = {table: {} for table in rows}
    found = {key: (set[str](), set[str]()) for key in records}
    for key, record in records.items():
        for question in assignment.questions:
            name, used = question.exercise, record.choice.used.get(question.exercise, "")
            if not (id := _marked([used, *reversed(record.attempts)], name, drawer)):
                continue
            lifted = drawer[id].pop(name)
            if lifted.get("manual_score") and lifted["worth"] and name in worth:
                lifted["manual_score"] = round(
                    lifted["manual_score"] * worth[name] / lifted["worth"], 6
                )
            for table, row in _rows(rows, key, question):
                blank = marks.UNMARKED[table]
                changes[table][row.id] = {
                    column: lifted.get(column, blank[column]) for column in blank
                }
            marked = None if lifted["blank"] else attempts[id].answers.get(name)
            same = marked == (attempts[used].answers[name] if used else None)
            found[key][0].update(lifted["asked"] if same else ())
            found[key][1].update(() if same else [name])
    for table, changed in changes.items():
        t.update(connection, table, changed)
    stored.delete(Kind.DRAWER, drawer)
    stored.write(Kind.DRAWER, {id: left for id, left in drawer.items() if left})
    return found


def _by_table(connection: Connection, name: str, records: Mapping[str, Record]) -> dict[Any, Any]:
    """Return these students' grades and their comments."""
    return {table: marks.by_cell(connection, table, name, records) for table in marks.UNMARKED}


def _marked(ids: Sequence[str], exercise: str, drawer: Mapping[str, Mapping[str, Lifted]]) -> str:
    """Name the first of these attempts that the teacher marked, or else was asked about."""
    having = [id for id in ids if exercise in drawer.get(id, {})]
    worked = ("manual_score", "extra_credit", "manual_comment")
    marked = [id for id in having if any(drawer[id][exercise].get(c) is not None for c in worked)]
    return next(iter(marked or having), "")


def _rows(
    rows: Mapping[Any, Mapping[Any, Any]], key: str, question: Question
) -> list[tuple[Any, Any]]:
    names = {t.grade: question.cell, t.comment: question.answer_cell}
    found = ((table, rows[table].get((key, question.notebook, names[table]))) for table in names)
    return [(table, row) for table, row in found if row]
