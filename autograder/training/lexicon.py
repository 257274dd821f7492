"""Learn from the answers which words exist, and which follow which."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import pairwise

from autograder.scoring.text.lists import stems
from autograder.scoring.text.passage import Passage
from autograder.scoring.text.spelling import Speller, sound
from autograder.training.answers import Answer

COMMON_WORD = 5  # answers
KEYWORD = 8


def vocabulary(passages: Sequence[Passage], lessons: Iterable[str]) -> list[str]:
    """The answers' words, commonest first and without their misspellings, then the lessons'."""
    counts = Counter(word for passage in passages for word in set(passage.words))
    words = sorted(filter(str.isalpha, counts), key=lambda word: (-counts[word], word))
    common = Speller(word for word in words if counts[word] >= COMMON_WORD)
    spellings: dict[str, str] = {}
    for word in words:
        if counts[word] > 1 or common.correct(word) == word:
            spellings.setdefault(sound(word) if len(word) > 4 else f"={word}", word)
    return list(dict.fromkeys([*spellings.values(), *sorted(filter(str.isalpha, lessons))]))


def followers(passages: Sequence[Passage], answers: Sequence[Answer]) -> dict[str, frozenset[str]]:
    """For each stem that is common in answers with some credit, those that come right after it."""
    texts = [(stems(p.words), a) for p, a in zip(passages, answers, strict=True)]
    counts = Counter(s for text, answer in texts if any(answer.labels.values()) for s in set(text))
    after: dict[str, set[str]] = {stem: set() for stem in sorted(counts) if counts[stem] >= KEYWORD}
    for text, answer in texts:
        if answer.shows is not None or any(answer.labels.values()):
            for first, second in pairwise(text):
                if first in after and second in after:
                    after[first].add(second)
    return {stem: frozenset(seen) for stem, seen in after.items()}
