"""One mark for each criterion of a written answer's rubric."""

from pathlib import Path

from aurora.catalog import Exercise
from aurora.notebook.cells import Value, as_dict, as_text
from autograder.scoring import text
from autograder.scoring.hints import advice
from autograder.scoring.results import Mark
from autograder.scoring.text.graders import rubric_of
from autograder.scoring.text.rubric import DEFAULT_HINT, EVIDENCE


def marks(exercise: Exercise, answer: Value, reference: Value) -> tuple[Mark, ...]:
    grader = text.grader_for(exercise.id, exercise.catalog)
    return text.judge(written(exercise, answer), written(exercise, reference), grader)


def written(exercise: Exercise, value: Value) -> str:
    """The part of an answer that is judged as text: all of it, or a register's evidence."""
    return as_text(as_dict(value).get(EVIDENCE) if exercise.kind == "register" else value)


def criterion_hint(exercise: Exercise, criterion: str) -> tuple[str, str]:
    """What to tell a student who misses a criterion, and what to reread."""
    if exercise.kind == "register":
        found = advice(exercise, criterion)
        return found.hint, found.reread or exercise.reread
    rubric = rubric_of(exercise.id, exercise.catalog)
    known = next((c for c in rubric.criteria if c.id == criterion), None) if rubric else None
    return known.hint if known else DEFAULT_HINT, (known and known.reread) or exercise.reread


def check_rubric(exercise: Exercise, reference: Value, model: Path | None = None) -> list[str]:
    """Refuse a broken rubric, and word what else its author should know of it."""
    if exercise.kind not in ("text", "register") or exercise.scorer:
        return []
    found = text.warnings(exercise.id, written(exercise, reference), exercise.catalog, model)
    if (early := advice(exercise, EVIDENCE)).requires or early.forbids:
        where = exercise.catalog.where(f"exercises/{exercise.id}/hints.toml")
        found.append(f"{where}: requires e forbids não valem mais. Use o arquivo rubric.toml.")
    return found
