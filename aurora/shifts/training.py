"""Self-study: one shift after another, with more of what the student misses.

All of its state is in the answer. `placar` counts the finished shifts' cases and slips by family,
`peso` is how much each family needs practice, and `seguidos` counts the clean shifts in a row.
A shift is clean if it would earn full marks.
"""

import secrets
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from aurora.catalog.workplaces import Workplace
from aurora.notebook.cells import Value, as_dict, as_text
from aurora.shifts import dealing
from aurora.shifts.cases import pack
from aurora.shifts.decisions import Choice, Judged, opened

GOAL = 3
PARTLY = "parcial"  # the right decision, with another state or line


@dataclass(frozen=True)
class Training:
    seed: str
    number: int = 0
    packed: str = ""
    decisions: dict[str, Value] = field(default_factory=dict)
    tally: Counter[str] = field(default_factory=Counter)
    weights: Counter[str] = field(default_factory=Counter)
    streak: int = 0
    best: int = 0

    @classmethod
    def read(cls, stored: Value) -> "Training":
        data = as_dict(stored)
        tally, weights = (
            Counter({key: _count(n) for key, n in as_dict(data.get(name)).items()})
            for name in ("placar", "peso")
        )
        return cls(
            seed=as_text(data.get("semente")) or secrets.token_hex(6),
            number=_count(data.get("turno")),
            packed=as_text(data.get("casos")),
            decisions=as_dict(data.get("decisoes")),
            tally=tally,
            weights=weights,
            streak=_count(data.get("seguidos")),
            best=_count(data.get("recorde")),
        )

    def stored(self) -> dict[str, Value]:
        return {
            "semente": self.seed,
            "turno": str(self.number),
            "seguidos": str(self.streak),
            "recorde": str(self.best),
            "placar": {key: str(n) for key, n in self.tally.items()},
            "peso": {key: str(n) for key, n in self.weights.items()},
            "decisoes": self.decisions,
            "casos": self.packed,
        }

    def recorded(self) -> list[tuple[Judged, Choice]]:
        """List the decisions that the student has made final in this shift."""
        return [
            (case, choice)
            for case in opened(self.packed)[1]
            if as_dict(stored := self.decisions.get(case.key)).get("registrada")
            if (choice := Choice.read(stored)).execute
        ]

    @property
    def finished(self) -> bool:
        return len(self.recorded()) == len(opened(self.packed)[1])

    def counted(self) -> "Training":
        """Add this shift's recorded decisions to the totals."""
        tally, weights, clean = self.tally.copy(), self.weights.copy(), True
        for case, choice in self.recorded():
            family = case.case.family
            tally[family] += 1
            slip, whole = case.slip(choice), case.wholly_right(choice)
            if not whole:
                tally[f"{family} {slip or PARTLY}"] += 1
                clean = False
            change = -1 if whole else 3 if slip else 1
            weights[family] = min(max(weights[family] + change, 0), 6)
        streak = self.streak + self.finished if clean else 0
        return replace(
            self, tally=tally, weights=weights, streak=streak, best=max(self.best, streak)
        )

    def dealt(self, places: Sequence[Workplace]) -> "Training":
        """Begin the next shift."""
        deal = dealing.practice(places, self.seed, self.number + 1, self.weights)
        return replace(self, number=self.number + 1, packed=pack(deal), decisions={})


def _count(stored: Value) -> int:
    text = as_text(stored)
    return int(text) if text.isdecimal() and len(text) < 9 else 0
