"""Turning a TOML table into a dataclass, or into a message with the file, key and remedy."""

import math
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import MISSING, fields, is_dataclass
from datetime import date, datetime
from difflib import get_close_matches
from enum import Enum
from functools import cache
from types import NoneType, UnionType
from typing import Any, Literal, TypeVar, Union, cast, get_args, get_origin, get_type_hints

from aurora.errors import AuroraError

T = TypeVar("T")

_WORDS: dict[object, str] = {
    str: "um texto entre aspas",
    int: "um número inteiro, sem aspas",
    float: "um número sem aspas, como 10 ou 7.5",
    bool: "true ou false, sem aspas",
    list: "uma lista, entre colchetes",
    dict: "uma tabela, com linhas do tipo chave = valor",
    date: "uma data sem aspas, como 2027-03-10",
    datetime: "data e hora sem aspas, como 2027-03-10T23:59:00-03:00",
}


def mistake(where: str, key: str, remedy: str) -> AuroraError:
    """Word a mistake in a file of content."""
    return AuroraError(f"{where}, chave “{key}”: {remedy}" if key else f"{where}: {remedy}")


def one_of(found: object, valid: Iterable[object]) -> str:
    """Word the remedy for a name that doesn't exist."""
    names = [str(name) for name in valid]
    close = get_close_matches(str(found), names, n=1)
    guess = f" Você quis dizer “{close[0]}”?" if close else ""
    return f"“{found}” não existe aqui.{guess} Valem: {', '.join(names) or 'nenhum'}."


def read(cls: type[T], table: object, where: str, key: str = "") -> T:
    """Build `cls` from TOML data, following its annotations.

    They may hold dataclasses, enums, literals, unions, sequences, mappings and plain values. A
    `ValueError` from a dataclass's `__post_init__` is shown as the remedy. A text with no default
    may not be blank.
    """
    return cast(T, _convert(cls, table, where, key))


def _convert(wanted: Any, value: object, where: str, key: str) -> object:
    origin, parts = get_origin(wanted) or wanted, get_args(wanted)
    if wanted in (Any, object):
        return value
    if origin in (Union, UnionType):
        shapes = [part for part in parts if part is not NoneType]
        fitting = (part for part in shapes if _fits(_shape(part), value))
        return _convert(next(fitting, shapes[0]), value, where, key)
    if origin is Literal or (isinstance(origin, type) and issubclass(origin, Enum)):
        valid = {part: part for part in parts} or {member.value: member for member in wanted}
        if isinstance(value, list | dict) or value not in valid:
            raise mistake(where, key, one_of(value, valid))
        return valid[value]
    if not _fits(shape := _shape(wanted), value):
        raise mistake(where, key, f"escreva {_WORDS.get(shape, 'outro tipo de valor')}.")
    if isinstance(value, dict):
        if is_dataclass(origin):
            return _record(origin, value, where, key)
        inner = parts[1] if parts else Any
        return {name: _convert(inner, v, where, _under(key, name)) for name, v in value.items()}
    if isinstance(value, list):
        inner = parts[0] if parts else Any
        found = (_convert(inner, v, where, f"{key}, nº {n}") for n, v in enumerate(value, 1))
        return (tuple if origin is Sequence else origin)(found)
    return value


def _record(cls: Any, table: Mapping[str, object], where: str, key: str) -> object:
    types, required = _layout(cls)
    for name in table:
        if name not in types:
            raise mistake(where, _under(key, name), one_of(name, types))
    for name in required:
        if name not in table:
            example = _WORDS.get(_shape(types[name]), "um valor")
            raise mistake(where, _under(key, name), f"está faltando. Acrescente-a, com {example}.")
    values = {name: _convert(types[name], v, where, _under(key, name)) for name, v in table.items()}
    try:
        record = cls(**values)
    except ValueError as error:
        raise mistake(where, key, str(error)) from None
    for name in required:
        if isinstance(value := values[name], str) and not value.strip():
            raise mistake(where, _under(key, name), "está em branco. Escreva um texto.")
    return record


@cache
def _layout(cls: Any) -> tuple[dict[str, Any], list[str]]:
    """Return a dataclass's types by field, and the fields that have no default."""
    hints, given = get_type_hints(cls), [field for field in fields(cls) if field.init]
    required = [f.name for f in given if f.default is MISSING and f.default_factory is MISSING]
    return {field.name: hints[field.name] for field in given}, required


def _shape(wanted: Any) -> Any:
    """Name the TOML type that an annotation is written in."""
    origin = get_origin(wanted) or wanted
    if origin is Literal:
        return type(get_args(wanted)[0])
    if not isinstance(origin, type):
        return object
    if is_dataclass(origin) or issubclass(origin, Mapping):
        return dict
    if issubclass(origin, str | Enum):
        return str
    return list if issubclass(origin, Iterable) else origin


def _fits(shape: Any, value: object) -> bool:
    if isinstance(value, bool):
        return shape in (bool, object)
    if shape is float:
        return isinstance(value, int | float) and math.isfinite(value)
    return isinstance(value, shape)


def _under(key: str, name: str) -> str:
    return f"{key}{', ' if ', nº ' in key else '.'}{name}" if key else name
