"""Recognise a signal by its likeness to example sentences.

Each signal has a linear model. Its score in a passage is that of the best run of clauses.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache, lru_cache
from itertools import accumulate
from struct import Struct

from autograder.scoring.text.passage import Break, Passage

LONGEST_CLAUSE = 9  # words; dictated text has no commas, so it is cut at even lengths
LONGEST_RUN = 30
LANE = 32  # bits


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
    """For each feature, a `row` with its weight for each of `signals`.

    Weights are whole numbers, so sums are exact on every machine. `unit` of them make a log-odd.
    """

    signals: Sequence[str] = ()
    bias: Sequence[int] = ()
    weights: Mapping[str, str] = field(default_factory=dict)
    unit: int = 1
    early: bool = False  # trained for a model of format 1

    def best(self, clauses: Clauses) -> dict[str, tuple[float, range]]:
        """Each signal's highest score, and the words that earn it."""
        if not clauses.runs:
            return {}
        lanes = Struct(f"<{len(self.signals)}I")
        sums = (sum(map(_packed, filter(None, map(self.weights.get, f)))) for f in clauses.features)
        totals = [
            lanes.unpack(total.to_bytes(lanes.size, "little"))
            for total in accumulate(sums, initial=_middle(len(self.signals)))
        ]
        ends = [(run.start, run.stop) for run in clauses.runs]
        found = {}
        for name, bias, total in zip(
            self.signals, self.bias, zip(*totals, strict=True), strict=True
        ):
            scores = [total[stop] - total[start] for start, stop in ends]
            top = max(scores)
            found[name] = (top + bias) / self.unit, clauses.words(clauses.runs[scores.index(top)])
        return found


def row(weights: Iterable[int]) -> str:
    """One character for each weight: "0", "1", "2", "3" stand for 0, -1, 1, -2, and so on."""
    return "".join(chr(ord("0") + 2 * abs(w) - (w < 0)) for w in weights).rstrip("0")


@lru_cache(maxsize=100_000)
def _packed(row: str) -> int:
    """A row's weights side by side in one integer, so that one addition serves every signal."""
    return int.from_bytes(b"".join(map(_lane, row)), "little") - _middle(len(row))


@cache
def _lane(character: str) -> bytes:
    """One weight, counted from the middle of its lane."""
    code = ord(character) - ord("0")
    return (_middle(1) + (~(code >> 1) if code & 1 else code >> 1)).to_bytes(LANE // 8, "little")


@cache
def _middle(lanes: int) -> int:
    return sum(1 << LANE * lane + LANE - 1 for lane in range(lanes))


def split(passage: Passage, by_word: Sequence[Sequence[str]]) -> Clauses:
    spans = list(_spans(passage))
    features = [[feature for i in span for feature in by_word[i]] for span in spans]
    return Clauses(spans, features, list(_runs(passage, spans)))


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
