"""Parse the rubrics' pattern language, which docs/text-grading.md describes."""

import re
from collections.abc import Mapping
from dataclasses import replace

from aurora.errors import AuroraError
from aurora.folding import fold
from autograder.scoring.text import matching
from autograder.scoring.text.matching import Pattern
from autograder.scoring.text.passage import Break, read

LONGEST_GAP = 200
LARGEST_PATTERN = 50_000  # parts, with terms written out: nested terms could double at each level
DEEPEST_NESTING = 40

_SYMBOL = re.compile(r"(?:~~|~|_)\d{1,9}|@\w+|<!|[^\W_][^\W_]*\*?|\S")
_GAP = re.compile(r"(~~|~|_)(\d+)")
_BARRIERS = {"_": Break.CONJUNCTION, "~": Break.SENTENCE, "~~": None}
_BREAKS = {",": Break.CONJUNCTION, ".": Break.SENTENCE, "?": Break.QUESTION}
_NOTHING = matching.Sequence(())


class Parser:
    """Compiles patterns that share named terms. A term may use those defined before it."""

    def __init__(self, terms: Mapping[str, str]) -> None:
        self.keys: set[str] = set()  # every word and prefix seen
        self.terms: dict[str, Pattern] = {}
        self._sizes: dict[str, int] = {}
        for name, source in terms.items():
            pattern = self.parse(source)
            simple = isinstance(pattern, matching.Words)
            self.terms[name] = pattern if simple else matching.Term(pattern)
            self._sizes[name] = self._size

    def parse(self, source: str) -> Pattern:
        self._source = source
        self._symbols: list[str] = _SYMBOL.findall(source)[::-1]
        self._size = len(self._symbols)
        pattern = self._either(0)
        if self._symbols:
            raise self._error(f"“{self._symbols[-1]}” está sobrando")
        if self._size > LARGEST_PATTERN:
            raise self._error("ele é grande demais")
        return pattern

    def _either(self, depth: int) -> Pattern:
        options = [self._sequence(depth)]
        while self._take("|"):
            options.append(self._sequence(depth))
        words = [option.keys for option in options if isinstance(option, matching.Words)]
        options = [option for option in options if not isinstance(option, matching.Words)]
        if words:
            options.append(matching.Words(frozenset().union(*words)))
        return options[0] if len(options) == 1 else matching.Either(tuple(options))

    def _sequence(self, depth: int) -> Pattern:
        parts = []
        while self._symbols and self._symbols[-1] not in "|)]":
            parts.append(self._part(depth))
        if not parts:
            raise self._error("há uma alternativa vazia")
        at_break = [False, *(isinstance(part, matching.AtBreak) for part in parts), False]
        for i, part in enumerate(parts):
            if isinstance(part, matching.Gap):
                parts[i] = replace(part, open_left=at_break[i], open_right=at_break[i + 2])
        return parts[0] if len(parts) == 1 else matching.Sequence(tuple(parts))

    def _part(self, depth: int) -> Pattern:
        if not self._symbols:
            raise self._error("ele termina antes da hora")
        if depth > DEEPEST_NESTING:
            raise self._error("há parênteses demais")
        symbol = self._symbols.pop()
        if symbol in ("(", "["):
            inner = self._either(depth + 1)
            if not self._take(closer := ")" if symbol == "(" else "]"):
                raise self._error(f"falta fechar com “{closer}”")
            return inner if symbol == "(" else matching.Either((inner, _NOTHING))
        if symbol in ("!", "<!"):
            return matching.Unless(self._part(depth + 1), behind=symbol == "<!")
        if symbol in _BREAKS:
            return matching.AtBreak(_BREAKS[symbol])
        if gap := _GAP.fullmatch(symbol):
            if int(gap[2]) > LONGEST_GAP:
                raise self._error(f"um intervalo tem no máximo {LONGEST_GAP} palavras")
            avoid = self._part(depth + 1) if self._take("/") else None
            return matching.Gap(int(gap[2]), _BARRIERS[gap[1]], avoid)
        return self._term(symbol[1:]) if symbol.startswith("@") else self._words(symbol)

    def _term(self, name: str) -> Pattern:
        if name not in self.terms:
            raise self._error(f"o termo “@{name}” não foi definido antes em [terms]")
        self._size += self._sizes[name]
        return self.terms[name]

    def _words(self, symbol: str) -> Pattern:
        """Read a word as an answer's would be read, so "Ação" and "v1" work in a pattern."""
        if not symbol[0].isalnum() or not (keys := list(read(symbol).words)):
            raise self._error(f"“{symbol}” não faz parte da linguagem de padrões")
        if symbol.endswith("*"):
            keys = [fold(symbol[:-1])[: matching.LONGEST_PREFIX] + "*"]
        self.keys.update(keys)
        parts = tuple(matching.Words(frozenset([key])) for key in keys)
        return parts[0] if len(parts) == 1 else matching.Sequence(parts)

    def _take(self, symbol: str) -> bool:
        if found := self._symbols[-1:] == [symbol]:
            self._symbols.pop()
        return found

    def _error(self, cause: str) -> AuroraError:
        return AuroraError(f"o padrão “{' '.join(self._source.split())[:120]}” é inválido: {cause}")
