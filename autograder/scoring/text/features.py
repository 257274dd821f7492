"""What the clause model sees of each word: its form, its rubric terms and its neighbours."""

from collections.abc import Mapping
from functools import lru_cache

from autograder.scoring.text import stance
from autograder.scoring.text.matching import Index, Pattern, positions
from autograder.scoring.text.passage import Break, Passage
from autograder.scoring.text.portuguese import FILLERS, NEGATIONS

PAIR_REACH = 4  # earlier words that each word is paired with
EARLY_PAIR_REACH = 5
STEM = 5


def features(passage: Passage, index: Index, terms: Mapping[str, Pattern]) -> list[list[str]]:
    """Each word's form, terms and stance, its pairs with the words before, and runs of terms."""
    result = []
    earlier: list[list[str]] = []
    previous, older, newer = "^", ["^"], ["^"]
    moods = stance.moods(passage)
    for word, before, own, denied, mood in zip(
        passage.words,
        passage.breaks,
        _concepts(passage, index, terms),
        stance.denied(passage, moods),
        moods,
        strict=False,
    ):
        if before >= Break.SENTENCE:
            earlier, previous = [], "^"
        stem = word[:STEM]
        found = ["#", f"{previous} {stem}"]
        if word not in FILLERS or own:
            sign = "-" if denied else "+"
            names, signed = own or [stem], [sign + name for name in own]
            found += (*_pieces(word), sign + stem, *signed)
            if mood:
                found += (mood, *(mood + name for name in signed))
            near = dict.fromkeys(name for group in earlier[-PAIR_REACH:] for name in group)
            found += [f"{first}>{second}" for first in near for second in names]
            earlier.append(names)
            if own:
                found += (pairs := [first + second for first in newer for second in signed])
                found += [first + pair for first in older for pair in pairs]
                older, newer = newer, signed
        result.append(found)
        previous = stem
    return result


def early_features(passage: Passage, index: Index, terms: Mapping[str, Pattern]) -> list[list[str]]:
    """The features that models of format 1 were trained on."""
    result = []
    earlier: list[list[str]] = []
    previous, negated = "^", False
    concepts = _concepts(passage, index, terms)
    for word, before, own in zip(passage.words, passage.breaks, concepts, strict=False):
        if before >= Break.SENTENCE:
            earlier, previous = [], "^"
        negated = negated and not before
        stem = word[:STEM]
        found = ["#", f"{previous} {stem}"]
        if word not in FILLERS or own:
            names = own or [stem]
            found += _pieces(word)
            found += [f"-{name}" if negated else f"+{name}" for name in (stem, *own)]
            near = dict.fromkeys(name for group in earlier[-EARLY_PAIR_REACH:] for name in group)
            found += [f"{first}>{second}" for first in near for second in names]
            earlier.append(names)
        result.append(found)
        previous, negated = stem, negated or word in NEGATIONS
    return result


def _concepts(passage: Passage, index: Index, terms: Mapping[str, Pattern]) -> list[list[str]]:
    """The rubric's terms that end at each word."""
    concepts: list[list[str]] = [[] for _ in passage.words]
    for name, term in terms.items():
        for end in positions(index.ends(term) >> 1):
            concepts[end].append(f"@{name}")
    return concepts


@lru_cache(maxsize=20_000)
def _pieces(word: str) -> tuple[str, ...]:
    return word, word[:4] + "*", "*" + word[-3:]
