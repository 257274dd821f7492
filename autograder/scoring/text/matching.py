"""Match word patterns without backtracking.

A set of places in a passage is an integer whose bit `i` stands before word `i`. Each part of a
pattern maps the places where it may start to the places where it then ends, all at once, so the
work is the pattern's size times the passage's length, whatever either holds.
"""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from typing import Protocol

from autograder.scoring.text.passage import Break, Passage

LONGEST_PREFIX = 24

_LEVELS = tuple(Break)[1:]


class Index:
    """Where each word, prefix ("envi*") and kind of break stands in one passage."""

    def __init__(self, passage: Passage) -> None:
        self.everywhere = (1 << len(passage.breaks)) - 1
        self.places: dict[str, int] = defaultdict(int)
        for i, word in enumerate(passage.words):
            self.places[word] |= 1 << i
        for word, found in list(self.places.items()):
            for prefix in _prefixes(word):
                self.places[prefix] |= found
        self.keys = frozenset(self.places)
        self.breaks = dict.fromkeys(Break, 0)  # places with at least that break
        for i, strength in enumerate(passage.breaks):
            for level in _LEVELS[:strength]:
                self.breaks[level] |= 1 << i
        self._known: dict[tuple[Pattern, bool], int] = {}

    def ends(self, pattern: "Pattern") -> int:
        return self._sweep(pattern, True)

    def starts(self, pattern: "Pattern") -> int:
        return self._sweep(pattern, False)

    def covered(self, pattern: "Pattern") -> set[int]:
        """The words inside any match."""
        words: set[int] = set()
        for start in positions(self.starts(pattern)):
            words.update(range(start, pattern.step(self, 1 << start, True).bit_length() - 1))
        return words

    def _sweep(self, pattern: "Pattern", forward: bool) -> int:
        found = self._known.get((pattern, forward))
        if found is None:
            found = self._known[pattern, forward] = pattern.step(self, self.everywhere, forward)
        return found


indexed = lru_cache(maxsize=4)(Index)  # screening and reading look at the same passage


class Pattern(Protocol):
    def step(self, index: Index, places: int, forward: bool) -> int:
        """The places reached by matching from any of `places`, rightwards or leftwards."""


@dataclass(frozen=True, eq=False)
class Words:
    """One word out of a set of words and prefixes."""

    keys: frozenset[str]

    def step(self, index: Index, places: int, forward: bool) -> int:
        found = 0
        for key in self.keys & index.keys:
            found |= index.places[key]
        return (places & found) << 1 if forward else (places >> 1) & found


@dataclass(frozen=True, eq=False)
class Sequence:
    parts: tuple[Pattern, ...]

    def step(self, index: Index, places: int, forward: bool) -> int:
        for part in self.parts if forward else reversed(self.parts):
            places = part.step(index, places, forward)
            if not places:
                break
        return places


@dataclass(frozen=True, eq=False)
class Either:
    options: tuple[Pattern, ...]

    def step(self, index: Index, places: int, forward: bool) -> int:
        reached = 0
        for option in self.options:
            reached |= option.step(index, places, forward)
        return reached


@dataclass(frozen=True, eq=False)
class Term:
    """A named pattern, tried only from the places where it is known to match."""

    pattern: Pattern

    def step(self, index: Index, places: int, forward: bool) -> int:
        ends = index.ends(self.pattern)
        if not ends or (forward and places == index.everywhere):
            return ends
        return self.pattern.step(index, places, forward)


@dataclass(frozen=True, eq=False)
class Gap:
    """Up to `most` words that cross no `barrier` and start no match of `avoid`.

    An open side may rest on a barrier, so that `~3 ?` reaches the end of a question.
    """

    most: int
    barrier: Break | None
    avoid: Pattern | None
    open_left: bool = False
    open_right: bool = False

    def step(self, index: Index, places: int, forward: bool) -> int:
        free = index.everywhere & ~(index.breaks[self.barrier] if self.barrier else 0)
        words = ~index.starts(self.avoid) if self.avoid else -1
        left = index.everywhere if self.open_left else free
        right = index.everywhere if self.open_right else free
        near, far = (left, right) if forward else (right, left)
        reached = places & (near | far)
        places &= near
        for _ in range(self.most):
            if not places:
                break
            places = (places & words) << 1 if forward else (places >> 1) & words
            reached |= places & far
            places &= free
        return reached


@dataclass(frozen=True, eq=False)
class AtBreak:
    least: Break

    def step(self, index: Index, places: int, forward: bool) -> int:
        return places & index.breaks[self.least]


@dataclass(frozen=True, eq=False)
class Unless:
    """A place where `pattern` does not start or, looking `behind`, does not end."""

    pattern: Pattern
    behind: bool

    def step(self, index: Index, places: int, forward: bool) -> int:
        return places & ~(index.ends(self.pattern) if self.behind else index.starts(self.pattern))


@lru_cache(maxsize=20_000)
def _prefixes(word: str) -> tuple[str, ...]:
    return tuple(word[:length] + "*" for length in range(1, min(len(word), LONGEST_PREFIX) + 1))


def positions(places: int) -> Iterator[int]:
    """The members of a set of places, in order."""
    return (i for i, bit in enumerate(reversed(f"{places:b}")) if bit == "1")
