"""What happens in a student's kernel when one of the course's cells runs."""

import os
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from importlib import import_module
from pathlib import Path
from typing import Any

from aurora import views
from aurora.errors import AuroraError
from aurora.notebook import cells
from aurora.notebook.cells import DamagedCellError, Value
from aurora.notebook.course_calls import course_calls

Checker = Callable[[Value], dict[str, Any]]

answers: dict[str, Value] = {}
checkers: dict[str, Checker] = {}


def prepare(content: Mapping[str, str] | None = None) -> None:
    """Take the content that the notebook carries, and guard against damaged answer cells."""
    from IPython.core.getipython import get_ipython

    from aurora.session import carry, forget

    forget()
    if content:
        carry(content)
    elif (here := Path.cwd()).parent.name == "source":  # a teacher is setting the references
        carry(here.parents[1] / "content")
    shell = get_ipython()  # type: ignore[no-untyped-call,unused-ignore]
    if shell and _guard not in shell.input_transformers_cleanup:
        shell.input_transformers_cleanup.insert(0, _guard)


def answer(exercise: str, version: int, value: Value) -> None:
    """Show an exercise with the answer that its cell holds."""
    from aurora import kinds
    from aurora.session import catalog

    with _explaining_errors():
        answers[exercise] = value = cells.checked(exercise, version, value).value
        spec = catalog().exercise(exercise)
        if _being_graded():
            lines = [f"{label}: {text}" for label, text in kinds.describe(spec, value)]
            print("\n".join(lines) or "Sem resposta.")
        else:
            from aurora.widgets import ExerciseWidget

            _display(ExerciseWidget(spec, value, checkers.get(exercise)))


def explore(name: str) -> None:
    """Show one of the ungraded panels where students try an idea."""
    if not _being_graded():
        from aurora.widgets import explorer_widget

        with _explaining_errors():
            _display(explorer_widget(name))


def run_cell(source: str) -> None:
    """Show what one of the course's cells would, by reading it: no other code in it is run."""
    with _explaining_errors():
        if cells.exercise_of(source):
            _run_answer(source)
            return
        for function, arguments in course_calls(source):
            module, _, name = function.rpartition(".")
            if (shown := getattr(import_module(module), name)(*arguments)) is not None:
                _display(shown)


def _run_answer(source: str) -> None:
    try:
        cell = cells.parse(source)
    except DamagedCellError as error:
        if _being_graded():
            raise
        from aurora.session import catalog
        from aurora.widgets import ExerciseWidget

        spec = catalog().exercise(error.exercise)
        damage = {"message": str(error), "source": source}
        _display(ExerciseWidget(spec, None, checkers.get(spec.id), damage))
    else:
        answer(cell.exercise, cells.FORMAT, cell.value)


def _guard(lines: list[str]) -> list[str]:
    """Swap a damaged answer cell, on its way to the kernel, for a call that reports it."""
    source = "".join(lines)
    if cells.exercise_of(source) and "aurora.calls.run_cell(" not in source[:200]:
        try:
            cells.parse(source)
            cells.statements(source)
        except (DamagedCellError, SyntaxError):
            return [f"import aurora.calls; aurora.calls.run_cell({source!r})\n"]
    return lines


@contextmanager
def _explaining_errors() -> Iterator[None]:
    try:
        yield
    except AuroraError as error:
        _display(views.notice(str(error), "bad"))


def _being_graded() -> bool:
    return "NBGRADER_EXECUTION" in os.environ


def _display(shown: object) -> None:
    from IPython.display import display

    display(shown)  # type: ignore[no-untyped-call]
