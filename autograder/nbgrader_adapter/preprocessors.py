"""nbgrader preprocessors that turn a source notebook into each generated edition."""

import json
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

from nbformat import NotebookNode, from_dict
from nbformat.v4 import new_output
from nbgrader import preprocessors as stock
from traitlets import Unicode
from traitlets.config import Config

from aurora.catalog import Catalog
from aurora.notebook import cells
from aurora.notebook.cells import Value
from aurora.notebook.course_calls import course_calls
from aurora.simulation import run
from autograder.course import Course
from autograder.editions.carrying import checking_content, public_content
from autograder.editions.sources import SETUP, code_cell, point_cells

Resources = dict[str, Any]


def _answered(cell: NotebookNode) -> str | None:
    return cells.exercise_of(cell.source) if cell.cell_type == "code" else None


def _role(cell: NotebookNode) -> str | None:
    role: str | None = cell.metadata.get("aurora", {}).get("role")
    return role


class ClearAnswers(stock.ClearSolutions):  # type: ignore[misc]
    """Blank each answer cell but keep its call, which shows the widget."""

    def _text_stub_default(self) -> str:
        return "ESCREVA A SUA RESPOSTA AQUI"

    def _code_stub_default(self) -> dict[str, str]:
        return {"python": "# ESCREVA O SEU CÓDIGO AQUI\nraise NotImplementedError()"}

    def preprocess_cell(
        self, cell: NotebookNode, resources: Resources, index: int
    ) -> tuple[NotebookNode, Resources]:
        if exercise := _answered(cell):
            cell.source = cells.render(exercise, None)
        else:
            super().preprocess_cell(cell, resources, index)
            if cell.metadata.get("nbgrader", {}).get("solution"):
                cell.metadata.aurora = {"original": cell.source}
        return cell, resources


def set_points(notebook_cells: Iterable[Any], points: Mapping[str, float]) -> dict[str, float]:
    """Write exercises' points into their test cells, and return those that were otherwise."""
    before = {}
    for exercise, flags in point_cells(notebook_cells).items():
        if (wanted := points.get(exercise)) is not None and float(flags["points"]) != wanted:
            before[exercise] = float(flags["points"])
            flags["points"] = int(wanted) if wanted == int(wanted) else wanted
    return before


class ForStudents(stock.NbGraderPreprocessor):  # type: ignore[misc]
    """Carry the content, fold the code, protect the lesson, and drop an editor's metadata."""

    edition = "release"
    root = Unicode(help="The course folder, if the notebook is not in its source/.").tag(
        config=True
    )

    def preprocess(self, nb: NotebookNode, resources: Resources) -> tuple[NotebookNode, Resources]:
        course = Course(Path(self.root or Path(resources["metadata"]["path"]).resolve().parents[1]))
        resources["catalog"] = course.catalog
        questions = course.assignment(resources["nbgrader"]["assignment"]).questions
        set_points(nb.cells, {question.exercise: question.points for question in questions})
        answers = [cells.parse(cell.source) for cell in nb.cells if _answered(cell)]
        if added := self.setting_up(course.catalog, {a.exercise: a.value for a in answers}):
            setup = _setup_cell(nb)
            setup.source = setup.source.replace("aurora.prepare()", added, 1)
        # Saved widget state would hold the reference solutions.
        nb.metadata = {
            "aurora": {
                "format": 1,
                "assignment": resources["nbgrader"]["assignment"],
                "notebook": resources["nbgrader"]["notebook"],
                "edition": self.edition,
            },
            "kernelspec": nb.metadata.get("kernelspec", {}),
            "language_info": {"name": "python"},
        }
        for cell in nb.cells:
            role = "answer" if _answered(cell) else _role(cell)
            for leftover in ("aurora", "execution", "scrolled", "trusted"):
                cell.metadata.pop(leftover, None)
            if role:
                cell.metadata.aurora = {"role": role}
            if role == "tinker":
                cell.metadata.aurora["original"] = cell.source
            elif role:
                cell.metadata.jupyter = {"source_hidden": True}
            if cell.cell_type == "markdown" or role in ("setup", "example"):
                cell.metadata.update(
                    editable=cell.metadata.get("nbgrader", {}).get("solution", False)
                )
                cell.metadata.update(deletable=False)
        return nb, resources

    def setting_up(self, catalog: Catalog, references: Mapping[str, Value]) -> str:
        """Return the code that takes the place of `aurora.prepare()`, if any does."""
        content = public_content(catalog, references)
        return f"aurora.prepare({_literal(content)})" if content else ""


class ForSelfStudy(ForStudents):
    """Move the reference solutions into the set-up cell, where they turn on "Conferir"."""

    edition = "study"

    def preprocess(self, nb: NotebookNode, resources: Resources) -> tuple[NotebookNode, Resources]:
        nb.cells = [cell for cell in nb.cells if _role(cell) != "test"]
        return super().preprocess(nb, resources)

    def setting_up(self, catalog: Catalog, references: Mapping[str, Value]) -> str:
        prepare = super().setting_up(catalog, references)
        if not references:
            return prepare
        arguments = filter(None, [references, checking_content(catalog, references)])
        return (
            f"{prepare or 'aurora.prepare()'}\n\n"
            "# Daqui para baixo fica o gabarito que o botão Conferir usa.\n"
            "import autograder.study\n"
            f"autograder.study.enable({', '.join(map(_literal, arguments))})"
        )


def _literal(value: object) -> str:
    return json.dumps(value, ensure_ascii=False)


def _setup_cell(nb: NotebookNode) -> NotebookNode:
    """Find the cell that prepares the kernel. A teacher's own notebook is given one."""
    for cell in nb.cells:
        if cell.cell_type == "code" and "aurora.prepare()" in cell.source:
            cell.metadata.aurora = {"role": "setup"}
            return cell  # type: ignore[no-any-return]
    added: NotebookNode = from_dict(
        code_cell("aurora-preparacao", "setup", SETUP) | {"source": SETUP}
    )  # type: ignore[no-untyped-call]
    nb.cells.insert(int(bool(nb.cells) and nb.cells[0].cell_type == "markdown"), added)
    if nb.nbformat_minor < 5:
        del added["id"]
    return added


class ShowRegisters(stock.NbGraderPreprocessor):  # type: ignore[misc]
    """Store each worked example's register as its output, for those who read it on GitHub."""

    def preprocess_cell(
        self, cell: NotebookNode, resources: Resources, index: int
    ) -> tuple[NotebookNode, Resources]:
        match course_calls(cell.source) if _role(cell) == "example" else []:
            case [("aurora.simulate", [scenario, *actions])]:
                register = run(resources["catalog"].scenario(scenario), actions)
                data = {"text/plain": repr(register), "text/html": register._repr_html_()}
                cell.execution_count = index
                result = new_output("execute_result", data, execution_count=index)  # type: ignore[no-untyped-call]
                cell.outputs = [result]
        return cell, resources


def preprocessors(audience: type[ForStudents]) -> list[type]:
    """List the steps of `nbgrader generate_assignment`, with ours in their places."""
    return [
        stock.IncludeHeaderFooter,
        audience,
        stock.LockCells,
        ClearAnswers,
        stock.ClearOutput,
        *([ShowRegisters] if audience is ForSelfStudy else []),
        stock.CheckCellMetadata,
        stock.ComputeChecksums,
        stock.SaveCells,
        stock.ClearHiddenTests,
        stock.ClearMarkScheme,
        stock.ComputeChecksums,
        stock.CheckCellMetadata,
    ]


def configure(c: Config) -> None:
    """Have `nbgrader generate_assignment` make the same hand-out as `aurora build`."""
    c.GenerateAssignment.preprocessors = preprocessors(ForStudents)
