"""Written answers that are nearly the same as each other, or as the reference. No grade changes.

Texts are compared by their pairs of neighbouring words. A changed word spoils two pairs, so a copy
with one word in six changed keeps two thirds of them, in whatever order its sentences come.
"""

import json
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import accumulate, chain, groupby, pairwise

import numpy as np
from numpy.typing import NDArray

from aurora.catalog import Exercise
from aurora.folding import fold
from aurora.notebook.cells import as_text
from autograder.course import Assignment
from autograder.grading.gradebook import ClassResults, Standing
from autograder.grading.ordinary import TEST

# A text's own pairs are those that aren't the course's wording.
ALIKE, OWN_ALIKE = 0.55, 0.45  # shares of all pairs, and of the own ones, that a copy keeps
OWN_PAIRS = 6  # fewer coincide by chance
PASSAGE, PASSAGE_ALIKE = 24, 0.6  # own pairs, and their share, for a copy inside a longer text
BLOCK = 256  # texts compared with the class at a time
LONGEST = 20_000  # characters compared

_WORD = re.compile(r"(?:[^\W_]|[\u0300-\u036f\u00ad\u200b-\u200d\u2060])+")
_folded = lru_cache(maxsize=1 << 16)(fold)

Pair = tuple[str, str]


@dataclass(frozen=True)
class Version:
    """One wording, and who handed it in. `nearest` is the group's text that is most like it."""

    text: str
    authors: tuple[Standing, ...]
    is_reference: bool
    nearest: str

    def pieces(self) -> list[tuple[str, bool]]:
        """Cut the text into stretches, telling which of them the nearest text has too."""
        found, theirs = list(_WORD.finditer(self.text)), _pairs(_words(self.nearest))
        shared = _covered([_folded(word[0]) for word in found], theirs)
        pieces, end = [], 0
        for same, run in groupby(range(len(found)), shared.__getitem__):
            if same:
                places = list(run)
                start, stop = found[places[0]].start(), found[places[-1]].end()
                pieces += [(self.text[end:start], False), (self.text[start:stop], True)]
                end = stop
        return [*pieces, (self.text[end:], False)]


@dataclass(frozen=True)
class Copies:
    """A group of texts. If the reference is among them, it comes first."""

    exercise: Exercise
    versions: tuple[Version, ...]

    @property
    def authors(self) -> list[Standing]:
        return [author for version in self.versions for author in version.authors]


def find_copies(results: ClassResults) -> list[Copies]:
    written: dict[Exercise, list[tuple[str, Standing]]] = defaultdict(list)
    for standing in results.graded:
        for entry in standing.entries:
            # A code test shows the code that it tests, which right answers have in common.
            prose = entry.exercise.kind == "text" and entry.question.kind != TEST
            if prose and (text := as_text(entry.answer).strip()):
                written[entry.exercise].append((text[:LONGEST], standing))
    references = {q.exercise: as_text(q.reference) for q in results.assignment.questions}
    found = []
    for exercise, answers in written.items():
        texts = [references[exercise.id], *(text for text, _ in answers)]
        for group in groups(texts, course_wording(exercise, results.assignment)):
            by_words = defaultdict(list)
            for n in group:
                by_words[_words(texts[n])].append(n)
            versions = (
                Version(
                    texts[same[0]],
                    tuple(answers[n - 1][1] for n in same if n),
                    same[0] == 0,
                    texts[group[same[0]]],
                )
                for same in by_words.values()
            )
            found.append(Copies(exercise, tuple(versions)))
    return found


def course_wording(exercise: Exercise, assignment: Assignment) -> list[str]:
    """List what honest answers repeat: the question, the cases, and the closed exercises' keys."""
    catalog = exercise.catalog
    cases = [*catalog.names("scenarios/*.toml"), *catalog.names("workplaces/*.toml")]
    keys = [q.reference for q in assignment.questions if not isinstance(q.reference, str)]
    rows = [row for key in keys for row in (key if isinstance(key, list) else [key])]
    return [
        exercise.prompt,
        *map(catalog.text, cases),
        json.dumps(keys, ensure_ascii=False),
        *(" ".join(map(as_text, row.values())) for row in rows if isinstance(row, dict)),
    ]


def groups(texts: Sequence[str], wording: Iterable[str]) -> list[dict[int, int]]:
    """Group the texts by position, mapping each member to the one that is most like it."""
    given = {pair for text in wording for pair in _pairs(_words(text))}
    places = defaultdict(list)
    for n, text in enumerate(texts):
        places[_words(text)].append(n)
    own = [_own_pairs(words, given) for words in places]
    near = _neighbours([_pairs(words) for words in places], own)
    twins = list(places.values())  # the positions that have the very same words
    found, seen = [], set[int]()
    for first in range(len(twins)):
        if first in seen or len(own[first]) < OWN_PAIRS:
            continue
        members = [first]
        seen.add(first)
        for member in members:
            members += (new := [other for other in near[member] if other not in seen])
            seen.update(new)
        group = {n: twins[(near[m] or [m])[0]][0] for m in members for n in twins[m]}
        if len(group) > 1:
            found.append(group)
    return found


def _neighbours(whole: Sequence[set[Pair]], own: Sequence[set[Pair]]) -> list[list[int]]:
    """For each text, list those that are near enough to be its copies, nearest first."""
    sizes, own_sizes = (np.array([max(len(pairs), 1) for pairs in s]) for s in (whole, own))
    near = []
    for n, (shared, own_shared) in enumerate(zip(_overlaps(whole), _overlaps(own), strict=True)):
        of_the_shorter = own_shared / np.minimum(own_sizes, own_sizes[n])
        of_the_longer = shared / np.maximum(sizes, sizes[n])
        reworded = (of_the_longer >= ALIKE) & (of_the_shorter >= OWN_ALIKE)
        padded = (of_the_shorter >= PASSAGE_ALIKE) & (own_shared >= PASSAGE)
        others = np.flatnonzero((reworded & (own_shared >= OWN_PAIRS)) | padded)
        others = others[others != n]
        near.append(others[np.argsort(-of_the_longer[others], kind="stable")].tolist())
    return near


def _overlaps(sets: Sequence[set[Pair]]) -> Iterator[NDArray[np.intp]]:
    """For each set, count the pairs that it shares with each other one."""
    codes = np.fromiter(map(hash, chain.from_iterable(sets)), np.int64)
    _, columns, uses = np.unique(codes, return_inverse=True, return_counts=True)
    sizes = [len(pairs) for pairs in sets]
    rows = np.repeat(np.arange(len(sets)), sizes)
    # The few pairs that many texts have go through a matrix product, and the rest through lists.
    common = uses > max(len(sets) // 20, 1)
    dense = common[columns]
    table = np.zeros((len(sets), common.sum()), np.float32)
    table[rows[dense], (common.cumsum() - 1)[columns[dense]]] = 1
    holders, ends = rows[columns.argsort()], uses.cumsum()
    rare = np.where(dense | (uses[columns] == 1), 0, uses[columns])
    starts = ends[columns] - uses[columns]
    for n, (first, last) in enumerate(pairwise(accumulate(sizes, initial=0))):
        if n % BLOCK == 0:
            block = table[n : n + BLOCK] @ table.T
        lengths = rare[first:last]
        places = np.repeat(starts[first:last] - lengths.cumsum() + lengths, lengths)
        others = holders[places + np.arange(len(places))]
        yield np.bincount(others, minlength=len(sets)) + block[n % BLOCK].astype(np.intp)


def _own_pairs(words: Sequence[str], given: set[Pair]) -> set[Pair]:
    quoted = _covered(words, given)
    return {pair for n, pair in enumerate(pairwise(words)) if not (quoted[n] and quoted[n + 1])}


def _covered(words: Sequence[str], pairs: set[Pair]) -> list[bool]:
    """Tell, for each word, whether it makes one of these pairs with a neighbour."""
    known = [False, *(pair in pairs for pair in pairwise(words)), False]
    return [before or after for before, after in pairwise(known)]


@lru_cache(maxsize=1 << 13)
def _words(text: str) -> tuple[str, ...]:
    return tuple(map(_folded, _WORD.findall(text)))


def _pairs(words: Sequence[str]) -> set[Pair]:
    return set(pairwise(words))
