"""A course folder: its assignments, questions and reference solutions, as `source/` has them."""

import json
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any

from aurora.catalog import Catalog, shipped
from aurora.errors import AuroraError
from aurora.notebook import cells
from aurora.notebook.cells import Value
from autograder.invocation import COMMAND

TEXT_MODEL = "text-model.json"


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
    """With ordinary cells, `given` has a digest of each text that students get ready-made."""

    name: str
    notebooks: tuple[str, ...]
    questions: tuple[Question, ...]
    given: tuple[str, ...] = ()


@dataclass(frozen=True)
class Course:
    root: Path

    @cached_property
    def catalog(self) -> Catalog:
        """The shipped content under the course's own. Early folders kept rubrics in `rubricas/`."""
        early = {f"rubricas/{p.name}": p for p in self.root.glob("rubricas/[!.]*.toml")}
        catalog = shipped().overlaid(self.root / "content")
        return Catalog({**catalog.files, **early}) if early else catalog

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
        sources = cell_sources(notebook, "code")
    except (OSError, ValueError, KeyError, TypeError, AttributeError) as error:
        raise AuroraError(f"{path} não é um caderno que se possa ler: {error}") from None
    try:
        return [
            _question(course, path, source, points)
            for source in sources
            if cells.exercise_of(source)
        ]
    except AuroraError as error:
        raise AuroraError(f"{path}: {error}") from None


def _question(course: Course, path: Path, source: str, points: dict[str, Any]) -> Question:
    cell = cells.parse(source)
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
