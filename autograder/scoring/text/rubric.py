"""A question's criteria, with their patterns and hints, checked and compiled from plain data."""

import json
import zlib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal

from aurora.catalog.checking import mistake, read
from aurora.errors import AuroraError
from autograder.scoring.text.matching import Either, Pattern
from autograder.scoring.text.patterns import Parser

FORMAT = 1
EVIDENCE = "evidencia"  # the one criterion of a register's rubric
DEFAULT_HINT = "Não encontramos este ponto no seu texto. Releia a pergunta e complete a resposta."


@dataclass(frozen=True)
class _Shown:
    """A pattern as a file gives it, beside a sentence that it accepts and one that it refuses."""

    match: str
    accepts: str
    refuses: str


@dataclass(frozen=True)
class _SignalTable:
    patterns: Sequence[str | _Shown] = ()
    maybe: Sequence[str | _Shown] = ()
    hint: str = ""
    says: str = ""


@dataclass(frozen=True)
class _CriterionTable:
    id: str
    label: str = ""
    expected: str = ""
    hint: str = DEFAULT_HINT
    reread: str = ""
    about: Sequence[str | _Shown] = ()
    needs: Mapping[str, _SignalTable] = field(default_factory=dict)
    at_least: int | None = None
    forbids: Mapping[str, _SignalTable] = field(default_factory=dict)
    doubts: Sequence[str | _Shown] = ()


@dataclass(frozen=True)
class _File:
    format: Literal[1]
    exercise: str
    criteria: Sequence[_CriterionTable]
    references: Sequence[str] = ()
    quotable: Sequence[str | _Shown] = ()
    unasserted: Sequence[str | _Shown] = ()
    lists: bool = True
    quoting: bool = False
    flagged: float | None = None
    terms: Mapping[str, str] = field(default_factory=dict)


@dataclass(frozen=True)
class Example:
    source: str
    pattern: Pattern
    text: str
    accepted: bool


@dataclass(frozen=True)
class Signal:
    """One thing that a text may say. Without patterns, only example sentences teach it."""

    name: str  # criterion.signal
    pattern: Pattern | None
    maybe: Pattern | None  # wording that leaves it in doubt
    hint: str


@dataclass(frozen=True)
class Criterion:
    """By its signals, met when `at_least` of `needs` are found and none of `forbids`."""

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

    @property
    def signals(self) -> tuple[Signal, ...]:
        return self.needs + self.forbids

    @property
    def question(self) -> list[str]:
        """The words that say what it asks. Labels given under other words may no longer hold."""
        return (self.expected or self.label).split()


@dataclass(frozen=True, eq=False)
class Rubric:
    exercise: str
    criteria: tuple[Criterion, ...]
    references: tuple[str, ...]
    quotable: Pattern | None  # the course's own wording, which a right answer has to repeat
    unasserted: Pattern | None  # stretches that mention something without claiming it
    lists: bool  # whether a bare list of words can be an answer
    quoting: bool  # whether a passage copied from a lesson can
    flagged: float | None  # the share of the examples that training should leave in doubt
    terms: Mapping[str, Pattern]
    keys: frozenset[str]
    examples: tuple[Example, ...]
    data: Mapping[str, Any]
    digest: int


def parse_rubric(data: Mapping[str, Any], where: str = "rubrica") -> Rubric:
    """Check a rubric as read from TOML or from a model file."""
    file = read(_File, dict(data), where)
    names = [table.id for table in file.criteria]
    if not names or not all(names) or len(set(names)) < len(names):
        raise mistake(where, "criteria", "escreva ao menos um, e dê a cada um o seu próprio id.")
    if not 0 <= (file.flagged or 0) <= 1:
        raise mistake(where, "flagged", "use um número de 0 a 1, como 0.1 para 10%.")
    compiler = _Compiler(file.terms, where)
    criteria = tuple(map(compiler.criterion, file.criteria))
    return Rubric(
        exercise=file.exercise,
        criteria=criteria,
        references=tuple(file.references),
        quotable=compiler.any_of(file.quotable, "quotable"),
        unasserted=compiler.any_of(file.unasserted, "unasserted"),
        lists=file.lists,
        quoting=file.quoting,
        flagged=file.flagged,
        terms=compiler.parser.terms,
        keys=frozenset(compiler.parser.keys),
        examples=tuple(compiler.examples),
        data=data,
        digest=zlib.crc32(json.dumps(data, sort_keys=True).encode()),
    )


class _Compiler:
    def __init__(self, terms: Mapping[str, str], where: str) -> None:
        self.where = where
        self.examples: list[Example] = []
        try:
            self.parser = Parser(terms)
        except AuroraError as error:
            raise mistake(where, "terms", f"{error}.") from None

    def criterion(self, table: _CriterionTable) -> Criterion:
        key = f"criteria.{table.id}"
        if twice := table.needs.keys() & table.forbids.keys():
            remedy = "deixe esse nome só em needs ou só em forbids."
            raise mistake(self.where, f"{key}.forbids.{min(twice)}", remedy)
        at_least = len(table.needs) if table.at_least is None else table.at_least
        if not bool(table.needs) <= at_least <= len(table.needs):
            remedy = f"use um valor entre 1 e o número de needs ({len(table.needs)})."
            raise mistake(self.where, f"{key}.at_least", remedy)
        return Criterion(
            id=table.id,
            label=table.label or table.id,
            expected=table.expected,
            hint=table.hint,
            reread=table.reread,
            about=self.any_of(table.about, f"{key}.about"),
            needs=self._signals(table.id, "needs", table.needs),
            at_least=at_least,
            forbids=self._signals(table.id, "forbids", table.forbids),
            doubts=self.any_of(table.doubts, f"{key}.doubts"),
        )

    def any_of(self, entries: Sequence[str | _Shown], key: str) -> Pattern | None:
        return Either(tuple(self._pattern(entry, key) for entry in entries)) if entries else None

    def _signals(
        self, criterion: str, group: str, tables: Mapping[str, _SignalTable]
    ) -> tuple[Signal, ...]:
        signals = []
        for name, table in tables.items():
            key = f"criteria.{criterion}.{group}.{name}"
            if not table.patterns and not table.says:
                remedy = "dê os padrões em patterns, ou descreva em says o que os exemplos mostram."
                raise mistake(self.where, key, remedy)
            pattern = self.any_of(table.patterns, f"{key}.patterns")
            maybe = self.any_of(table.maybe, f"{key}.maybe")
            signals.append(Signal(f"{criterion}.{name}", pattern, maybe, table.hint))
        return tuple(signals)

    def _pattern(self, entry: str | _Shown, key: str) -> Pattern:
        try:
            pattern = self.parser.parse(_source(entry))
        except AuroraError as error:
            raise mistake(self.where, key, f"{error}.") from None
        if isinstance(entry, _Shown):
            self.examples.append(Example(entry.match, pattern, entry.accepts, True))
            self.examples.append(Example(entry.match, pattern, entry.refuses, False))
        return pattern


def _source(entry: str | _Shown) -> str:
    return entry if isinstance(entry, str) else entry.match
