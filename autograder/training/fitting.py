"""Fit one criterion's wording model with logistic regression."""

import math
from collections import Counter
from collections.abc import Sequence

from sklearn.feature_extraction import DictVectorizer
from sklearn.linear_model import LogisticRegression

from autograder.scoring.text.wording import Wording, vector

FREEDOM = 10.0  # scikit-learn's C
MOST_GRAMS = 4_000


def fit_wording(examples: Sequence[set[str]], labels: Sequence[bool]) -> Wording:
    counts = Counter(gram for grams in examples for gram in grams)
    common = sorted((g for g, n in counts.items() if n > 1), key=lambda g: (-counts[g], g))
    rarity = {
        gram: round(1 + math.log(len(examples) / counts[gram]), 1)
        for gram in sorted(common[:MOST_GRAMS])
    }
    vectorizer = DictVectorizer()
    rows = vectorizer.fit_transform([vector(grams, rarity) for grams in examples])
    regression = LogisticRegression(C=FREEDOM, tol=1e-6, max_iter=2_000).fit(rows, labels)
    weights = zip(vectorizer.feature_names_, regression.coef_[0].tolist(), strict=True)
    return Wording(
        round(float(regression.intercept_[0]), 2),
        {gram: round(weight, 2) for gram, weight in weights if round(weight, 2)},
        rarity,
    )
