"""Fit the clause recogniser from example sentences and from labelled answers.

An answer's label does not say which clauses earn it, nor which signal is missing. So all signals
are fitted together, by gradient descent through the rubric's own rule: a signal is as likely as
its best run of clauses, and a criterion is met when enough needs and no forbids are shown.
"""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy import sparse
from scipy.special import expit

from autograder.scoring.text.clauses import Recogniser, row
from autograder.scoring.text.passage import read
from autograder.scoring.text.reading import PATTERN_ALONE, Reading
from autograder.scoring.text.rubric import Rubric

Table = NDArray[np.float32]
Example = tuple[Reading, Sequence[str]]  # a sentence, and the signals that it shows

FEWEST_SENTENCES = 10  # with fewer examples, a signal is left to its patterns
TOGETHER = 3  # sentences
MOST_GROUPS = 900
BATCH = 48  # texts
EPOCHS = 12
FEWEST_STEPS = 400
RATE = 0.12
DAMPING = 0.1  # keeps a feature that was seen once from taking a full step
DROPOUT = 0.4
RARE = 3.0  # weight of a sentence for a signal that it shows, as most show none
PRIOR = -4.0
RESTARTS = 3  # fits that are averaged
UNIT = 20  # weights are kept in twentieths
SMALLEST_WEIGHT = 3  # a feature with no larger one is left out


@dataclass(frozen=True)
class _Text:
    """A sentence with the signals that it `shows`, or an answer with `labels`. Unknown is NaN."""

    features: NDArray[np.int32]
    sizes: list[int]  # how many of the features each clause has
    runs: NDArray[np.intp]  # first clause and one past the last
    matched: list[bool]  # by each signal's patterns
    shows: list[float]
    labels: list[float]


class _Batch:
    """Some texts as matrices, over only the features that they have."""

    def __init__(self, texts: Sequence[_Text]) -> None:
        self.columns, columns = np.unique(
            np.concatenate([text.features for text in texts]), return_inverse=True
        )
        ends = np.cumsum([0, *(size for text in texts for size in text.sizes)])
        self.clauses = sparse.csr_matrix((np.ones(len(columns), np.float32), columns, ends))
        offsets = np.cumsum([0, *(len(text.sizes) for text in texts)])
        runs = np.concatenate([t.runs + at for t, at in zip(texts, offsets, strict=False)])
        lengths = runs[:, 1] - runs[:, 0]
        ends = np.cumsum([0, *lengths])
        inside = np.arange(ends[-1]) + np.repeat(runs[:, 0] - ends[:-1], lengths)
        self.runs = sparse.csr_matrix((np.ones(len(inside), np.float32), inside, ends))
        self.counts = np.array([len(text.runs) for text in texts])
        self.firsts = np.cumsum(self.counts) - self.counts
        self.patterns = np.where([text.matched for text in texts], PATTERN_ALONE, -PATTERN_ALONE)
        self.shows = np.array([text.shows for text in texts])
        self.labels = np.array([text.labels for text in texts])


class Corpus:
    """An exercise's sentences and answers, read once and fitted many times."""

    def __init__(
        self,
        rubric: Rubric,
        sentences: Sequence[Example],
        answers: Sequence[tuple[Reading, Mapping[str, bool]]],
    ) -> None:
        self._criteria = rubric.criteria
        self._signals = [s for c in rubric.criteria for s in c.signals]
        examples = Counter(name for _, shows in sentences for name in shows)
        self._learned = np.array(
            [examples[s.name] >= FEWEST_SENTENCES for s in self._signals], bool
        )
        if not self._learned.any():
            return
        if len(rubric.criteria) > 1:  # else an answer is a sentence, and another one changes it
            sentences = [*sentences, *_run_together(sentences)]
        readings = [reading for reading, _ in (*sentences, *answers)]
        counts = Counter(f for r in readings for f in set().union(*r.clauses.features))
        self._names = {f: n for n, f in enumerate(sorted(f for f in counts if counts[f] > 1))}
        self._sentences = [self._text(reading, shows, {}) for reading, shows in sentences]
        self._answers = [self._text(reading, None, labels) for reading, labels in answers]

    def fit(self, held_out: frozenset[int] = frozenset()) -> Recogniser:
        """Fit on every sentence, and on the answers whose number is not `held_out`."""
        if not self._learned.any():
            return Recogniser()
        kept = [text for n, text in enumerate(self._answers) if n not in held_out]
        texts = [text for text in (*self._sentences, *kept) if len(text.features)]
        restarts = 1 if held_out else RESTARTS
        fitted = np.mean([self._descend(texts, seed) for seed in range(restarts)], axis=0)
        table = np.rint(UNIT * fitted[:, self._learned]).astype(int)
        table[np.abs(table).max(1) < SMALLEST_WEIGHT] = 0
        *rows, bias = table.tolist()
        return Recogniser(
            [s.name for s, learned in zip(self._signals, self._learned, strict=True) if learned],
            bias,
            {name: row(own) for name, own in zip(self._names, rows, strict=True) if any(own)},
            UNIT,
        )

    def _descend(self, texts: Sequence[_Text], seed: int) -> Table:
        """AdaGrad. Returns a row for each feature and a last one for the bias."""
        random = np.random.default_rng(seed)
        order = random.permutation(len(texts))
        batches = [
            _Batch([texts[n] for n in order[i : i + BATCH]]) for i in range(0, len(texts), BATCH)
        ]
        weights = np.zeros((len(self._names) + 1, len(self._signals)), np.float32)
        weights[-1] = PRIOR
        squares = np.full_like(weights, DAMPING)
        for epoch in range(min(max(EPOCHS, FEWEST_STEPS // len(batches)), 4 * EPOCHS)):
            for n in random.permutation(len(batches)):
                rows = np.append(batches[n].columns, -1)
                own = weights[rows]
                slope = self._gradient(batches[n], own, random, warming=epoch < 2)
                squares[rows] = total = squares[rows] + slope * slope
                weights[rows] = own - RATE * slope / np.sqrt(total)
        return weights

    def _gradient(
        self, batch: _Batch, weights: Table, random: np.random.Generator, warming: bool
    ) -> Table:
        """While `warming`, only sentences count: they tell which signal is which."""
        kept = random.random(batch.clauses.nnz, np.float32) >= DROPOUT
        batch.clauses.data = kept / np.float32(1 - DROPOUT)
        scores = batch.runs @ (batch.clauses @ weights[:-1])
        best = np.maximum.reduceat(scores, batch.firsts)
        # Runs just behind the best one share its blame.
        share = np.exp(np.maximum(scores - best.repeat(batch.counts, 0), -30))
        chance = expit(np.where(self._learned, best + weights[-1], batch.patterns))
        blame = np.nan_to_num((chance - batch.shows) * (1 + (RARE - 1) * batch.shows))
        if not warming:
            blame += self._blame(chance, batch.labels)
        blame = blame.astype(np.float32)
        share *= (blame / np.add.reduceat(share, batch.firsts)).repeat(batch.counts, 0)
        return np.vstack([batch.clauses.T @ (batch.runs.T @ share), blame.sum(0)])

    def _blame(self, chance: Table, labels: Table) -> Table:
        """The slope of the labels' log loss at each signal's score."""
        blame, first = np.zeros_like(chance), 0
        for criterion, label in zip(self._criteria, labels.T, strict=True):
            middle = first + len(criterion.needs)
            last = middle + len(criterion.forbids)
            needs, forbids = chance[:, first:middle], chance[:, middle:last]
            enough, slopes = _at_least(needs, criterion.at_least)
            clear = (1 - forbids).prod(1, keepdims=True)
            met = enough * clear
            pull = np.nan_to_num(
                (1 - label[:, None]) / (1.001 - met) - label[:, None] / (met + 1e-9)
            )
            blame[:, first:middle] = pull * clear * slopes * needs * (1 - needs)
            blame[:, middle:last] = -pull * met * forbids
            first = last
        return blame

    def _text(
        self, reading: Reading, shows: Sequence[str] | None, labels: Mapping[str, bool]
    ) -> _Text:
        known = self._names
        clauses = [[known[f] for f in own if f in known] for own in reading.clauses.features]
        return _Text(
            np.array([n for clause in clauses for n in clause], np.int32),
            [*map(len, clauses)],
            np.array([(run.start, run.stop) for run in reading.clauses.runs]),
            [bool(reading.matches(signal)) for signal in self._signals],
            [np.nan if shows is None else signal.name in shows for signal in self._signals],
            [labels.get(criterion.id, np.nan) for criterion in self._criteria],
        )


def _run_together(sentences: Sequence[Example]) -> Iterator[Example]:
    """The sentences in groups, as in an answer. Every other group has no punctuation.

    This teaches that a statement holds whatever stands next to it, and where a negation ends.
    """
    random = np.random.default_rng(0)
    for n in range(min(len(sentences), MOST_GROUPS)):
        group = [sentences[i] for i in random.choice(len(sentences), TOGETHER)]
        passages = [reading.passage for reading, _ in group]
        parts = (" ".join(p.words) if n % 2 else f"{p.source.rstrip('.')}," for p in passages)
        shows = [name for _, names in group for name in names]
        yield Reading(read(" ".join(parts)), group[0][0].grader), shows


def _at_least(chances: Table, count: int) -> tuple[Table, Table]:
    """The chance that `count` of each row's events happen, and its slope at each of them."""
    size = chances.shape[1]
    if count == size:
        every = chances.prod(1, keepdims=True)
        return every, every / (chances + 1e-30)
    # Column n leaves event n out, and the last column leaves none out.
    exactly = np.zeros((count, len(chances), size + 1))
    exactly[0] = 1
    for n in range(size):
        chance = chances[:, [n]] * (np.arange(size + 1) != n)
        exactly[1:] = exactly[1:] * (1 - chance) + exactly[:-1] * chance
        exactly[0] *= 1 - chance
    return 1 - exactly[:, :, -1:].sum(0), exactly[-1, :, :-1]
