"""A linear model of the words that an answer uses about a criterion. It needs no patterns."""

import math
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property, lru_cache

from autograder.scoring.text.matching import Index, Pattern, positions
from autograder.scoring.text.passage import Break, Passage
from autograder.scoring.text.portuguese import NEGATIONS

REACH = 14  # words on each side of a mention, for text dictated with no full stops
NEGATION_REACH = 4
STEM = 5
SIZE = "#size"


@dataclass(frozen=True)
class Wording:
    bias: float
    weights: Mapping[str, float]
    rarity: Mapping[str, float]

    def score(self, found: set[str]) -> float:
        """Weigh the `vector` of these grams, without building it."""
        known = [*filter(None, map(self._both.get, found))]
        scale = _scale([rarity for rarity, _ in known])
        size = self.weights.get(SIZE, 0.0) * _size(found)
        # fsum is exact, so the order in which a set gives its members cannot matter.
        return self.bias + math.fsum([size, *[w * (rarity / scale) for rarity, w in known]])

    @cached_property
    def _both(self) -> dict[str, tuple[float, float]]:
        return {gram: (rarity, self.weights.get(gram, 0.0)) for gram, rarity in self.rarity.items()}


def focus(about: Pattern | None, passage: Passage, index: Index) -> list[int]:
    """The words around each mention of the criterion's subject; all, if it names no subject."""
    if about is None:
        return list(range(len(passage.words)))
    mentions = set(positions(index.starts(about)))
    chosen: set[int] = set()
    for sentence in passage.sentences():
        for i in mentions.intersection(sentence):
            chosen.update(range(max(i - REACH, sentence.start), min(i + REACH + 1, sentence.stop)))
    return sorted(chosen)


def grams(passage: Passage, chosen: Iterable[int]) -> set[str]:
    """Stems (marked when negated), pairs of stems and pieces of the chosen words."""
    found: set[str] = set()
    last, previous, negated = -2, "^", 0
    for i in chosen:
        word = passage.words[i]
        stem = word[:STEM]
        if i != last + 1 or passage.breaks[i] >= Break.SENTENCE:
            previous, negated = "^", 0
        elif passage.breaks[i]:
            negated = 0
        found.update(_pieces(word))
        found.add(f"-{stem}" if negated else f"+{stem}")
        found.add(f"{previous} {stem}")
        negated = NEGATION_REACH if word in NEGATIONS else max(negated - 1, 0)
        last, previous = i, stem
    return found


def vector(found: set[str], rarity: Mapping[str, float]) -> dict[str, float]:
    """The known grams, rarer ones heavier, scaled so that length counts but does not rule."""
    known = {gram: rarity[gram] for gram in found & rarity.keys()}
    scale = _scale(known.values())
    return {gram: weight / scale for gram, weight in known.items()} | {SIZE: _size(found)}


def _scale(rarities: Iterable[float]) -> float:
    return math.sqrt(math.hypot(*sorted(rarities)))


def _size(found: set[str]) -> float:
    return 2 * math.log1p(len(found))


@lru_cache(maxsize=20_000)
def _pieces(word: str) -> tuple[str, ...]:
    padded = f"<{word}>"
    return tuple(padded[i : i + n] for n in (3, 4) for i in range(len(padded) - n + 1))
