"""nbgrader preprocessors that turn a source notebook into each generated edition."""

import json
from typing import Any

from nbformat import NotebookNode
from nbformat.v4 import new_output
from nbgrader import preprocessors as stock
from traitlets.config import Config

from aurora import simulate
from aurora.notebook import calls as kernel
from aurora.notebook import cells

Resources = dict[str, Any]


def _answered(cell: NotebookNode) -> str | None:
    return cells.exercise_of(cell.source) if cell.cell_type == "code" else None


def _role(cell: NotebookNode) -> str | None:
    role: str | None = cell.metadata.get("aurora", {}).get("role")
    return role


class ClearAnswers(stock.ClearSolutions):  # type: ignore[misc]
    """Blank each answer cell but keep its call, which shows the widget."""

    def preprocess_cell(
        self, cell: NotebookNode, resources: Resources, index: int
    ) -> tuple[NotebookNode, Resources]:
        if exercise := _answered(cell):
            cell.source = cells.render(exercise, None)
        else:
            super().preprocess_cell(cell, resources, index)
        return cell, resources


class ForStudents(stock.NbGraderPreprocessor):  # type: ignore[misc]
    """Fold the code, protect the lesson, and drop what a teacher's editor left in the metadata."""

    edition = "release"

    def preprocess(self, nb: NotebookNode, resources: Resources) -> tuple[NotebookNode, Resources]:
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
            if role not in (None, "tinker"):
                cell.metadata.jupyter = {"source_hidden": True}
            if cell.cell_type == "markdown" or role in ("setup", "example"):
                cell.metadata.update(
                    editable=cell.metadata.get("nbgrader", {}).get("solution", False)
                )
                cell.metadata.update(deletable=False)
        return nb, resources


class ForSelfStudy(ForStudents):
    """Move the reference solutions into the set-up cell, where they turn on "Conferir"."""

    edition = "study"

    def preprocess(self, nb: NotebookNode, resources: Resources) -> tuple[NotebookNode, Resources]:
        answers = [cells.parse(cell.source) for cell in nb.cells if _answered(cell)]
        references = {answer.exercise: answer.value for answer in answers}
        nb.cells = [cell for cell in nb.cells if _role(cell) != "test"]
        for cell in nb.cells:
            if _role(cell) == "setup" and references:
                cell.source += (
                    "\n\n# Daqui para baixo fica o gabarito que o botão Conferir usa.\n"
                    "import autograder.study\n"
                    f"autograder.study.enable({json.dumps(references, ensure_ascii=False)})"
                )
        return super().preprocess(nb, resources)


class ShowRegisters(stock.NbGraderPreprocessor):  # type: ignore[misc]
    """Store each worked example's register as its output, for those who read it on GitHub."""

    def preprocess_cell(
        self, cell: NotebookNode, resources: Resources, index: int
    ) -> tuple[NotebookNode, Resources]:
        match kernel.course_calls(cell.source) if _role(cell) == "example" else []:
            case [("aurora.simulate", arguments)]:
                register = simulate(*arguments)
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
