"""Bring a misspelled word back to the known word that it sounds like, or is one slip from."""

import re
from collections.abc import Iterable, Iterator
from functools import cached_property, lru_cache

SHORTEST_SLIP = 6  # shorter words are one letter away from too many others
LONGEST_WORD = 24

_SOUNDS = [
    (re.compile(spelling), sound)
    for spelling, sound in [
        (r"^h", ""),
        (r"ch", "x"),
        (r"[sx]?c(?=[ei]|ao|oes)|z|(?<=e)x", "s"),
        (r"qu|k", "c"),
        (r"g(?=[ei])", "j"),
        (r"m(?![aeiou])", "n"),
        (r"l(?![aeiouh])", "u"),
        (r"(.)\1+", r"\1"),
    ]
]


def sound(word: str) -> str:
    """One spelling for words that are said alike, such as "permição" and "permissão"."""
    for spelling, said in _SOUNDS:
        word = spelling.sub(said, word)
    return word


class Speller:
    """Corrects towards `vocabulary`, commonest word first, and leaves what `keys` match alone."""

    def __init__(self, vocabulary: Iterable[str], keys: Iterable[str] = ()) -> None:
        self.vocabulary = tuple(vocabulary)
        keys = sorted(keys)
        self._prefixes = tuple(key[:-1] for key in keys if key.endswith("*"))
        self._known = dict.fromkeys([*self.vocabulary, *filter(str.isalpha, keys)])
        self.correct = lru_cache(maxsize=20_000)(self._correct)

    def _correct(self, word: str) -> str:
        if word in self._known or not 3 <= len(word) <= LONGEST_WORD or not word.isalpha():
            return word
        said = sound(word)
        if said in self._by_sound:
            return self._by_sound[said]
        if len(word) < SHORTEST_SLIP or word.startswith(self._prefixes):
            return word
        near = [self._by_slip[key] for key in _slips(said) if key in self._by_slip]
        return min(near)[1] if near else word

    @cached_property
    def _by_sound(self) -> dict[str, str]:
        return {sound(word): word for word in reversed(self._known)}

    @cached_property
    def _by_slip(self) -> dict[str, tuple[int, str]]:
        ranks = {word: rank for rank, word in enumerate(self._known)}
        slips: dict[str, tuple[int, str]] = {}
        for said, word in self._by_sound.items():
            if len(word) >= SHORTEST_SLIP:
                entry = (ranks[word], word)
                for key in _slips(said):
                    slips[key] = min(slips.get(key, entry), entry)
        return slips


def _slips(word: str) -> Iterator[str]:
    """The word, and it less one letter after the first. Words one slip apart share one of these."""
    yield word
    for i in range(1, len(word)):
        yield word[:i] + word[i + 1 :]
