"""What the model sees of an answer for one criterion: its wording, and its patterns' findings."""

import math
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import lru_cache

from autograder.scoring.text.matching import Index, positions
from autograder.scoring.text.passage import Break, Passage
from autograder.scoring.text.portuguese import NEGATIONS
from autograder.scoring.text.rubric import Criterion, Signal

REACH = 14  # words on each side of a mention, for text dictated with no full stops
NEGATION_REACH = 4
STEM = 5


@dataclass(frozen=True)
class Findings:
    """Which of a criterion's signals a passage shows."""

    criterion: Criterion
    needs: tuple[Signal, ...]
    forbids: tuple[Signal, ...]
    doubts: tuple[Signal, ...]

    @property
    def missing(self) -> int:
        return max(self.criterion.at_least - len(self.needs), 0)

    def features(self) -> list[str]:
        if not self.criterion.needs and not self.criterion.forbids:
            return []
        verdict = "forbidden" if self.forbids else f"missing {min(self.missing, 2)}"
        return [verdict, "unmet" if self.forbids or self.missing else "met"]


def find(criterion: Criterion, index: Index) -> Findings:
    def shown(signals: Iterable[Signal]) -> tuple[Signal, ...]:
        return tuple(signal for signal in signals if index.ends(signal.pattern))

    return Findings(
        criterion, shown(criterion.needs), shown(criterion.forbids), shown(criterion.doubts)
    )


def focus(criterion: Criterion, passage: Passage, index: Index) -> list[int]:
    """The words around each mention of the criterion's subject; all, if it names no subject."""
    if criterion.about is None:
        return list(range(len(passage.words)))
    mentions = set(positions(index.starts(criterion.about)))
    chosen: set[int] = set()
    for sentence in passage.sentences():
        for i in mentions.intersection(sentence):
            chosen.update(range(max(i - REACH, sentence.start), min(i + REACH + 1, sentence.stop)))
    return sorted(chosen)


def wording(passage: Passage, chosen: Iterable[int]) -> set[str]:
    """Stems (marked when negated), pairs of stems and pieces of the chosen words."""
    grams: set[str] = set()
    last, previous, negated = -2, "^", 0
    for i in chosen:
        word = passage.words[i]
        stem = word[:STEM]
        if i != last + 1 or passage.breaks[i] >= Break.SENTENCE:
            previous, negated = "^", 0
        elif passage.breaks[i]:
            negated = 0
        grams.update(_pieces(word))
        grams.add(f"-{stem}" if negated else f"+{stem}")
        grams.add(f"{previous} {stem}")
        negated = NEGATION_REACH if word in NEGATIONS else max(negated - 1, 0)
        last, previous = i, stem
    return grams


def vector(grams: set[str], rarity: Mapping[str, float]) -> dict[str, float]:
    """Unit-length weights of the known grams, rarer ones heavier, plus how many there are."""
    known = {gram: rarity[gram] for gram in grams & rarity.keys()}
    length = math.hypot(*sorted(known.values()))
    return {gram: weight / length for gram, weight in known.items()} | {
        "#size": math.log1p(len(known)) / 4
    }


@lru_cache(maxsize=20_000)
def _pieces(word: str) -> tuple[str, ...]:
    padded = f"<{word}>"
    return tuple(padded[i : i + n] for n in (3, 4) for i in range(len(padded) - n + 1))
