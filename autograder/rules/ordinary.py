"""nbgrader's ordinary cells beside our exercises: marked by hand, set as tasks, or testing code."""

import hashlib
import json
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any

from aurora.catalog import Catalog, Exercise
from aurora.errors import AuroraError
from aurora.notebook import cells
from aurora.notebook.cells import Value, as_dict, as_text
from autograder.course import Assignment, Course, Question

MANUAL, TASK, TEST = "manual", "task", "test"

_STUBS = {
    "markdown": ("ESCREVA A SUA RESPOSTA AQUI", "YOUR ANSWER HERE"),
    "code": tuple(
        f"# {words}\nraise NotImplementedError()"
        for words in ("ESCREVA O SEU CÓDIGO AQUI", "YOUR CODE HERE")
    ),
}
_SOLUTION = re.compile(r"^.*BEGIN SOLUTION[\s\S]*?END SOLUTION.*$", re.MULTILINE)
_SECRET = re.compile(r"^.*BEGIN (MARK SCHEME|HIDDEN TESTS)[\s\S]*?(END \1.*$|\Z)", re.MULTILINE)


def to_grade(course: Course, name: str) -> Assignment:
    """Return an assignment with all that is worth points in it, in the order of its notebooks."""
    ours = course.assignment(name)
    folder = course.root / "source" / name
    sources = {stem: _cells(folder / f"{stem}.ipynb") for stem in ours.notebooks}
    # nbgrader lets two notebooks give a cell one name. Such questions go by `notebook.name`.
    uses = Counter(name for listed in sources.values() for name in {*map(cell_name, listed)})
    repeated = {name for name, count in uses.items() if count > 1}
    questions = tuple(
        question
        for stem, listed in sources.items()
        for question in _questions(folder / f"{stem}.ipynb", listed, ours, repeated)
    )
    if not any(question.kind for question in questions):
        return ours
    texts = {"", *_STUBS["markdown"], *_STUBS["code"]}
    for stem, listed in sources.items():
        if (handed_out := course.root / "release" / name / f"{stem}.ipynb").is_file():
            texts.update(map(_text, _cells(handed_out)))
        for cell in listed:
            if _SOLUTION.search(text := _text(cell)):
                texts.update(
                    _SOLUTION.sub(stub, text) for stub in _STUBS.get(cell["cell_type"], ())
                )
            elif not flags(cell).get("solution"):
                texts.add(text)
    return replace(ours, questions=questions, given=tuple(sorted(map(gist, texts))))


def gist(text: str) -> str:
    """Name a cell's text, whatever its spacing."""
    return hashlib.sha256("".join(text.split()).encode(errors="replace")).hexdigest()[:12]


def flags(cell: dict[str, Any]) -> dict[str, Any]:
    found: dict[str, Any] = cell["metadata"].get("nbgrader", {})
    return found


def cell_name(cell: dict[str, Any]) -> str:
    return str(flags(cell).get("grade_id", ""))


def exercise_of(question: Question, catalog: Catalog) -> Exercise:
    """Return a question's exercise. An ordinary cell has none, and is shown as a written one."""
    if not question.kind:
        return catalog.exercise(question.exercise)
    title = {MANUAL: "Questão", TASK: "Tarefa", TEST: "Teste de código"}[question.kind]
    title += f" {question.exercise}"
    kind = (
        "fill" if question.kind == TEST else "text"
    )  # a text's marks would be a rubric's criteria
    return Exercise(kind, title, question.prompt, id=question.exercise, catalog=catalog)


def shown(question: Question, answer: Value) -> Value:
    """Return an answer as people read it: for a test, the code that it tests."""
    if question.kind == TEST and isinstance(answer, dict):
        return "\n\n".join(as_text(as_dict(answer).get(name)) for name in question.tested)
    return answer


def _questions(
    path: Path, listed: list[dict[str, Any]], ours: Assignment, repeated: set[str]
) -> Iterator[Question]:
    exercises = {q.test_cell: q for q in ours.questions if q.notebook == path.stem}
    script = gist(json.dumps([_text(cell) for cell in listed]))
    tested: dict[str, str] = {}
    prompt, inputs, closed, comment = "", [], False, ""
    for cell in listed:
        name, text, marks = cell_name(cell), _text(cell), flags(cell)
        full = f"{path.stem}.{name}" if name in repeated else name
        if name in exercises:
            yield exercises.pop(name)
            continue
        if cells.exercise_of(text) and cell["cell_type"] == "code":
            continue
        if marks.get("solution") and cell["cell_type"] == "code":
            inputs.append(name)
            tested, closed = {**({} if closed else tested), name: text}, False
            comment = "" if marks.get("grade") else name
        if marks.get("grade") or marks.get("task"):
            question = Question(full, path.stem, _points(path, cell), text, MANUAL, name, prompt)
            if marks.get("task"):
                yield replace(question, kind=TASK, prompt=_public(text), reference=None)
            elif marks.get("solution") or cell["cell_type"] != "code":
                yield question if marks.get("solution") else replace(question, comment="")
            else:
                closed, reference = True, "\n\n".join(tested.values())
                code = {"inputs": tuple(inputs), "tested": tuple(tested), "script": script}
                yield replace(question, kind=TEST, comment=comment, reference=reference, **code)  # type: ignore[arg-type]
        elif cell["cell_type"] == "markdown" and not marks.get("solution"):
            prompt = _public(text)


def _points(path: Path, cell: dict[str, Any]) -> float:
    points = flags(cell).get("points")
    if not cell_name(cell) or not isinstance(points, int | float) or not 0 <= points < 1e6:
        raise AuroraError(
            f"{path}: a célula “{cell_name(cell) or _text(cell)[:40]}” vale nota, mas está sem "
            "o nome (grade_id) ou sem os pontos (points) na marcação do nbgrader."
        )
    return float(points)


def _public(text: str) -> str:
    return _SECRET.sub("", text).strip()


def _cells(path: Path) -> list[dict[str, Any]]:
    try:
        return list(json.loads(path.read_bytes())["cells"])
    except (ValueError, KeyError, TypeError):
        return []  # a hand-out that was edited; `Course` has checked the sources


def _text(cell: dict[str, Any]) -> str:
    return "".join(cell["source"])
