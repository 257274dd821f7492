"""The answer cell: one call that holds an exercise id, a format version and a literal.

No other Python knows this layout. `widgets/static/cell.js` writes it from the browser.
"""

import ast
import json
import re
import unicodedata
import warnings
from dataclasses import dataclass, field
from typing import TypeAlias

from aurora.errors import AuroraError

FORMAT = 1
MAX_CHARACTERS = 1_000_000

Value: TypeAlias = "str | list[Value] | dict[str, Value] | None"

_CALL = re.compile(r"""aurora\s*\.\s*answer\s*\(\s*["'“”‘’]([\w-]{1,80})""")
_COMMENT = re.compile(r"^[ \t]*# Exerc\S{1,4}cio ([\w-]{1,80}): responda", re.MULTILINE)
_CALL_LINE = re.compile(r"^[ \t\xa0]*(?=aurora\s*\.\s*answer\s*\()", re.MULTILINE)
_OPENING = re.compile(r"\s*(# Exerc|import|aurora)")
_LOST_ACCENT = re.compile("# Exerc[?\ufffd]+cio ")
_CALL_END = re.compile(r"\)[ \t\r]*$", re.MULTILINE)  # no other line of a rendered call ends so
_LINE_BREAKS = re.compile("[\x85\u2028\u2029]")  # legal in JSON, but editors split lines at them
_UNREADABLE = (SyntaxError, ValueError, TypeError, RecursionError, MemoryError)
_EDITED = "o código da célula foi alterado à mão"
_SURROGATES = re.compile("[\ud800-\udfff]")


@dataclass(frozen=True)
class AnswerCell:
    """`edited` says that the literal had a number, which is read as text: no widget writes one."""

    exercise: str
    value: Value
    edited: bool = field(default=False, compare=False)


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
    found = _CALL.search(source) or ("# Exerc" in source and _COMMENT.search(source))
    return found[1] if found else None


def parse(source: str) -> AnswerCell:
    """Read an answer cell without executing it. As in a kernel, its last call counts."""
    match _calls(source)[-1:]:
        case [AnswerCell() as cell]:
            return cell
        case [DamagedCellError() as error] if error.exercise != "?":
            raise error
    raise DamagedCellError(exercise_of(source) or "?", _EDITED)


def find(source: str) -> list[AnswerCell | DamagedCellError]:
    """Read every answer in a text, such as two cells that were merged, and name the lost ones."""
    found = _calls(source)
    named = {cell.exercise for cell in found}
    headed = _COMMENT.findall(source) or ([] if found else _CALL.findall(source)[:1])
    return found + [DamagedCellError(name, _EDITED) for name in headed if name not in named]


def opens_as_answer(source: str) -> bool:
    """Tell an answer cell that was turned into Markdown from prose that quotes a call."""
    return bool(_OPENING.match(source))


def lost_accents(source: str) -> bool:
    """Tell a cell whose accented letters an editor replaced, as its comment shows."""
    return bool(_LOST_ACCENT.search(source))


def composed(value: Value) -> Value:
    """Spell each accented letter as one character, as keyboards type it."""
    if isinstance(value, dict):
        return {unicodedata.normalize("NFC", key): composed(part) for key, part in value.items()}
    if isinstance(value, list):
        return [composed(part) for part in value]
    return value and unicodedata.normalize("NFC", value)


def checked(exercise: str, version: object, literal: object) -> AnswerCell:
    """Accept the arguments of an answer cell's call, if this release can read them."""
    if version != FORMAT:
        raise DamagedCellError(
            exercise, "o formato da célula é desconhecido; atualize o curso e tente de novo"
        )
    try:
        return AnswerCell(exercise, _as_value(literal), _has_number(literal))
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
    return not value.strip() if isinstance(value, str) else value is None


def as_text(value: Value) -> str:
    """Read a value as text; any other shape is blank. `as_list` and `as_dict` do likewise."""
    return value if isinstance(value, str) else ""


def as_list(value: Value) -> list[Value]:
    return value if isinstance(value, list) else []


def as_dict(value: Value) -> dict[str, Value]:
    return value if isinstance(value, dict) else {}


def _calls(source: str) -> list[AnswerCell | DamagedCellError]:
    """Parse a cell, or else each call alone: stray typing around a call spoils no answer."""
    if len(source) > MAX_CHARACTERS:
        return [DamagedCellError(exercise_of(source) or "?", "a célula é grande demais")]
    try:
        return [*map(_read, filter(None, map(_answer_call, statements(source))))]
    except _UNREADABLE:
        return [_read_alone(text) for text in _CALL_LINE.split(source)[1:]]


def _read_alone(text: str) -> AnswerCell | DamagedCellError:
    text = text.replace("\xa0", " ")  # as e-mail and word processors leave it
    end = _CALL_END.search(text)
    try:
        (call,) = filter(None, map(_answer_call, statements(text[: end.end()] if end else text)))
    except _UNREADABLE:
        return DamagedCellError(exercise_of(text) or "?", _EDITED)
    return _read(call)


def _read(call: ast.Call) -> AnswerCell | DamagedCellError:
    match call.args:
        case [ast.Constant(str(exercise)), *rest]:
            try:
                return checked(exercise, *map(ast.literal_eval, rest))
            except DamagedCellError as error:
                return error
            except _UNREADABLE:
                return DamagedCellError(exercise, _EDITED)
    return DamagedCellError("?", _EDITED)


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


def _has_number(literal: object) -> bool:
    if isinstance(literal, dict):
        return any(map(_has_number, literal.values()))
    if isinstance(literal, list | tuple):
        return any(map(_has_number, literal))
    return isinstance(literal, int)


def _well_formed(text: str) -> str:
    """Join escaped surrogate pairs and replace lone halves, which UTF-8 can't store."""
    if not _SURROGATES.search(text):
        return text
    return text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
