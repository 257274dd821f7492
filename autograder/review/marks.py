"""Saving a typed mark or a comment, so that a stale page can neither lose nor bend one."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from typing import Any

from sqlalchemy import Connection, select

from aurora.errors import AuroraError
from autograder.grading.gradebook import Entry
from autograder.grading.reports.pages import number
from autograder.nbgrader_adapter import tables as t

FIELDS = ("manual_score", "extra_credit")
REMARKS = 9  # one for each number key


class RefusedError(AuroraError):
    """The request makes no sense, and sending it again won't help."""


class StaleError(RefusedError):
    """The mark changed after the page read it."""


def save_mark(connection: Connection, entry: Entry, sent: Mapping[str, Any]) -> None:
    """Save formgrader's two fields. `sent["seen"]`, if given, is the grade that the page showed."""
    row = connection.execute(select(t.grade).where(t.grade.c.id == entry.grade_id)).one()
    now, wanted = row._asdict(), {field: sent.get(field) for field in FIELDS}
    seen = sent.get("seen") or now
    stale = any(now[field] != seen.get(field) for field in (*FIELDS, "auto_score"))
    if stale and any(now[field] != wanted[field] for field in FIELDS):
        raise StaleError("Esta nota mudou depois que você abriu a página.")
    for field, value in wanted.items():
        if value is not None and value != now[field]:
            _check(field, value, entry.question.points)
    pending = wanted["manual_score"] is None and (entry.result.review or row.auto_score is None)
    t.update(connection, t.grade, {entry.grade_id: wanted | {"needs_manual_grade": pending}})


def _check(field: str, value: object, maximum: float) -> None:
    if isinstance(value, bool) or not isinstance(value, int | float) or not math.isfinite(value):
        raise RefusedError("A nota e o bônus têm de ser números.")
    if field == "manual_score" and not 0 <= value <= maximum:
        raise RefusedError(f"A nota vai de 0 a {number(maximum)}.")


def save_comment(connection: Connection, ids: Iterable[str], text: str, seen: str | None) -> str:
    """Save a comment, and return what was saved. One that the page hadn't seen stays, above it."""
    text, saved = text.encode(errors="replace").decode(), {}
    for row in connection.execute(select(t.comment).where(t.comment.c.id.in_(ids))):
        theirs = (row.manual_comment or "").strip()
        unseen = seen is not None and theirs != seen.strip() and theirs not in text
        saved[row.id] = f"{theirs}\n{text.removeprefix(seen or '')}".strip() if unseen else text
    if not saved:
        raise RefusedError("Esta resposta não está mais no livro de notas.")
    t.update(connection, t.comment, {id: {"manual_comment": c or None} for id, c in saved.items()})
    return max(saved.values(), key=len)


def remarks(connection: Connection, assignment: str) -> dict[str, list[str]]:
    """List the lines most used in the comments on each answer cell, to be used again."""
    query = (
        select(t.cell.c.name, t.comment.c.manual_comment)
        .select_from(t.comment.join(t.cell, t.cell.c.id == t.comment.c.cell_id))
        .join(t.notebook, t.notebook.c.id == t.cell.c.notebook_id)
        .join(t.assignment)
        .where(t.assignment.c.name == assignment, t.comment.c.manual_comment.is_not(None))
    )
    uses: dict[str, Counter[str]] = defaultdict(Counter)
    for cell, comment in connection.execute(query):
        uses[cell].update(filter(None, map(str.strip, comment.splitlines())))
    return {cell: [line for line, _ in lines.most_common(REMARKS)] for cell, lines in uses.items()}
