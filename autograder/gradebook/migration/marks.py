"""The teacher's verdicts, marks and comments in formats 1 and 2, as decisions."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from aurora.catalog import Catalog
from autograder.course import Question
from autograder.facts.attempts import Attempt, digest
from autograder.facts.decisions import (
    Act,
    Comment,
    Source,
    Subject,
    TypedMark,
    Verdict,
    text_digest,
)
from autograder.gradebook.migration.records import Filed, Records
from autograder.nbgrader_adapter import edits
from autograder.nbgrader_adapter.copying import Cell, Copy, Layout, Typed
from autograder.scoring.kinds.text import written

_UNKNOWN = "?"  # stands for the digest of an answer that has since been replaced


@dataclass(frozen=True)
class Converted:
    acts: Sequence[tuple[Act, ...]]
    layout: Layout
    copies: Mapping[tuple[str, str], Copy]


def converted(
    records: Records,
    name: str,
    filed: Mapping[str, Filed],
    attempts: Mapping[str, Attempt],
    catalog: Catalog,
) -> Converted:
    worth = records.one(name, "worth") or {}
    layout = Layout({q["exercise"]: _cell(q, worth) for q in records.questions(name)})
    verdicts = list(_verdicts(records, name))
    acts: list[Act] = [*verdicts, *_displaced(records, name, filed, attempts, worth)]
    decided = {verdict.subject for verdict in verdicts}
    typed, copies = edits.typed_in(records.connection, name, layout), {}
    for key, row in filed.items():
        found = typed.get(key, {})
        for exercise, cell in layout.cells.items():
            id = row.used.get(exercise, row.attempts[0])
            answer, now = attempts[id].answers.get(exercise), found.get(exercise, Typed())
            replaced = now.pending and now.manual is not None
            asked = _was_asked(row.results.get(exercise), exercise, answer, decided, catalog)
            about = _UNKNOWN if replaced else digest(answer if exercise in row.used else None)
            acts += edits.acts_for(name, id, exercise, about, cell, Typed(pending=asked), now)
        copies[name, key] = Copy(name, key, "", tuple(row.attempts), dict(row.used), found)
    return Converted([(act,) for act in acts], layout, copies)


def _cell(stored: Any, worth: Mapping[str, float]) -> Cell:
    name, points = stored["exercise"], stored["points"]
    kind = {field: stored.get(field, "") for field in ("kind", "comment")}
    question = Question(name, stored["notebook"], points, None, **kind)
    return Cell(question.notebook, question.cell, question.answer_cell, worth.get(name, points))


def _verdicts(records: Records, name: str) -> Iterator[Verdict]:
    rows = records.rows("aurora_wording")
    asked = {(r.exercise, r.criterion): r.wording for r in rows if r.assignment == name}
    for row in sorted(records.rows("aurora_verdict"), key=lambda row: row.serial):
        if row.assignment == name:
            subject = Subject(row.exercise, row.criterion, row.text)
            wording = asked.get((row.exercise, row.criterion), "")
            yield Verdict(
                name, subject, bool(row.met), Source(row.source), bool(row.automatic), wording
            )


def _was_asked(
    result: Any, exercise: str, answer: Any, decided: set[Subject], catalog: Catalog
) -> bool:
    """Tell whether the grader had a doubt that no verdict answers."""
    if not result or not result["answered"]:
        return False
    known = exercise in catalog.exercise_names()
    text = text_digest(written(catalog.exercise(exercise), answer)) if known else ""
    doubtful = (Subject(exercise, mark["id"], text) for mark in result["marks"] if mark["review"])
    return not result["marks"] or any(subject not in decided for subject in doubtful)


def _displaced(
    records: Records,
    name: str,
    filed: Mapping[str, Filed],
    attempts: Mapping[str, Attempt],
    worth: Mapping[str, float],
) -> Iterator[Act]:
    """Read the marks that waited for their attempt to count again, or their cell to come back."""
    waiting = [
        (id, exercise, kept)
        for id, left in records.all(name, "drawer").items()
        for exercise, kept in left.items()
    ]
    for key, shelf in records.all(name, "shelf").items():
        for cell, kept in shelf.items() if key in filed else ():
            exercise, sent = cell.removesuffix("-nota"), filed[key].attempts
            having = [id for id in sent if exercise in attempts[id].answers]
            waiting.append(((having or sent)[-1], exercise, kept))
    for id, exercise, kept in waiting:
        blank = kept.get("blank") or id not in attempts
        about = digest(None if blank else attempts[id].answers.get(exercise))
        points, bonus = kept.get("manual_score"), kept.get("extra_credit")
        if points is not None or bonus:
            out_of = kept.get("worth") or worth.get(exercise, 0)
            yield TypedMark(name, (id,), exercise, about, points, out_of, bonus)
        if text := kept.get("manual_comment"):
            yield Comment(name, (id,), exercise, about, text)
