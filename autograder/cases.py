"""A student's generated cases, for the teacher: to read, to compute with, or solved."""

import json
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

from aurora import kinds
from aurora.catalog import Exercise, workplaces
from aurora.errors import AuroraError
from aurora.kinds import shifts
from aurora.notebook import cells
from aurora.notebook.cells import Value
from aurora.shifts import dealing, screen
from aurora.shifts.answers import begun, counted
from aurora.shifts.decisions import Judged, judged
from aurora.shifts.themes import FAMILIES
from autograder.course import Assignment, Course, Question, bundled

ASSIGNMENT = "plantao"
_SIGNATURE = "solved"


def records(
    course: Course, student: str, answer: Value = None, workplace: str = ""
) -> list[dict[str, Any]]:
    """List the cases of a stored answer to the shifts, or else those that are dealt today.

    With a `workplace`, the shifts are dealt there alone: a preview, which no student gets.
    """
    return [
        {
            "student": student,
            "workplace": one.shift.workplace,
            "context": screen.as_text(one.shift, one.verdict.lines),
            "proposal": one.case.said,
            "execute": one.verdict.execute,
            "family": one.case.family,
            "fault": None if one.verdict.execute else one.case.theme,
            "case": one.key,
            "state": str(one.verdict.state),
            "proofs": [str(line) for line in one.verdict.proofs],
        }
        for one in _cases(course, student, answer, workplace)
    ]


def listing(course: Course, student: str, answer: Value = None, workplace: str = "") -> str:
    return "\n".join(_told(student, one) for one in _cases(course, student, answer, workplace))


def solution(course: Course, question: Question, student: str) -> Value:
    """Return the right answer for a matrícula. A kind with no generated cases has one for all."""
    exercise = course.catalog.exercise(question.exercise)
    solved = getattr(kinds.module(exercise.kind), "solved", None)
    answer: Value = solved(exercise, student) if solved else question.reference
    return answer


def hand_in(assignment: str, name: str, student: str, answers: dict[str, Value]) -> dict[str, Any]:
    """Lay answers out as the start page's one file does."""
    about = {
        "format": 1,
        "edition": "hand-in",
        "assignment": assignment,
        "student": {"name": name, "id": student},
    }
    kernel = {"display_name": "Python 3", "language": "python", "name": "python3"}
    written: list[dict[str, Any]] = [
        {
            "cell_type": "code",
            "id": f"resposta-{n}",
            "metadata": {"aurora": {"role": "answer"}},
            "source": cells.render(exercise, answer),
            "execution_count": None,
            "outputs": [],
        }
        for n, (exercise, answer) in enumerate(answers.items(), 1)
    ]
    metadata = {"aurora": about, "kernelspec": kernel}
    return {"nbformat": 4, "nbformat_minor": 5, "metadata": metadata, "cells": written}


def write_solved(
    course: Course, student: str, name: str, path: Path, assignment: str = ASSIGNMENT
) -> None:
    if path.exists() and not _replaceable(path):
        raise AuroraError(f"{path} já existe, e não foi gravado por este comando. Use outro nome.")
    questions = _assignment(course, assignment).questions
    solved = {q.exercise: solution(course, q, student) for q in questions}
    notebook = hand_in(assignment, name, student, solved)
    created = datetime.now(UTC).isoformat(timespec="milliseconds").replace("+00:00", "Z")
    notebook["metadata"]["aurora"] |= {"created": created, _SIGNATURE: True}
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(json.dumps(notebook, ensure_ascii=False, indent=1), encoding="utf-8")


def _replaceable(path: Path) -> bool:
    """A student's own hand-in must never be written over."""
    try:
        content = path.read_bytes()
        return not content or bool(json.loads(content)["metadata"]["aurora"][_SIGNATURE])
    except (ValueError, KeyError, TypeError):
        return False


def _assignment(course: Course, name: str) -> Assignment:
    """Outside a course folder, the shipped assignment stands in."""
    return (course if course.has_source else Course(bundled())).assignment(name)


def _exercise(course: Course) -> Exercise:
    return course.catalog.exercise("turnos")


def _cases(course: Course, student: str, answer: Value, workplace: str) -> tuple[Judged, ...]:
    exercise = _exercise(course)
    if workplace:
        chosen = shifts.settings(exercise)
        place = workplaces.workplace(course.catalog, workplace)
        return judged(dealing.graded([place], chosen.turma, student, chosen.faults))
    if begun(work := counted(answer)):
        return shifts.answered(exercise, work)
    return judged(shifts.issued(exercise, student))


def _told(student: str, one: Judged) -> str:
    verdict, (turn, number) = one.verdict, one.key.split(".")
    decision = "executar" if verdict.execute else "não executar"
    return "\n".join(
        [
            f"=== Matrícula {student} · turno {turn} · caso {number} ===",
            screen.as_text(one.shift, verdict.lines),
            "O agente",
            *(f"  {line}" for line in one.case.said.splitlines()),
            f"Decisão certa: {decision}; {verdict.state}",
            f"  {FAMILIES[one.case.family]}: {one.name}. {verdict.reason}",
            f"  Linha que decide — {verdict.proofs[0]}",
            "",
        ]
    )
