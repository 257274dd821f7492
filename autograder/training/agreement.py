"""How well verdicts agree with labels, and how wide the review band has to be."""

from collections.abc import Sequence
from dataclasses import dataclass

TARGET = 0.995  # share of unflagged decisions that should be right
# Patterns are written with the training answers in sight, so cross-validation flatters them.
FEWEST_FLAGGED = 0.05
MOST_FLAGGED = 0.55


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


def review_band(outcomes: Sequence[tuple[bool, float]]) -> float:
    """The narrowest band around zero outside which cross-validated scores reach the target."""
    ranked = sorted((abs(s), (s > 0) != label) for label, s in outcomes)
    flagged = int(FEWEST_FLAGGED * len(ranked))
    wrong = sum(error for _, error in ranked[flagged:])
    while flagged < int(MOST_FLAGGED * len(ranked)):
        if wrong <= (1 - TARGET) * (len(ranked) - flagged):
            break
        wrong -= ranked[flagged][1]
        flagged += 1
    return round(ranked[flagged][0], 3)


def _share(outcomes: Sequence[bool]) -> float:
    return sum(outcomes) / len(outcomes) if outcomes else 0.0
