"""The site's kernel: it runs a lesson's cells, and carries messages to and from its widgets.

This file is shipped alone, and runs in two places: under Pyodide, for the student, and under a bare
Python at build time, to record what each cell shows. It stands in for the little of IPython and
anywidget that the course uses, which would otherwise double the download and the wait.
"""

import ast
import inspect
import io
import json
import linecache
import sys
import traceback
from collections.abc import Callable
from contextlib import redirect_stderr, redirect_stdout
from types import ModuleType
from typing import Any

import traitlets

Json = dict[str, Any]

CELL = "<célula>"
MOST_PRINTED = 25_000  # characters in one run: a loop that prints must not flood the page


class Widget(traitlets.HasTraits):
    """Stands in for `anywidget.AnyWidget`."""

    _esm = _css = ""

    def __init__(self, **traits: Any) -> None:
        super().__init__(**traits)
        self._handlers: list[Callable[..., None]] = []
        self._sent: list[Json] = []

    def on_msg(self, handler: Callable[..., None]) -> None:
        self._handlers.append(handler)

    def send(self, content: Json) -> None:
        self._sent.append(content)

    def replies_to(self, content: Json) -> list[Json]:
        self._sent = []
        for handler in self._handlers:
            handler(self, content, [])
        return self._sent


class Screen(io.TextIOBase):
    """Takes all that one run of a cell prints or displays."""

    def __init__(self, emit: Callable[[Json], object]) -> None:
        self.widgets: list[Widget] = []
        self._emit = emit
        self._room = MOST_PRINTED

    def write(self, text: str) -> int:
        if shown := text[: self._room]:
            self._room -= len(shown)
            self._emit({"text": shown})
        return len(text)

    def display(self, shown: Any) -> None:
        if isinstance(shown, Widget):
            self.widgets.append(shown)
            state = shown.trait_values(sync=True)
            self._emit({"widget": {"script": shown._esm, "style": shown._css, "state": state}})
        elif hasattr(shown, "_repr_html_") and not isinstance(shown, type):
            self._emit({"html": shown._repr_html_()})
        else:
            self.write(f"{shown!r}\n")


class Kernel:
    """Serves every lesson of a visit. A request brings all that it needs, so none is lost."""

    def __init__(self) -> None:
        self._lesson = ""
        self._screen = Screen(lambda _: None)
        self._widgets: dict[tuple[str, str], list[Widget]] = {}
        self._variables: dict[str, Json] = {}

    def install(self) -> None:
        """Answer to the names that the course imports."""
        stand_ins: dict[str, Json] = {
            "anywidget": {"AnyWidget": Widget},
            "IPython": {},
            "IPython.core": {},
            "IPython.core.getipython": {"get_ipython": lambda: None},
            "IPython.display": {"display": self._display},
        }
        for name, members in stand_ins.items():
            vars(sys.modules.setdefault(name, ModuleType(name))).update(members)

    async def serve(self, text: str, emit: Callable[[str], object]) -> str:
        """Carry out a request. Its outputs are emitted as they come, and the rest is returned."""
        request = json.loads(text)
        try:
            reply = await self._serve(request, Screen(lambda output: emit(json.dumps(output))))
        except BaseException as error:  # a student's `exit()` mustn't end the kernel
            reply = {"failure": _failure(error)}
        return json.dumps(reply)

    async def _serve(self, request: Json, screen: Screen) -> Json:
        lesson, source = request["lesson"], request.get("source", "")
        cell = (lesson, request.get("cell", ""))
        if lesson != self._lesson:
            self._lesson = ""
            for setup in request["setup"]:
                self._show(setup)
            self._lesson = lesson
        match request["do"]:
            case "show":
                self._widgets[cell] = self._show(source, screen)
            case "run":
                self._screen, self._widgets[cell] = screen, screen.widgets
                start = {"__name__": "__main__", "display": self._display}
                await self._run(source, self._variables.setdefault(lesson, start))
            case "tell":
                if not self._widgets.get(cell):
                    self._widgets[cell] = self._show(source)
                widget = self._widgets[cell][request["widget"]]
                return {"replies": widget.replies_to(request["content"])}
        return {}

    def _show(self, source: str, screen: Screen | None = None) -> list[Widget]:
        from aurora.calls import run_cell

        self._screen = screen or Screen(lambda _: None)
        run_cell(source)
        return self._screen.widgets

    async def _run(self, source: str, variables: Json) -> None:
        """Run a cell as a notebook does: it may await, and its last expression is displayed."""
        linecache.cache[CELL] = (len(source), None, source.splitlines(keepends=True), CELL)
        body = ast.parse(source, CELL).body
        last = body.pop() if body and isinstance(body[-1], ast.Expr) else None
        with redirect_stdout(self._screen), redirect_stderr(self._screen):
            await _evaluate(ast.Module(body, []), "exec", variables)
            if isinstance(last, ast.Expr):
                value = await _evaluate(ast.Expression(last.value), "eval", variables)
                if value is not None:
                    self._display(value)

    def _display(self, *shown: object) -> None:
        for each in shown:
            self._screen.display(each)


async def _evaluate(tree: ast.Module | ast.Expression, mode: str, variables: Json) -> object:
    code = compile(tree, CELL, mode, ast.PyCF_ALLOW_TOP_LEVEL_AWAIT)
    value = eval(code, variables)
    return await value if code.co_flags & inspect.CO_COROUTINE else value


def _failure(error: BaseException) -> Json:
    """Describe an exception. The course's own errors are complete without a traceback."""
    frames = [f for f in traceback.extract_tb(error.__traceback__) if f.filename == CELL]
    line = error.lineno if isinstance(error, SyntaxError) else frames[-1].lineno if frames else None
    details = "".join([*traceback.format_list(frames), *traceback.format_exception_only(error)])
    return {
        "name": type(error).__name__,
        "message": str(error),
        "line": line,
        "details": "" if hasattr(error, "_render_traceback_") else details,
    }


async def _record(requests: list[Json]) -> list[Json]:
    kernel, records = Kernel(), []
    kernel.install()
    for request in requests:
        outputs: list[str] = []
        reply = json.loads(await kernel.serve(json.dumps(request), outputs.append))
        records.append({**reply, "outputs": [*map(json.loads, outputs)]})
    return records


if __name__ == "__main__":
    import asyncio

    with redirect_stdout(sys.stderr):
        recorded = asyncio.run(_record(json.load(sys.stdin)))
    json.dump(recorded, sys.stdout)
