"""The table of grades, and spreadsheet cells that stay text."""

import csv
import io
import re
from collections.abc import Iterable, Mapping, Sequence

from autograder.marking.final import Final
from autograder.marking.standing import Standing
from autograder.marking.term import Results
from autograder.reports.history import attempts_used
from autograder.reports.wording import duration, number, sentences
from autograder.rules.tasks import Task

# A formula opens a cell, or follows a ";", where a Brazilian Excel splits a comma-separated line.
_FORMULA = re.compile(r"(^|;)(?=[\s\"]*[=+@-])")
_SIGN = re.compile("[=+@-]")  # far quicker to look for
_HARMLESS = re.compile(r"\s*(-|[+-]?\d+([.,]\d+)?)\s*")


def grades_csv(results: Results) -> str:
    fixed = ["student_id", "name", "score", "max_score", "status", "pending_review", "notes"]
    more = ["late_penalty", "lms_id", "gradebook_id", "remarks"]
    exercises = [question.exercise for question in results.task.questions]
    last = [n for n in ("grade", "max_grade", "class", "attempts", "held") if n not in exercises]
    rows = (
        {
            "grade": standing.grade,
            "max_grade": results.policy.scale,
            "class": standing.person.classroom,
            "attempts": 0 if standing.via else len(standing.attempts),
            "held": ";".join(standing.held),
            **{entry.question.exercise: round(entry.score, 2) for entry in standing.entries},
            "student_id": standing.person.id,
            "name": standing.person.name,
            "score": float(standing.score),
            "max_score": float(results.task.maximum),
            "status": "attention" if standing.problems else "ok",
            "pending_review": len(standing.pending),
            "notes": " ".join(notes(standing)),
            "late_penalty": float(standing.penalty),
            "lms_id": lms_id(standing),
            "gradebook_id": standing.key,
            "remarks": " ".join(sentences(standing.remarks)),
        }
        for standing in results.standings
    )
    return _table([*fixed, *more, *exercises, *last], rows)


def finals_csv(finals: Iterable[Final], tasks: Sequence[Task]) -> str:
    rows = (
        {
            "student_id": final.person.id,
            "name": final.person.name,
            "grade": final.grade,
            "held": ";".join(final.held),
            **{standing.task.name: standing.grade for standing in final.standings},
            "class": final.person.classroom,
            "notes": "Parcial: ainda há tarefas por vir." * final.partial,
        }
        for final in finals
    )
    names = [task.name for task in tasks]
    return _table(["student_id", "name", "grade", "held", *names, "class", "notes"], rows)


def notes(standing: Standing, titled: bool = False) -> list[str]:
    """List what needs attention, then all that explains a grade besides wrong answers."""
    found = [*sentences([*standing.problems, *standing.remarks], standing if titled else None)]
    found += attempts_used(standing)
    usable = {
        f"“{e.exercise.title}”" if titled else e.question.exercise: e
        for e in standing.entries
        if standing.attempts and e.question.points and e.question.exercise not in standing.faults
    }
    if blank := [name for name, entry in usable.items() if not entry.result.answered]:
        found.append(f"Em branco: {', '.join(blank)}.")
    found += [
        f"{name}: {entry.result.note}"
        for name, entry in usable.items()
        if entry.result.answered and entry.result.note and entry.score < entry.question.points
    ]
    if (seconds := standing.lateness.seconds) or standing.penalty:
        how = f" de {duration(seconds)}" if seconds else ""
        penalty = f", com desconto de {number(standing.penalty)}" if standing.penalty else ""
        found.append(f"Atraso{how}{penalty}.")
    return found


def lms_id(standing: Standing) -> str:
    """Give the account through which someone last handed this task in."""
    senders = [] if standing.via else [attempt.sender for attempt in reversed(standing.attempts)]
    return next((sender.account for sender in senders if sender.lms and sender.account), "")


def _table(columns: Sequence[str], rows: Iterable[Mapping[str, object]]) -> str:
    table = csv.writer(text := io.StringIO(), lineterminator="\n")
    table.writerow(columns)
    for row in rows:
        table.writerow([inert(c) if isinstance(c, str) else c for c in map(row.get, columns)])
    return text.getvalue()


def as_csv(rows: Iterable[Sequence[str]], delimiter: str = ",") -> str:
    """Write rows for an LMS, with the BOM that has Excel read them as UTF-8."""
    text = io.StringIO()
    csv.writer(text, delimiter=delimiter).writerows(rows)
    return f"\ufeff{text.getvalue()}"


def inert(text: str) -> str:
    if not _SIGN.search(text) or _HARMLESS.fullmatch(text):
        return text
    return _FORMULA.sub(r"\1'", text)
