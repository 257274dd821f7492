"""The table of grades, and spreadsheet cells that stay text."""

import csv
import io
import re
from collections.abc import Iterable, Sequence

import pandas as pd

from autograder.grading.gradebook import ClassResults, Standing
from autograder.grading.reports.history import attempts_used
from autograder.grading.reports.pages import duration, number

# A formula opens a cell, or follows a ";", where a Brazilian Excel splits a comma-separated line.
_FORMULA = re.compile(r"(^|;)(?=[\s\"]*[=+@-])")
_HARMLESS = re.compile(r"\s*(-|[+-]?\d+([.,]\d+)?)\s*")


def grade_table(results: ClassResults) -> pd.DataFrame:
    fixed = ["student_id", "name", "score", "max_score", "status", "pending_review", "notes"]
    more = ["late_penalty", "lms_id", "gradebook_id", "remarks"]
    exercises = [question.exercise for question in results.assignment.questions]
    last = [name for name in ("grade", "max_grade", "class", "attempts") if name not in exercises]
    rows: list[dict[str, object]] = [
        {
            "grade": results.policy.grade(standing.score, results.maximum),
            "max_grade": results.policy.scale,
            "class": standing.classroom,
            "attempts": len(standing.attempts),
            **{entry.question.exercise: round(entry.score, 2) for entry in standing.entries},
            "student_id": standing.student.id,
            "name": standing.student.name,
            "score": standing.score,
            "max_score": results.maximum,
            "status": "attention" if standing.problems else "ok",
            "pending_review": standing.pending,
            "notes": " ".join(notes(standing)),
            "late_penalty": standing.penalty,
            "lms_id": standing.student.lms_id,
            "gradebook_id": standing.key,
            "remarks": " ".join(standing.remarks),
        }
        for standing in results.standings
    ]
    return pd.DataFrame(rows, columns=[*fixed, *more, *exercises, *last])


def notes(standing: Standing) -> list[str]:
    """List what needs attention, then all that explains a grade besides wrong answers."""
    found = [*standing.problems, *standing.remarks, *attempts_used(standing)]
    usable = [
        e for e in standing.entries if standing.recorded and e.question.points and not e.fault
    ]
    if blank := [entry.question.exercise for entry in usable if not entry.result.answered]:
        found.append(f"Em branco: {', '.join(blank)}.")
    found += [
        f"{entry.question.exercise}: {entry.result.note}"
        for entry in usable
        if entry.result.answered and entry.result.note and entry.score < entry.question.points
    ]
    if standing.seconds_late or standing.penalty:
        how = f" de {duration(standing.seconds_late)}" if standing.seconds_late else ""
        penalty = f", com desconto de {number(standing.penalty)}" if standing.penalty else ""
        found.append(f"Atraso{how}{penalty}.")
    return found


def grades_csv(results: ClassResults) -> str:
    table = grade_table(results).map(lambda cell: inert(cell) if isinstance(cell, str) else cell)
    return table.to_csv(index=False, lineterminator="\n")


def as_csv(rows: Iterable[Sequence[str]], delimiter: str = ",") -> str:
    """Write rows for an LMS, with the BOM that has Excel read them as UTF-8."""
    text = io.StringIO()
    csv.writer(text, delimiter=delimiter).writerows(rows)
    return f"\ufeff{text.getvalue()}"


def inert(text: str) -> str:
    return text if _HARMLESS.fullmatch(text) else _FORMULA.sub(r"\1'", text)
