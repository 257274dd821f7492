"""A question's criteria, with their patterns and hints, checked and compiled from plain data."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, TypeVar

from aurora.errors import AuroraError
from autograder.scoring.text.matching import Either, Pattern
from autograder.scoring.text.patterns import Parser

FORMAT = 1
DEFAULT_HINT = "Não encontramos este ponto no seu texto. Releia a pergunta e complete a resposta."

T = TypeVar("T")
_KINDS = {
    str: "um texto",
    int: "um número inteiro",
    bool: "true ou false",
    list: "uma lista",
    dict: "uma tabela",
}


@dataclass(frozen=True)
class Signal:
    """One thing that a text may say, in any of several ways."""

    name: str  # criterion.signal
    pattern: Pattern
    maybe: Pattern | None  # wording that leaves it in doubt
    hint: str


@dataclass(frozen=True)
class Criterion:
    """By its patterns, met when `at_least` of `needs` are found and none of `forbids`."""

    id: str
    label: str
    expected: str
    hint: str
    reread: str
    about: Pattern | None
    needs: tuple[Signal, ...]
    at_least: int
    forbids: tuple[Signal, ...]
    doubts: Pattern | None  # sends a credit to review


@dataclass(frozen=True)
class Rubric:
    exercise: str
    criteria: tuple[Criterion, ...]
    references: tuple[str, ...]
    quotable: Pattern | None  # the course's own wording, which a right answer has to repeat
    unasserted: Pattern | None  # stretches that mention something without claiming it
    lists: bool  # whether a bare list of words can be an answer
    terms: Mapping[str, Pattern]
    keys: frozenset[str]
    data: Mapping[str, Any]


def parse_rubric(data: Mapping[str, Any]) -> Rubric:
    """Check a rubric as read from TOML or from a model file."""
    _only(data, "format exercise references quotable unasserted lists terms criteria")
    if data.get("format") != FORMAT:
        raise AuroraError(f"a rubrica precisa de “format = {FORMAT}”")
    terms = _field(data, "terms", dict, {})
    parser = Parser({name: _field(terms, name, str) for name in terms})
    criteria = tuple(_criterion(entry, parser) for entry in _list(data, "criteria", dict))
    if not criteria or len({criterion.id for criterion in criteria}) < len(criteria):
        raise AuroraError("a rubrica precisa de [[criteria]], cada um com um “id” diferente")
    return Rubric(
        exercise=_field(data, "exercise", str),
        criteria=criteria,
        references=tuple(_list(data, "references", str)),
        quotable=_any_of(data, "quotable", parser),
        unasserted=_any_of(data, "unasserted", parser),
        lists=_field(data, "lists", bool, True),
        terms=parser.terms,
        keys=frozenset(parser.keys),
        data=data,
    )


def _criterion(data: Mapping[str, Any], parser: Parser) -> Criterion:
    name = _field(data, "id", str)
    try:
        _only(data, "id label expected hint reread about needs at_least forbids doubts")
        needs = _signals(data, "needs", parser)
        forbids = _signals(data, "forbids", parser)
        if twice := {signal.name for signal in needs} & {signal.name for signal in forbids}:
            raise AuroraError(f"“{min(twice)}” está em “needs” e em “forbids”")
        at_least = _field(data, "at_least", int, len(needs))
        if not bool(needs) <= at_least <= len(needs):
            raise AuroraError(f"“at_least” deve ficar entre 1 e o número de “needs” ({len(needs)})")
        return Criterion(
            id=name,
            label=_field(data, "label", str, name),
            expected=_field(data, "expected", str, ""),
            hint=_field(data, "hint", str, DEFAULT_HINT),
            reread=_field(data, "reread", str, ""),
            about=_any_of(data, "about", parser),
            needs=needs,
            at_least=at_least,
            forbids=forbids,
            doubts=_any_of(data, "doubts", parser),
        )
    except AuroraError as error:
        raise AuroraError(f"no critério “{name}”, {error}") from error


def _signals(data: Mapping[str, Any], group: str, parser: Parser) -> tuple[Signal, ...]:
    entries = _field(data, group, dict, {})
    signals = []
    for name in entries:
        entry = _field(entries, name, dict)
        _only(entry, "patterns maybe hint")
        if (pattern := _any_of(entry, "patterns", parser)) is None:
            raise AuroraError(f"falta “patterns” em “{group}.{name}”")
        maybe, hint = _any_of(entry, "maybe", parser), _field(entry, "hint", str, "")
        signals.append(Signal(f"{data['id']}.{name}", pattern, maybe, hint))
    return tuple(signals)


def _any_of(data: Mapping[str, Any], key: str, parser: Parser) -> Pattern | None:
    sources = _list(data, key, str)
    return Either(tuple(map(parser.parse, sources))) if sources else None


def _field(data: Mapping[str, Any], key: str, kind: type[T], default: T | None = None) -> T:
    value = data.get(key, default)
    if value is None:
        raise AuroraError(f"falta o campo “{key}”")
    if not isinstance(value, kind):
        raise AuroraError(f"o campo “{key}” deve ser {_KINDS[kind]}")
    return value


def _list(data: Mapping[str, Any], key: str, kind: type[T]) -> list[T]:
    return [_field({key: item}, key, kind) for item in _field(data, key, list, [])]


def _only(data: Mapping[str, Any], keys: str) -> None:
    if unknown := sorted(set(data) - set(keys.split())):
        raise AuroraError(f"o campo “{unknown[0]}” não existe; use {', '.join(keys.split())}")
