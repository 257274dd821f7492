"""A course folder: its assignments, questions and reference solutions, as `source/` has them."""

import json
import zlib
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any

from aurora.catalog import Catalog, shipped
from aurora.catalog.datafiles import read_text
from aurora.errors import AuroraError
from aurora.notebook import cells
from aurora.notebook.cells import Value
from autograder.invocation import COMMAND
from autograder.migrating import move_rubrics

TEXT_MODEL = "text-model.json"
MODEL_ANSWER = "resposta-modelo.txt"


@dataclass(frozen=True)
class Question:
    """An exercise of ours, or with a `kind` one of nbgrader's ordinary graded cells.

    Such a cell's comments go on the cell named `comment`. A code test runs after the answer cells
    `inputs`, is about those in `tested`, and stands in a notebook whose digest is `script`.
    """

    exercise: str
    notebook: str
    points: float
    reference: Value
    kind: str = ""
    comment: str = ""
    prompt: str = ""
    inputs: tuple[str, ...] = ()
    tested: tuple[str, ...] = ()
    script: str = ""
    warning: str = field(default="", compare=False)

    @property
    def answer_cell(self) -> str:
        return self.comment if self.kind else self.exercise

    @property
    def test_cell(self) -> str:
        return self.exercise if self.kind else f"{self.exercise}-nota"

    @property
    def cell(self) -> str:
        """The graded cell's name within its notebook."""
        return self.test_cell.removeprefix(f"{self.notebook}.")


@dataclass(frozen=True)
class Assignment:
    """With ordinary cells, `given` has a digest of each text that students get ready-made.

    A hand-in's file is named after the assignment or one of its `tasks`.
    """

    name: str
    notebooks: tuple[str, ...]
    questions: tuple[Question, ...]
    given: tuple[str, ...] = ()
    tasks: tuple[str, ...] = field(default=(), compare=False)

    @property
    def file_names(self) -> list[str]:
        return sorted({self.name, *self.tasks}, key=len, reverse=True)


@dataclass(frozen=True)
class Course:
    """`instead` has files of content that stand in for the folder's, such as a make-up's seed."""

    root: Path
    instead: Mapping[str, str] = field(default_factory=dict, compare=False)

    @cached_property
    def catalog(self) -> Catalog:
        """The shipped content under the course's own."""
        move_rubrics(self.root)
        return shipped().overlaid(self.root / "content").overlaid(self.instead)

    def model_answer(self, exercise: str) -> Path:
        """Where a typed exercise's reference solution may be written with a text editor."""
        return self.root / "content" / "exercises" / exercise / MODEL_ANSWER

    @property
    def model(self) -> Path | None:
        """The course's own free-text model, which replaces the shipped one."""
        path = self.root / TEXT_MODEL
        return path if path.is_file() else None

    @property
    def has_source(self) -> bool:
        return any((self.root / "source").glob("*/*.ipynb"))

    def assignments(self) -> list[str]:
        found = {path.parent.name for path in (self.root / "source").glob("[!.]*/*.ipynb")}
        if not found:
            raise AuroraError(
                f"{self.root.resolve()} não é uma pasta de curso: não há cadernos em source/. "
                f"Crie uma com “{COMMAND} init PASTA”, ou indique-a com --course."
            )
        return sorted(found)

    def assignment(self, name: str) -> Assignment:
        if name not in (known := self.assignments()):
            raise AuroraError(f"A atividade “{name}” não existe. Use: {', '.join(known)}.")
        paths = sorted((self.root / "source" / name).glob("[!.]*.ipynb"))
        questions: dict[str, Question] = {}
        for path in paths:
            for question in _questions(self, path):
                if questions.setdefault(question.exercise, question) is not question:
                    raise AuroraError(f"{path}: o exercício {question.exercise} aparece de novo.")
        return Assignment(name, tuple(path.stem for path in paths), tuple(questions.values()))


def course_at(folder: Path) -> Course:
    if not folder.is_dir():
        raise AuroraError(f"A pasta {folder} não existe. Confira o que vem depois de --course.")
    return Course(folder)


def bundled() -> Path:
    """Return the course that ships with the package: inside the wheel, or else the checkout."""
    package = Path(__file__).resolve().parent
    return package / "bundled" if (package / "bundled").is_dir() else package.parent


def cell_sources(notebook: dict[str, Any], kind: str) -> list[str]:
    """Return the text of each "code" or "markdown" cell of a notebook in its JSON form."""
    return ["".join(cell["source"]) for cell in notebook["cells"] if cell["cell_type"] == kind]


def _questions(course: Course, path: Path) -> list[Question]:
    try:
        notebook = json.loads(path.read_bytes())
        graded = [cell["metadata"].get("nbgrader", {}) for cell in notebook["cells"]]
        ours = [meta for meta in graded if meta.get("grade_id", "").endswith("-nota")]
        points = {meta["grade_id"]: float(meta["points"]) for meta in ours if meta.get("grade")}
        code = [cell for cell in notebook["cells"] if cell["cell_type"] == "code"]
        answers = [cell for cell in code if cells.exercise_of("".join(cell["source"]))]
    except (OSError, ValueError, KeyError, TypeError, AttributeError) as error:
        raise AuroraError(f"{path} não é um caderno que se possa ler: {error}") from None
    try:
        return [_question(course, path, _reference(course, cell), points) for cell in answers]
    except AuroraError as error:
        raise AuroraError(f"{path}: {error}") from None


def text_digest(text: str) -> int:
    return zlib.crc32(text.strip().encode())


def _reference(course: Course, cell: dict[str, Any]) -> cells.AnswerCell:
    """Read an answer cell, or its model answer's file if that changed since `build` copied it."""
    answer = cells.parse("".join(cell["source"]))
    if not (file := course.model_answer(answer.exercise)).is_file():
        return answer
    if course.catalog.exercise(answer.exercise).kind not in ("text", "fill"):
        raise AuroraError(f"apague {file}: só os tipos text e fill têm resposta-modelo em arquivo.")
    if not (text := read_text(file).strip()):
        raise AuroraError(f"{file} está em branco. Escreva nele a resposta-modelo.")
    edited = text_digest(text) != cell["metadata"].get("aurora", {}).get("copied")
    return cells.AnswerCell(answer.exercise, text) if edited else answer


def _question(
    course: Course, path: Path, cell: cells.AnswerCell, points: dict[str, Any]
) -> Question:
    exercise = course.catalog.exercise(cell.exercise)
    if cells.is_blank(cell.value):
        raise AuroraError(f"o exercício {cell.exercise} está sem a solução de referência.")
    if (worth := points.get(f"{cell.exercise}-nota")) is None:
        raise AuroraError(f"falta a célula {cell.exercise}-nota, que guarda os pontos.")
    # A folder from before `content/` has its points in the cell. `build` keeps the two in step.
    own = course.root / "content" / "exercises" / exercise.id / "exercise.toml"
    if exercise.points is None or not own.is_file() or exercise.points == worth:
        return Question(cell.exercise, path.stem, worth, cell.value)
    warning = (
        f"O exercício {exercise.id} vale {exercise.points:g}, como diz {own}. Em {path.name}, a "
        f"célula {exercise.id}-nota diz {worth:g}, e isso não conta. Mude os pontos naquele "
        f"arquivo e rode “{COMMAND} build”."
    )
    return Question(cell.exercise, path.stem, float(exercise.points), cell.value, warning=warning)
