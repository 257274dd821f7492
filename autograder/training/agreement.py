"""How well verdicts agree with labels, and how wide the review band has to be."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

TARGET = 0.995  # share of unflagged decisions that should be right
# Patterns are written with the training answers in sight, so cross-validation flatters them.
FEWEST_FLAGGED = 0.06
MOST_FLAGGED = 0.56
# With fewer decisions than these, flags are not rationed, and then nothing goes unflagged.
MANY_DECISIONS = 100
FEWEST_DECISIONS = 20
EVERYTHING = 1000.0  # a band that no score leaves


@dataclass(frozen=True)
class Decision:
    criterion: str
    label: bool
    met: bool
    review: bool


@dataclass(frozen=True)
class Agreement:
    """Shares from 0 to 1. False credit is counted among the criteria labelled as unmet."""

    decisions: int
    right: float
    false_credit: float
    flagged: float
    unflagged_right: float

    @classmethod
    def of(cls, decisions: Sequence[Decision]) -> "Agreement":
        return cls(
            len(decisions),
            _share([d.met == d.label for d in decisions]),
            _share([d.met for d in decisions if not d.label]),
            _share([d.review for d in decisions]),
            _share([d.met == d.label for d in decisions if not d.review]),
        )


def band_for(share: float, scores: Sequence[float]) -> float:
    """The band that holds a given share of the scores."""
    return [*sorted(round(abs(score), 3) for score in scores), EVERYTHING][int(share * len(scores))]


def review_bands(outcomes: Mapping[str, Sequence[tuple[bool, float]]]) -> dict[str, float]:
    """For each exercise's cross-validated labels and scores, the band that goes to review.

    The limit on flags is shared, so a hard exercise may use what an easy one does not need.
    """
    bands = {exercise: _band(own) for exercise, own in outcomes.items()}
    wanted = sorted(
        abs(s) for name, own in outcomes.items() for _, s in own if abs(s) < bands[name]
    )
    allowed = int(MOST_FLAGGED * sum(map(len, outcomes.values())))
    widest = wanted[allowed] if allowed < len(wanted) else math.inf
    return {
        exercise: round(min(band, widest) if len(outcomes[exercise]) >= MANY_DECISIONS else band, 3)
        for exercise, band in bands.items()
    }


def _band(outcomes: Sequence[tuple[bool, float]]) -> float:
    """The narrowest band around zero outside which the scores reach the target."""
    if len(outcomes) < FEWEST_DECISIONS:
        return EVERYTHING
    ranked = sorted((abs(score), (score > 0) != label) for label, score in outcomes)
    flagged = int(FEWEST_FLAGGED * len(ranked))
    wrong = sum(error for _, error in ranked[flagged:])
    while wrong > (1 - TARGET) * (len(ranked) - flagged) and flagged < len(ranked) - 1:
        wrong -= ranked[flagged][1]
        flagged += 1
    return ranked[flagged][0]


def _share(outcomes: Sequence[bool]) -> float:
    return sum(outcomes) / len(outcomes) if outcomes else 0.0
