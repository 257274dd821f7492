"""Running a notebook's code tests on a student's code, with nbgrader's own executor."""

import logging
import shutil
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

import nbformat
from jupyter_client.kernelspec import NoSuchKernel
from nbgrader import utils
from nbgrader.preprocessors import Execute
from traitlets.config import Config

from aurora.errors import AuroraError
from aurora.notebook import cells

STARTS = 3  # a kernel dies at its start if another program has just taken one of its ports

_QUIET = logging.getLogger(__name__)
_QUIET.disabled = True


def run_tests(
    source: Path, code: Mapping[str, str], config: Config
) -> dict[str, tuple[float, str]]:
    """Run the teacher's notebook with `code` in its answer cells, in a copy of its folder.

    Return each test's share of its points and the name of its error, if any. A test that wasn't
    reached, because the code ended the kernel, is left out.
    """
    notebook = nbformat.read(source, as_version=4)  # type: ignore[no-untyped-call]
    ours = {f"{name}-nota" for cell in notebook.cells if (name := cells.exercise_of(cell.source))}
    notebook.cells = [
        cell
        for cell in notebook.cells
        if cell.cell_type == "code"
        and not cells.exercise_of(cell.source)
        and _name(cell) not in ours
    ]
    for cell in notebook.cells:
        cell.source = code.get(_name(cell), "") if utils.is_solution(cell) else cell.source
        cell.outputs, cell.execution_count = [], None
    begun, finished = [], set()
    executor = Execute(config=config, log=_QUIET)
    record = executor.on_cell_executed

    def note(**event: nbformat.NotebookNode) -> None:
        record(**event)
        finished.add(_name(event["cell"]))

    executor.on_cell_executed = note
    executor.on_cell_start = lambda **event: begun.append(event["cell"])
    with TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        hidden = shutil.ignore_patterns("*.ipynb", ".*")
        shutil.copytree(source.parent, scratch, ignore=hidden, dirs_exist_ok=True)
        resources = {"metadata": {"path": scratch}, "kernel_name": (kernel := _kernel(notebook))}
        for _ in range(STARTS):
            try:
                with suppress(RuntimeError, TimeoutError):  # the kernel died, or would not stop
                    executor.preprocess(notebook, resources)
            except NoSuchKernel:
                raise AuroraError(
                    f"{source} pede o kernel “{kernel}”, que não está instalado."
                ) from None
            if begun:
                break
        else:
            raise AuroraError(
                f"O kernel “{kernel}”, que {source} pede, não conseguiu iniciar. As entregas estão "
                "guardadas, e os testes de código continuam sem nota. Repita o comando."
            )
    tests = (
        cell for cell in notebook.cells if utils.is_grade(cell) and not utils.is_solution(cell)
    )
    return {_name(cell): _outcome(cell) for cell in tests if _name(cell) in finished}


def _outcome(cell: nbformat.NotebookNode) -> tuple[float, str]:
    earned, points = utils.determine_grade(cell, _QUIET)
    errors = [output.ename for output in cell.outputs if output.output_type == "error"]
    return (earned / points if points else float(not errors)), "".join(errors[:1])[:80]


def _name(cell: nbformat.NotebookNode) -> str:
    return str(cell.metadata.get("nbgrader", {}).get("grade_id", ""))


def _kernel(notebook: nbformat.NotebookNode) -> str:
    return str(notebook.metadata.get("kernelspec", {}).get("name", "python3"))
