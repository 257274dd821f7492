"""Fit one criterion's weights with logistic regression."""

import math
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from sklearn.feature_extraction import DictVectorizer
from sklearn.linear_model import LogisticRegression

from autograder.scoring.text.features import vector
from autograder.scoring.text.model import Weights

WORDING_FREEDOM = 10.0  # scikit-learn's C
FINDINGS_FREEDOM = 1.0
MOST_GRAMS = 5_000
DIGITS = 3


@dataclass(frozen=True)
class Example:
    grams: set[str]
    findings: Sequence[str]
    label: bool


def fit(examples: Sequence[Example]) -> Weights:
    """Fit wording and patterns apart, and add their scores.

    Fitted together, the patterns would explain every training answer and leave the wording nothing
    to learn. Apart, they are two opinions, and where they differ the sum lands in the review band.
    """
    labels = [example.label for example in examples]
    counts = Counter(gram for example in examples for gram in example.grams)
    common = sorted((g for g, n in counts.items() if n > 1), key=lambda g: (-counts[g], g))
    rarity = {
        gram: round(1 + math.log(len(examples) / counts[gram]), 1)
        for gram in sorted(common[:MOST_GRAMS])
    }
    rows = [vector(example.grams, rarity) for example in examples]
    bias, wording = _regression(rows, labels, WORDING_FREEDOM)
    findings: dict[str, float] = {}
    if examples[0].findings:
        rows = [dict.fromkeys(example.findings, 1.0) for example in examples]
        extra, findings = _regression(rows, labels, FINDINGS_FREEDOM)
        bias += extra
    return Weights(round(bias, DIGITS), findings, wording, rarity)


def _regression(
    rows: Sequence[Mapping[str, float]], labels: Sequence[bool], freedom: float
) -> tuple[float, dict[str, float]]:
    vectorizer = DictVectorizer()
    regression = LogisticRegression(C=freedom, tol=1e-6, max_iter=2_000)
    regression.fit(vectorizer.fit_transform(rows), labels)
    weights = zip(vectorizer.feature_names_, regression.coef_[0].tolist(), strict=True)
    return float(regression.intercept_[0]), {name: round(w, DIGITS) + 0.0 for name, w in weights}
