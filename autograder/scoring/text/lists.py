"""Tell a list of keywords from prose, from a table and from an answer in telegram style."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from itertools import pairwise, starmap

from autograder.scoring.text.passage import Passage
from autograder.scoring.text.portuguese import CONNECTIVES, FILLERS

SHORTEST_LIST = 14  # words
WORDS_TO_A_CONNECTIVE = 8
ENOUGH_CONNECTIVES = 6  # different ones
WORDS_TO_A_LABEL = 12
LONGEST_BARE_STRETCH = 15
TERSE_SENTENCE = range(5, 15)
STEM = 5

_LABELS = frozenset(":=|>→(")
_STEPS = ({"1", "2", "3"}, {"primeiro", "segundo", "terceiro"})
_CLAUSE_WORDS = CONNECTIVES - FILLERS | {"que", "se"}  # "a x e o y" is still a list


def stems(words: Sequence[str]) -> list[str]:
    """The stems of the words that carry meaning."""
    return [w[:STEM] for w in words if w.isalpha() and w not in FILLERS and w not in CONNECTIVES]


def shuffle(passage: Passage, followers: Mapping[str, Collection[str]]) -> float:
    """About how many keywords in a row follow one that they never follow in a real answer.

    This tells a list from a table, which has the same words and punctuation in a sensible order.
    """
    words, most = passage.words, 0.0
    for stretch in _between([i for i, w in enumerate(words) if w in _CLAUSE_WORDS], len(words)):
        strange = 0.0
        for first, second in pairwise(stems(words[stretch.start : stretch.stop])):
            if first in followers and second in followers:
                strange += -0.1 if second in followers[first] else 1
            else:
                strange = max(strange - 0.5, 0)
            most = max(most, strange)
    return most


def lacks_connectives(passage: Passage, quoted: Collection[int]) -> bool:
    """Many words, with neither the small words of prose nor the labels and numbers of a form."""
    words = passage.words
    if len(words) < SHORTEST_LIST:
        return False
    different = set(words)
    size = len(different) - len({words[i] for i in quoted}) / 2  # a quotation needs fewer
    needed = min(size / WORDS_TO_A_CONNECTIVE, ENOUGH_CONNECTIVES)
    labels = sum(_labelled(passage, i) for i in range(len(words)))
    form = labels >= max(3, len(words) / WORDS_TO_A_LABEL) or any(map(different.issuperset, _STEPS))
    return len(different & CONNECTIVES) < needed and not form


def longest_list(passage: Passage, quoted: Collection[int]) -> int:
    """The length of the longest stretch with no small words, labels or numbers, or 0 if short."""
    words = passage.words
    joints = [
        i for i, w in enumerate(words) if w in CONNECTIVES or w.isdigit() or _labelled(passage, i)
    ]
    lengths = (
        len(stretch)
        for stretch in _between(joints, len(words))
        if sum(i not in quoted for i in stretch) > LONGEST_BARE_STRETCH
    )
    return max(lengths, default=0)


def is_terse(passage: Passage) -> bool:
    """Several sentences of a few words each."""
    return sum(len(sentence) in TERSE_SENTENCE for sentence in passage.sentences()) >= 3


def _between(joints: Sequence[int], end: int) -> Iterator[range]:
    return starmap(range, pairwise([0, *joints, end]))


def _labelled(passage: Passage, i: int) -> bool:
    """Whether a word comes after a label, as in "Estado: encerrado"."""
    between = passage.source[passage.spans[i - 1][1] : passage.spans[i][0]] if i else ""
    return not _LABELS.isdisjoint(between)
