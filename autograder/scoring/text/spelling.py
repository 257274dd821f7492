"""Bring a misspelled word back to the known word that it sounds like, or is one slip from."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cached_property, lru_cache

SHORT = 5  # such words are one slip away from many others,
COMMON = 200  # so they are corrected only to one of the commonest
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


@lru_cache(maxsize=20_000)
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
        if len(word) == 3:
            return word
        keys = {*_slips(word), *_slips(said)}
        # A word that the rubric would already match must still match it afterwards.
        prefixes = [prefix for prefix in self._prefixes if word.startswith(prefix)]
        near = [
            (rank, known)
            for key in keys
            for rank, known in self._by_slip.get(key, ())
            if (rank < COMMON or max(len(word), len(known)) > SHORT)
            and all(map(known.startswith, prefixes))
            and (
                _one_slip(word, known) or (len(said) > SHORT + 1 and _one_slip(said, sound(known)))
            )
        ]
        return min(near)[1] if near else word

    @cached_property
    def _by_sound(self) -> dict[str, str]:
        return {sound(word): word for word in reversed(self._known)}

    @cached_property
    def _by_slip(self) -> dict[str, list[tuple[int, str]]]:
        slips = defaultdict(list)
        for rank, word in enumerate(self._known):
            if len(word) > 3:
                for key in {*_slips(word), *_slips(sound(word))}:
                    slips[key].append((rank, word))
        return slips


def _one_slip(typed: str, meant: str) -> bool:
    """Whether one letter is missing, extra or wrong, or two are swapped."""
    same = next((i for i, (a, b) in enumerate(zip(typed, meant, strict=False)) if a != b), None)
    if same is None:
        return abs(len(typed) - len(meant)) <= 1
    a, b = typed[same:], meant[same:]
    return a[1:] in (b, b[1:]) or a == b[1:] or (a[:2] == b[1::-1] and a[2:] == b[2:])


def _slips(word: str) -> Iterator[str]:
    """The word, and it less one letter after the first. Words one slip apart share one of these."""
    yield word
    for i in range(1, len(word)):
        yield word[:i] + word[i + 1 :]
