"""The answer cell: one call that holds an exercise id, a format version and a literal.

`widgets/static/cell.js` writes the same layout from the browser.
"""

import ast
import json
import re
import warnings
from dataclasses import dataclass
from typing import TypeAlias

from aurora.errors import AuroraError

FORMAT = 1
MAX_CHARACTERS = 1_000_000

Value: TypeAlias = "str | list[Value] | dict[str, Value] | None"

_CALL = re.compile(r"""aurora\s*\.\s*answer\s*\(\s*["'“”‘’]([\w-]{1,80})""")
_COMMENT = re.compile(r"^# Exerc\S{1,4}cio ([\w-]{1,80}): responda", re.MULTILINE)
_CALL_END = re.compile(r"\)\r?$", re.MULTILINE)  # no other line of a rendered call ends so
_LINE_BREAKS = re.compile("[\x85\u2028\u2029]")  # legal in JSON, but editors split lines at them
_SURROGATES = re.compile("[\ud800-\udfff]")


@dataclass(frozen=True)
class AnswerCell:
    exercise: str
    value: Value


class DamagedCellError(AuroraError):
    """An answer cell whose literal can't be read."""

    def __init__(self, exercise: str, cause: str) -> None:
        super().__init__(f"Não foi possível ler a resposta do exercício {exercise}: {cause}.")
        self.exercise = exercise
        self.cause = cause

    def __reduce__(self) -> tuple[type["DamagedCellError"], tuple[str, str]]:
        return type(self), (self.exercise, self.cause)


def render(exercise: str, value: Value) -> str:
    """Return the source of the cell that holds this answer."""
    literal = "None" if value is None else json.dumps(value, ensure_ascii=False, indent=2)
    literal = _LINE_BREAKS.sub(lambda found: f"\\u{ord(found[0]):04x}", _well_formed(literal))
    return (
        f"# Exercício {exercise}: responda no quadro abaixo.\n"
        "import aurora\n"
        f'aurora.answer("{exercise}", {FORMAT}, {literal})'
    )


def exercise_of(source: str) -> str | None:
    """Name the exercise that a cell answers, even if the cell is damaged."""
    found = _CALL.search(source) or _COMMENT.search(source)
    return found[1] if found else None


def parse(source: str) -> AnswerCell:
    """Read an answer cell without executing it. As in a kernel, its last call counts."""
    exercise = exercise_of(source) or "?"
    if len(source) > MAX_CHARACTERS:
        raise DamagedCellError(exercise, "a célula é grande demais")
    try:
        *_, call = filter(None, map(_answer_call, _readable(source)))
        name, version, literal = map(ast.literal_eval, call.args)
    except (SyntaxError, ValueError, TypeError, RecursionError, MemoryError):
        raise DamagedCellError(exercise, "o código da célula foi alterado à mão") from None
    return checked(name if isinstance(name, str) else exercise, version, literal)


def checked(exercise: str, version: object, literal: object) -> AnswerCell:
    """Accept the arguments of an answer cell's call, if this release can read them."""
    if version != FORMAT:
        raise DamagedCellError(
            exercise, "o formato da célula é desconhecido; atualize o curso e tente de novo"
        )
    try:
        return AnswerCell(exercise, _as_value(literal))
    except (TypeError, ValueError, RecursionError):
        raise DamagedCellError(exercise, "a célula guarda algo que não é uma resposta") from None


def statements(source: str) -> list[ast.stmt]:
    """Parse a cell quietly: a warning on stderr would cost the student their points."""
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        return ast.parse(source.removeprefix("\ufeff").strip()).body


def is_blank(value: Value) -> bool:
    """Tell whether an answer holds nothing that a student chose or typed."""
    if isinstance(value, dict):
        return all(map(is_blank, value.values()))
    if isinstance(value, list):
        return all(map(is_blank, value))
    return value is None or not value.strip()


def as_text(value: Value) -> str:
    """Read a value as text; any other shape is blank. `as_list` and `as_dict` do likewise."""
    return value if isinstance(value, str) else ""


def as_list(value: Value) -> list[Value]:
    return value if isinstance(value, list) else []


def as_dict(value: Value) -> dict[str, Value]:
    return value if isinstance(value, dict) else {}


def _readable(source: str) -> list[ast.stmt]:
    """Parse a cell, or else its call alone: stray typing around the call spoils no answer."""
    try:
        return statements(source)
    except SyntaxError:
        # A cell that came through an e-mail or a word processor has non-breaking spaces.
        rest = source[source.rindex("\naurora.answer(") + 1 :].replace("\xa0", " ")
        end = _CALL_END.search(rest)
        return statements(rest[: end.end()] if end else rest)


def _answer_call(statement: ast.stmt) -> ast.Call | None:
    match statement:
        case ast.Expr(ast.Call(ast.Attribute(ast.Name("aurora"), "answer")) as call):
            return call
    return None


def _as_value(literal: object) -> Value:
    match literal:
        case None:
            return None
        case str() | int():
            return _well_formed(str(literal))
        case list() | tuple():
            return [_as_value(item) for item in literal]
        case dict():
            return {_well_formed(str(key)): _as_value(item) for key, item in literal.items()}
    raise TypeError(type(literal))


def _well_formed(text: str) -> str:
    """Join escaped surrogate pairs and replace lone halves, which UTF-8 can't store."""
    if not _SURROGATES.search(text):
        return text
    return text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
