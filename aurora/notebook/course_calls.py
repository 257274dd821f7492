"""Reading a cell's calls to the course, without running it."""

import ast
from typing import Any

from aurora.errors import AuroraError
from aurora.notebook import cells

_COURSE_CALLS = ("aurora.prepare", "aurora.simulate", "aurora.explore", "autograder.study.enable")


def course_calls(source: str) -> list[tuple[str, list[Any]]]:
    """List the calls to the course in a cell, each with its literal arguments."""
    try:
        return [
            (function, [ast.literal_eval(argument) for argument in statement.value.args])
            for statement in cells.statements(source)
            if isinstance(statement, ast.Expr) and isinstance(statement.value, ast.Call)
            if (function := ast.unparse(statement.value.func)) in _COURSE_CALLS
        ]
    except (SyntaxError, ValueError, TypeError):
        raise AuroraError("Esta célula do curso foi alterada e não pôde ser mostrada.") from None
