"""Recognise a signal by its likeness to example sentences, where no pattern foresaw the phrasing.

Each signal has a linear model. Its score in a passage is that of the best run of clauses.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import lru_cache

from autograder.scoring.text.matching import Index, Pattern, positions
from autograder.scoring.text.passage import Break, Passage
from autograder.scoring.text.portuguese import FILLERS, NEGATIONS

LONGEST_CLAUSE = 9  # words; dictated text has no commas, so it is cut at even lengths
LONGEST_RUN = 30
PAIR_REACH = 5  # earlier words that each word is paired with
STEM = 5
UNIT = 100  # weights are whole hundredths, so sums are exact on every machine


@dataclass(frozen=True)
class Clauses:
    """A passage's clauses, the features of each, and the runs of them that may be one statement."""

    spans: Sequence[range]  # of words
    features: Sequence[Sequence[str]]
    runs: Sequence[range]  # of clauses

    def words(self, run: range) -> range:
        return range(self.spans[run.start].start, self.spans[run.stop - 1].stop)


@dataclass(frozen=True)
class Recogniser:
    """For each feature, a row with its weight for each of `signals`."""

    signals: Sequence[str] = ()
    bias: Sequence[int] = ()
    weights: Mapping[str, Sequence[int]] = field(default_factory=dict)

    def best(self, clauses: Clauses) -> dict[str, tuple[float, range]]:
        """Each signal's highest score, and the words that earn it."""
        if not clauses.runs:
            return {}
        totals = [[0] * len(self.signals)]
        for features in clauses.features:
            rows = filter(None, map(self.weights.get, features))
            totals.append(list(map(sum, zip(totals[-1], *rows, strict=True))))
        found = {}
        for name, bias, total in zip(
            self.signals, self.bias, zip(*totals, strict=True), strict=True
        ):
            scores = [total[run.stop] - total[run.start] for run in clauses.runs]
            top = max(scores)
            found[name] = (top + bias) / UNIT, clauses.words(clauses.runs[scores.index(top)])
        return found


def split(passage: Passage, index: Index, terms: Mapping[str, Pattern]) -> Clauses:
    by_word = _features(passage, index, terms)
    spans = list(_spans(passage))
    features = [[feature for i in span for feature in by_word[i]] for span in spans]
    return Clauses(spans, features, list(_runs(passage, spans)))


def _features(passage: Passage, index: Index, terms: Mapping[str, Pattern]) -> list[list[str]]:
    """Each word's stem, pieces and rubric terms, alone and paired with those just before it."""
    concepts: list[list[str]] = [[] for _ in passage.words]
    for name, term in terms.items():
        for end in positions(index.ends(term) >> 1):
            concepts[end].append(f"@{name}")
    result = []
    earlier: list[list[str]] = []
    previous, negated = "^", False
    for word, before, own in zip(passage.words, passage.breaks, concepts, strict=False):
        if before >= Break.SENTENCE:
            earlier, previous = [], "^"
        negated = negated and not before
        stem = word[:STEM]
        features = ["#", f"{previous} {stem}"]
        if word not in FILLERS or own:
            names = own or [stem]
            features += _pieces(word)
            features += [f"-{name}" if negated else f"+{name}" for name in (stem, *own)]
            near = dict.fromkeys(name for group in earlier[-PAIR_REACH:] for name in group)
            features += [f"{first}>{second}" for first in near for second in names]
            earlier.append(names)
        result.append(features)
        previous, negated = stem, negated or word in NEGATIONS
    return result


@lru_cache(maxsize=20_000)
def _pieces(word: str) -> tuple[str, ...]:
    return word, word[:4] + "*", "*" + word[-3:]


def _spans(passage: Passage) -> Iterator[range]:
    start = 0
    for end in range(1, len(passage.words) + 1):
        if passage.breaks[end]:
            parts = -(-(end - start) // LONGEST_CLAUSE)
            cuts = [start + (end - start) * n // parts for n in range(parts + 1)]
            yield from map(range, cuts, cuts[1:])
            start = end


def _runs(passage: Passage, spans: Sequence[range]) -> Iterator[range]:
    """Runs of whole clauses, within two sentences."""
    for first, opening in enumerate(spans):
        sentences = 0
        for last in range(first, min(first + LONGEST_RUN, len(spans))):
            if spans[last].stop - opening.start > LONGEST_RUN or sentences == 2:
                break
            yield range(first, last + 1)
            sentences += passage.breaks[spans[last].stop] >= Break.SENTENCE
