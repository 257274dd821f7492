"""Fit the clause recogniser from example sentences and from labelled answers."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import chain

import numpy as np
from numpy.typing import NDArray
from scipy import sparse
from sklearn.feature_extraction import DictVectorizer
from sklearn.linear_model import LogisticRegression

from autograder.scoring.text.clauses import UNIT, Recogniser
from autograder.scoring.text.reading import Reading
from autograder.scoring.text.rubric import Criterion, Rubric, Signal

FEWEST_SENTENCES = 10  # with fewer examples, a signal is left to its patterns
FREEDOM = 0.5  # scikit-learn's C
ROUNDS = 2
HARDEST = 2  # runs taken, each round, from an answer that lacks the signal
SMALLEST_WEIGHT = 3


@dataclass(frozen=True)
class _Target:
    """Which sentences show a signal, and which runs of each answer may or do not."""

    name: str
    sentences: NDArray[np.bool_]
    present: Mapping[int, NDArray[np.intp]]
    absent: Mapping[int, NDArray[np.intp]]


class Corpus:
    """Sentences and the runs of clauses of answers, as rows of feature counts."""

    def __init__(
        self,
        rubric: Rubric,
        sentences: Sequence[tuple[Reading, Sequence[str]]],
        answers: Sequence[tuple[Reading, Mapping[str, bool]]],
    ) -> None:
        examples = Counter(name for _, shows in sentences for name in shows)
        learnable = [
            (criterion, signal)
            for criterion in rubric.criteria
            for signal in (*criterion.needs, *criterion.forbids)
            if FEWEST_SENTENCES <= examples[signal.name] < len(sentences)
        ]
        self._targets: list[_Target] = []
        if not learnable:
            return
        readings = [reading for reading, _ in (*sentences, *answers)]
        counts = Counter(f for r in readings for f in set().union(*r.clauses.features))
        self._vectorizer = DictVectorizer().fit([{f: 1 for f, n in counts.items() if n > 1}])
        self._sentences = self._rows([list(chain(*r.clauses.features)) for r, _ in sentences])
        self._clauses = self._rows([f for r, _ in answers for f in r.clauses.features])
        self._runs, starts = _run_matrix([reading for reading, _ in answers])
        for criterion, signal in learnable:
            present: dict[int, NDArray[np.intp]] = {}
            absent: dict[int, NDArray[np.intp]] = {}
            for n, (reading, labels) in enumerate(answers):
                shown, runs = _candidates(reading, criterion, signal, labels.get(criterion.id))
                if runs:
                    (present if shown else absent)[n] = starts[n] + np.array(runs)
            shows = np.array([signal.name in shows for _, shows in sentences])
            self._targets.append(_Target(signal.name, shows, present, absent))

    def fit(self, held_out: frozenset[int] = frozenset()) -> Recogniser:
        """Fit on every sentence, and on the answers whose number is not `held_out`."""
        if not self._targets:
            return Recogniser()
        fitted = [self._fit(target, held_out) for target in self._targets]
        table = np.rint(UNIT * np.array([fit.coef_[0] for fit in fitted]).T).astype(int)
        table[np.abs(table) < SMALLEST_WEIGHT] = 0
        rows = zip(self._vectorizer.feature_names_, table.tolist(), strict=True)
        return Recogniser(
            [target.name for target in self._targets],
            [round(UNIT * float(fit.intercept_[0])) for fit in fitted],
            {feature: row for feature, row in rows if any(row)},
        )

    def _fit(self, target: _Target, held_out: frozenset[int]) -> LogisticRegression:
        """An answer's label does not say which clauses earn it, so each round takes those that
        the last round scored highest: as examples if it shows the signal, as traps if it does not.
        """
        regression = _regression(self._sentences, target.sentences)
        traps: set[int] = set()
        for _ in range(ROUNDS):
            scores = self._runs @ (self._clauses @ regression.coef_[0])
            shown = [r[scores[r].argmax()] for n, r in target.present.items() if n not in held_out]
            for n, runs in target.absent.items():
                if n not in held_out:
                    traps.update(runs[np.argsort(-scores[runs], kind="stable")[:HARDEST]])
            rows = self._runs[[*shown, *sorted(traps)]] @ self._clauses
            labels = np.array([*target.sentences, *[True] * len(shown), *[False] * len(traps)])
            regression = _regression(sparse.vstack([self._sentences, rows]), labels)
        return regression

    def _rows(self, features: Sequence[Sequence[str]]) -> sparse.csr_matrix:
        return sparse.csr_matrix(self._vectorizer.transform(map(Counter, features)))


def _candidates(
    reading: Reading, criterion: Criterion, signal: Signal, met: bool | None
) -> tuple[bool, list[int]]:
    """Whether an answer shows a signal, and in which runs; no runs if its label cannot tell."""
    clauses, matches = reading.clauses, reading.matches(signal)
    every = list(range(len(clauses.runs)))
    matched = [n for n in every if any(i in clauses.words(clauses.runs[n]) for i in matches)]
    if met is None:
        return False, []
    if signal in criterion.forbids:
        return (False, every) if met else (True, matched)
    if not met:
        return False, [] if matches else every
    return True, matched or (every if criterion.at_least == len(criterion.needs) else [])


def _run_matrix(readings: Sequence[Reading]) -> tuple[sparse.csr_matrix, list[int]]:
    """A row for each run, with ones at its clauses, and the first row of each reading."""
    columns: list[int] = []
    ends, starts, clauses = [0], [], 0
    for reading in readings:
        starts.append(len(ends) - 1)
        for run in reading.clauses.runs:
            columns += range(clauses + run.start, clauses + run.stop)
            ends.append(len(columns))
        clauses += len(reading.clauses.spans)
    shape = (len(ends) - 1, clauses)
    return sparse.csr_matrix((np.ones(len(columns)), columns, ends), shape=shape), starts


def _regression(rows: sparse.csr_matrix, labels: NDArray[np.bool_]) -> LogisticRegression:
    regression = LogisticRegression(
        C=FREEDOM, solver="liblinear", class_weight={True: 3, False: 1}, random_state=0
    )
    rows.indices, rows.indptr = rows.indices.astype(np.int32), rows.indptr.astype(np.int32)
    return regression.fit(rows, labels)
