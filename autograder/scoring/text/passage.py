"""A text as folded words and the breaks between them.

Case, accents and white space, line ends included, are gone after this step, so none of them can
change a verdict.
"""

import hashlib
import re
import unicodedata
from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass, replace
from enum import IntEnum
from functools import lru_cache

from aurora.folding import fold
from autograder.scoring.text.portuguese import ABBREVIATIONS, CONJUNCTIONS

_INVISIBLE = "\u00ad\u200b\u200c\u200d\u2060\ufeff"
_WORD = re.compile(rf"[^\W\d_](?:[^\W\d_]|[\u0300-\u036f{_INVISIBLE}])*|\d+|≠|=\u0338")
_DECORATION = re.compile(rf"[\s\"'`´“”‘’«»*_~\-‐-―−\u0300-\u036f{_INVISIBLE}]")


class Break(IntEnum):
    """What separates a word from the one before it."""

    NONE = 0
    CONJUNCTION = 1
    PUNCTUATION = 2
    SENTENCE = 3
    QUESTION = 4


@dataclass(frozen=True)
class Passage:
    """Words, where each stands in `source`, and the break before each and after the last."""

    source: str
    words: tuple[str, ...]
    spans: tuple[tuple[int, int], ...]
    breaks: tuple[Break, ...]

    def respelled(self, correct: Callable[[str], str]) -> "Passage":
        return replace(self, words=tuple(map(correct, self.words)))

    def blanked(self, hidden: Collection[int]) -> "Passage":
        """Replace some words by one that means nothing, so that the others keep their places."""
        return replace(
            self, words=tuple("_" if i in hidden else w for i, w in enumerate(self.words))
        )

    def without(self, dropped: Collection[int]) -> "Passage":
        """Leave some words out, ending the sentence at each hole."""
        kept = [i for i in range(len(self.words)) if i not in dropped]
        breaks = [Break.SENTENCE if i - 1 in dropped else self.breaks[i] for i in kept]
        return Passage(
            self.source,
            tuple(self.words[i] for i in kept),
            tuple(self.spans[i] for i in kept),
            (*breaks, self.breaks[-1]),
        )

    @property
    def digest(self) -> str:
        """The same for any two texts with the same words."""
        return hashlib.sha256(" ".join(self.words).encode()).hexdigest()[:16]

    def sentences(self) -> Iterator[range]:
        start = 0
        for end in range(1, len(self.words) + 1):
            if self.breaks[end] >= Break.SENTENCE:
                yield range(start, end)
                start = end


def read(text: str) -> Passage:
    """Split a text into folded words, with abbreviations spelled out."""
    words: list[str] = []
    spans: list[tuple[int, int]] = []
    breaks: list[Break] = []
    end, shortened = 0, False
    for match in _WORD.finditer(text):
        between = text[end : match.start()]
        before = _break(between.replace("/", "") if shortened else between)  # "p/ quem"
        folded = _folded(match.group())
        for word in ABBREVIATIONS.get(folded, folded).split():
            if word in CONJUNCTIONS:
                before = max(before, Break.CONJUNCTION)
            breaks.append(before if words else Break.SENTENCE)
            words.append(word)
            spans.append(match.span())
            before = Break.NONE
        end, shortened = match.end(), folded in ("p", "c", "s")
    breaks.append(max(_break(text[end:]), Break.SENTENCE))
    return Passage(text, tuple(words), tuple(spans), tuple(breaks))


@lru_cache(maxsize=20_000)
def _folded(word: str) -> str:
    if unicodedata.normalize("NFC", word) == "≠":
        return "≠"
    return "".join(filter(str.isalnum, fold(word)))


def _break(between: str) -> Break:
    if between == " ":
        return Break.NONE
    marks = _DECORATION.sub("", between)
    if "?" in marks:
        return Break.QUESTION
    if "." in marks or "!" in marks or "…" in marks:
        return Break.SENTENCE
    return Break.PUNCTUATION if marks else Break.NONE
