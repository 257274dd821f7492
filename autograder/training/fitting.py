"""Fit one criterion's wording model with logistic regression."""

import math
from collections import Counter
from collections.abc import Sequence

from sklearn.feature_extraction import DictVectorizer
from sklearn.linear_model import LogisticRegression

from autograder.scoring.text.wording import Wording, vector

FREEDOM = 0.15  # scikit-learn's C
MOST_GRAMS = 5_000
FEWER_GRAMS = 2_000  # where the clause model does most of the work


def fit_wording(examples: Sequence[tuple[set[str], bool]], most: int) -> Wording:
    labels = [label for _, label in examples]
    if len(set(labels)) < 2:  # a fold may hold every example of a rare label
        return Wording(1.0 if any(labels) else -1.0, {}, {})
    counts = Counter(gram for grams, _ in examples for gram in grams)
    common = sorted((g for g, n in counts.items() if n > 1), key=lambda g: (-counts[g], g))
    rarity = {
        gram: round(1 + math.log(len(examples) / counts[gram]), 1) for gram in sorted(common[:most])
    }
    vectorizer = DictVectorizer()
    rows = vectorizer.fit_transform([vector(grams, rarity) for grams, _ in examples])
    regression = LogisticRegression(C=FREEDOM, tol=1e-6, max_iter=2_000).fit(rows, labels)
    weights = zip(vectorizer.feature_names_, regression.coef_[0].tolist(), strict=True)
    return Wording(
        round(float(regression.intercept_[0]), 2),
        {gram: round(weight, 3) for gram, weight in weights if round(weight, 3)},
        rarity,
    )
