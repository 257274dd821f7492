"""nbgrader preprocessors that turn a source notebook into each generated edition."""

import json
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

from nbformat import NotebookNode, from_dict
from nbformat.v4 import new_output
from nbgrader import preprocessors as stock
from traitlets import Unicode

from aurora.catalog import Catalog
from aurora.notebook import cells
from aurora.notebook.cells import Value
from aurora.notebook.course_calls import course_calls
from aurora.registers import shown_run
from autograder.course import Course
from autograder.files import write_whole
from autograder.publishing.attachments import attachments
from autograder.publishing.carrying import checking_content, preparing, public_content
from autograder.publishing.sources import SETUP, answer_cells, code_cell, point_cells, read_notebook

Resources = dict[str, Any]

_HOW_TO_RUN = (
    "**Não vê os quadros dos exercícios?** No menu do Jupyter, escolha *Executar → Executar todas "
    "as células* (*Run → Run All Cells*)."
)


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
        resources["course"] = course
        questions = course.assignment(resources["nbgrader"]["assignment"]).questions
        set_points(nb.cells, {question.exercise: question.points for question in questions})
        asked = answer_cells(nb)
        references = {q.exercise: q.reference for q in questions if q.exercise in asked}
        if added := self.setting_up(course.catalog, references):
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
        if asked:
            _say_how_to_run(nb)
        return nb, resources

    def setting_up(self, catalog: Catalog, references: Mapping[str, Value]) -> str:
        """Return the code that takes the place of `aurora.prepare()`, if any does."""
        content = public_content(catalog, references)
        return preparing(content) if content else ""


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


def _say_how_to_run(nb: NotebookNode) -> None:
    """Plain Jupyter shows no exercise until its cell is run. The course's own views hide this."""
    locked = {"aurora": {"role": "how-to-run"}, "deletable": False, "editable": False}
    cell = {"cell_type": "markdown", "metadata": locked, "source": _HOW_TO_RUN}
    cell |= {"id": "aurora-como-executar"} if nb.nbformat_minor >= 5 else {}
    nb.cells.insert(int(nb.cells[0].cell_type == "markdown"), from_dict(cell))  # type: ignore[no-untyped-call]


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
                register = shown_run(resources["course"].catalog.scenario(scenario), actions)
                data = {"text/plain": repr(register), "text/html": register._repr_html_()}
                cell.execution_count = index
                result = new_output("execute_result", data, execution_count=index)  # type: ignore[no-untyped-call]
                cell.outputs = [result]
        return cell, resources


class KeepUsedFiles(stock.NbGraderPreprocessor):  # type: ignore[misc]
    """Leave beside the notebooks only their attachments: nbgrader copies every file there."""

    def preprocess(self, nb: NotebookNode, resources: Resources) -> tuple[NotebookNode, Resources]:
        course, assignment = resources["course"], resources["nbgrader"]["assignment"]
        layout = self.parent.parent.coursedir  # of the converter, which owns our exporter
        folder = Path(layout.format_path(layout.release_directory, ".", assignment))
        done = (p for p in folder.glob("*.ipynb") if p.stem != resources["nbgrader"]["notebook"])
        used = attachments(course, assignment, [nb, *map(read_notebook, done)])
        for file in [*folder.rglob("*")]:
            if file.is_file() and file.suffix != ".ipynb" and file.relative_to(folder) not in used:
                file.unlink()
        for file in used:
            if not (folder / file).exists():  # removed before this notebook's turn came
                original = course.root / "source" / assignment / file
                write_whole(folder / file, original.read_bytes())
        return nb, resources
