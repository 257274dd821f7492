"""Learn one criterion from a teacher's verdicts, while the teacher is still giving them.

The model is a Gaussian process over the likeness of the texts. It has no iterations to wait for,
and its leave-one-out predictions come in closed form, so every verdict can refit and check it.
"""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray
from scipy.special import expit
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.preprocessing import normalize

from autograder.scoring.text.passage import read
from autograder.scoring.text.verdicts import LONGEST_TEXT
from autograder.scoring.text.wording import grams

Vector = NDArray[np.float64]

# The weights of what two texts may share, besides their words.
NEIGHBOURS = 0.2  # being like the same other texts
LENGTH = 0.1
ANY_TWO = 0.5
WORDINESS = 0.35  # a longer text's words say more
NOISE = 1.5  # how far a verdict may be from what the wording suggests
FEWEST_VERDICTS = 20  # before cross-validation means anything,
FEWEST_OF_EACH = 4  # and of these, for and against
SAFE = 0.95  # share of the rest that must be right
CAUTION = 1.0  # standard errors by which the fit is assumed to be worse than it looks


@dataclass(frozen=True)
class Outlook:
    """What the verdicts so far say of the texts that have none, each known by its index."""

    queue: tuple[int, ...]  # most worth asking first
    predicted: dict[int, bool]
    chance: dict[int, float]  # that the criterion is met
    agreement: float | None  # the share of `predicted` that cross-validation expects to be right

    @property
    def safe(self) -> bool:
        return self.agreement is not None and self.agreement >= SAFE


class Learner:
    """One criterion's texts, and the reference, which meets it."""

    def __init__(self, texts: Sequence[str], reference: str = "") -> None:
        self._size = len(texts)
        self._known = {self._size: True} if reference.strip() else {}
        self._likeness, self._lengths = _likeness([*texts, reference])

    @cached_property
    def _kernel(self) -> Vector:
        """How far each pair of texts is expected to share a verdict."""
        lengths = np.clip(self._lengths, -3, 2)
        says = np.exp(WORDINESS * lengths)
        around = self._likeness - np.diag(self._likeness.diagonal())
        around = normalize(around - around.mean(0))
        kernel: Vector = self._likeness * np.outer(says, says) + NEIGHBOURS * around @ around.T
        return kernel + ANY_TWO + LENGTH * np.outer(lengths, lengths)

    def outlook(self, verdicts: Mapping[int, bool]) -> Outlook:
        rest = np.array([n for n in range(self._size) if n not in verdicts], dtype=np.intp)
        known = {**self._known, **verdicts}
        asked = np.array(sorted(known), dtype=np.intp)
        signs = np.array([1.0 if known[n] else -1.0 for n in asked])
        inverse = np.linalg.inv(self._kernel[np.ix_(asked, asked)] + NOISE * np.eye(len(asked)))
        weights = inverse @ signs
        across = self._kernel[np.ix_(rest, asked)]
        scores = across @ weights
        spread = np.sqrt(self._kernel[rest, rest] + NOISE - ((across @ inverse) * across).sum(1))
        margins = scores / spread

        left_out = (signs - weights / inverse.diagonal()) * np.sqrt(inverse.diagonal())
        slope = _slope(left_out * signs)
        fewer = min((signs > 0).sum(), (signs < 0).sum())
        enough = len(verdicts) >= FEWEST_VERDICTS and fewer >= FEWEST_OF_EACH and len(rest) > 0
        indexes = rest.tolist()
        return Outlook(
            queue=tuple(rest[np.argsort(np.abs(margins), kind="stable")].tolist()),
            predicted=dict(zip(indexes, (margins > 0).tolist(), strict=True)),
            chance=dict(zip(indexes, expit(slope * margins).tolist(), strict=True)),
            agreement=float(expit(slope * np.abs(margins)).mean()) if enough else None,
        )

    def alike(self, indexes: Iterable[int]) -> list[int]:
        """The same indexes, from the first, each followed by the remaining text most like it."""
        rest = list(indexes)
        order = [rest.pop(0)] if rest else []
        while rest:
            order.append(rest.pop(int(self._likeness[order[-1], rest].argmax())))
        return order


def _likeness(texts: Sequence[str]) -> tuple[Vector, Vector]:
    """The cosine of each pair of texts, and each one's standardised length."""
    passages = [read(text[:LONGEST_TEXT]) for text in texts]
    found = [grams(passage, range(len(passage.words))) or {""} for passage in passages]
    rows = TfidfVectorizer(analyzer=sorted).fit_transform(found)
    lengths = np.log1p([len(passage.words) for passage in passages])
    return (rows @ rows.T).toarray(), (lengths - lengths.mean()) / (lengths.std() or 1)


def _slope(margins: Vector) -> float:
    """How fast the odds of being right grow with the margin, given signed left-out margins."""
    slopes = np.linspace(0.1, 16, 160)
    fit = -np.logaddexp(0, -np.outer(slopes, margins)).sum(1)
    return float(slopes[fit >= fit.max() - CAUTION**2 / 2][0])
