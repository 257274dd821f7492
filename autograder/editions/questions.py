"""Listing, rewording, adding and trying questions, for a teacher who edits no file."""

import re
from collections.abc import Mapping, MutableMapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import tomlkit

from aurora import kinds
from aurora.catalog import Catalog, Exercise
from aurora.catalog.checking import one_of
from aurora.errors import AuroraError
from aurora.folding import fold
from aurora.notebook.cells import Value, as_text
from autograder.course import Course, Question
from autograder.editions.adding import planned
from autograder.editions.build import build
from autograder.files import DEVICES, write_whole
from autograder.rules.tasks import steps_of
from autograder.scoring import Result, score
from autograder.scoring.hints import load_hints
from autograder.scoring.text.graders import rubric_of
from autograder.scoring.text.rubric import DEFAULT_HINT

Table = MutableMapping[str, Any]


@dataclass(frozen=True)
class Criterion:
    """One with no `id` is new."""

    label: str
    hint: str = ""
    id: str = ""


@dataclass(frozen=True)
class Parts:
    """What a teacher may reword. `items` and `hints` are by the id of an item or a mark."""

    title: str
    prompt: str
    points: float
    items: Mapping[str, str] = field(default_factory=dict)
    hints: Mapping[str, str] = field(default_factory=dict)
    criteria: Sequence[Criterion] = ()
    model_answer: str = ""


@dataclass(frozen=True)
class Listed:
    id: str
    kind: str
    assignment: str
    step: int | str
    parts: Parts


def list_questions(course: Course) -> list[Listed]:
    """List the exercises in the order in which students meet them."""
    order = list(course.catalog.about.assignments)
    names = course.assignments() if course.has_source else []
    found = []
    for assignment in map(course.assignment, sorted(names, key=lambda n: (*order, n).index(n))):
        steps = {notebook: step for step, notebook in steps_of(assignment).items()}
        for question in assignment.questions:
            exercise = course.catalog.exercise(question.exercise)
            place = assignment.name, steps[question.notebook]
            found.append(Listed(exercise.id, exercise.kind, *place, _parts(exercise, question)))
    return found


def reword(course: Course, name: str, parts: Parts) -> list[str]:
    """Give a question these parts, rebuild, and return the warnings. A failure changes nothing."""
    question, exercise = _question(course, name), course.catalog.exercise(name)
    return _apply(course, _edits(course, exercise, _parts(exercise, question), parts))


def add_written(
    course: Course, parts: Parts, assignment: str | None = None, step: int | None = None
) -> tuple[str, list[str]]:
    """Add a written question to a step and rebuild. Return its id, and the warnings."""
    taken = [*course.catalog.exercise_names(), "titulo", "preparacao"]
    name = _new_id(parts.title, taken)
    files = planned(course, "text", name, assignment, step)
    content = course.root / "content"
    sample = course.catalog.overlaid(
        {p.relative_to(content).as_posix(): files[p] for p in files if p.suffix == ".toml"}
    )
    exercise = sample.exercise(name)
    before = Parts(exercise.title, exercise.prompt, -1, criteria=_criteria(exercise))
    files |= _edits(course, exercise, before, parts)
    # The sample's least length must never refuse an answer as short as the teacher's own.
    wording = tomlkit.parse(files[path := content / f"exercises/{name}/exercise.toml"])
    wording["minimum"] = min(exercise.minimum, len(parts.model_answer.strip()) // 3)
    warnings = _apply(course, files | {path: wording.as_string()})
    return name, [warning for warning in warnings if not warning.startswith(f"{name} vale ")]


def try_answer(course: Course, name: str, answer: Value) -> Result:
    """Mark an answer as grading would, and store nothing."""
    reference = _question(course, name).reference
    if faults := kinds.strays(course.catalog.exercise(name), answer):
        raise AuroraError(" ".join(faults))
    return score(name, answer, reference, model=course.model, catalog=course.catalog)


def _question(course: Course, name: str) -> Question:
    asked = {q.exercise: q for a in course.assignments() for q in course.assignment(a).questions}
    if name not in asked:
        raise AuroraError(f"A pergunta {one_of(name, asked)}")
    return asked[name]


def _parts(exercise: Exercise, question: Question) -> Parts:
    hints = {part: its.hint for part, its in load_hints(exercise.catalog, exercise.id).items()}
    return Parts(
        exercise.title,
        exercise.prompt,
        question.points,
        {item.id: item.text for item in exercise.items},
        {} if exercise.kind == "text" else hints,
        _criteria(exercise),
        as_text(question.reference) if exercise.kind in ("text", "fill") else "",
    )


def _criteria(exercise: Exercise) -> tuple[Criterion, ...]:
    rubric = rubric_of(exercise.id, exercise.catalog) if exercise.kind == "text" else None
    return tuple(
        Criterion(its.label, "" if its.hint == DEFAULT_HINT else its.hint, its.id)
        for its in (rubric.criteria if rubric else ())
    )


def _edits(course: Course, exercise: Exercise, before: Parts, parts: Parts) -> dict[Path, str]:
    """Return the text of each file that changes."""
    _check(exercise, before, parts)
    names = [f"exercises/{exercise.id}/{file}.toml" for file in ("exercise", "hints", "rubric")]
    wording, hints, rubric = documents = [_document(exercise.catalog, name) for name in names]
    for key in ("title", "prompt", "points"):
        if (value := getattr(parts, key)) != getattr(before, key):
            _set(wording, key, value)
    for item in wording.get("items", ()):
        _set(item, "text", parts.items.get(item["id"], item["text"]))
    for part, hint in parts.hints.items():
        if hint != before.hints.get(part):
            marks = hints.setdefault("marks", tomlkit.table(is_super_table=True))
            _set(marks.setdefault(part, tomlkit.table()), "hint", hint)
    if exercise.kind == "text":
        _set_criteria(rubric, before.criteria, parts.criteria)
    edits = {
        course.root / "content" / name: document.as_string()
        for name, document in zip(names, documents, strict=True)
        if document.as_string() != _document(exercise.catalog, name).as_string()
    }
    if (answer := _typed(parts.model_answer)) != before.model_answer.strip():
        edits[course.model_answer(exercise.id)] = f"{answer}\n"
    return edits


def _check(exercise: Exercise, before: Parts, parts: Parts) -> None:
    needed = {"o título": parts.title, "o enunciado": parts.prompt}
    needed |= {f"o texto do item {n}": text for n, text in enumerate(parts.items.values(), 1)}
    needed |= {f"o critério {n}": its.label for n, its in enumerate(parts.criteria, 1)}
    if exercise.kind in ("text", "fill"):
        needed["a resposta-modelo"] = parts.model_answer
    if exercise.kind == "text" and not parts.criteria:
        needed["ao menos um critério"] = ""
    for what, text in needed.items():
        if not text.strip():
            raise AuroraError(f"Escreva {what}.")
    if not 0 <= parts.points <= 1000:
        raise AuroraError("Nos pontos, escreva um número de 0 a 1000.")
    for item in parts.items.keys() - before.items.keys():
        raise AuroraError(f"O item {one_of(item, before.items)}")


def _set_criteria(rubric: Table, before: Sequence[Criterion], wanted: Sequence[Criterion]) -> None:
    """A new criterion never takes an old one's id, under which verdicts are kept."""
    tables, old = rubric["criteria"], {criterion.id: criterion for criterion in before}
    kept = {criterion.id for criterion in wanted}
    for criterion in wanted:
        if criterion.id not in old:
            name = _new_id(criterion.label, [table["id"] for table in tables])
            tables.append({"id": name})
        table = next((table for table in tables if table["id"] == criterion.id), tables[-1])
        was = old.get(criterion.id, Criterion(""))
        for key in ("label", "hint"):
            if getattr(criterion, key) != getattr(was, key):
                _set(table, key, getattr(criterion, key))
    for place in reversed(range(len(before))):
        if before[place].id not in kept:
            del tables[place]


def _document(catalog: Catalog, name: str) -> tomlkit.TOMLDocument:
    return tomlkit.parse(catalog.text(name) if name in catalog.files else "format = 1\n")


def _set(table: Table, key: str, value: str | float) -> None:
    """Change a value, or drop it if blank. One that is the same keeps its layout."""
    if not isinstance(value, str):
        table[key] = int(value) if value == int(value) else value
    elif not (text := _typed(value)):
        table.pop(key, None)
    elif text != table.get(key, "").strip():
        table[key] = text


def _typed(text: str) -> str:
    return text.encode(errors="replace").decode().replace("\r\n", "\n").strip()


def _new_id(words: str, taken: Sequence[str]) -> str:
    stem = "_".join(re.findall("[a-z0-9]+", fold(words)))[:40].strip("_") or "pergunta"
    used = {name.casefold() for name in taken}
    names = (stem, *(f"{stem}_{n}" for n in range(2, len(used) + 3)))
    return next(name for name in names if name not in used and not DEVICES.fullmatch(name))


def _apply(course: Course, files: Mapping[Path, str]) -> list[str]:
    before = {path: path.read_bytes() if path.exists() else None for path in files}
    new_folders = {path.parent for path in files if not path.parent.exists()}
    try:
        for path, text in files.items():
            write_whole(path, text)
        return build(Course(course.root)).warnings
    except BaseException:
        for path, content in before.items():
            path.unlink(missing_ok=True) if content is None else write_whole(path, content)
        for folder in filter(Path.exists, new_folders):
            folder.rmdir()
        raise
