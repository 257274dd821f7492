"""Which families of plantão's faults a class misses."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass

from aurora.shifts.decisions import Slip
from aurora.shifts.themes import FAMILIES
from autograder.marking.term import Results
from autograder.scoring import Mark
from autograder.scoring.kinds.shifts import BLANK, outcome


@dataclass(frozen=True)
class Family:
    """Counts over the cases that were decided. `worst` is the fault that most often passed."""

    name: str
    decided: int
    missed: int
    blocked: int
    worst: str

    @property
    def share(self) -> float:
        return (self.missed + self.blocked) / self.decided


def families(results: Results) -> list[Family]:
    """Rank the families by their share of wrong decisions, worst first."""
    marks: dict[str, list[Mark]] = defaultdict(list)
    for standing in results.graded:
        for entry in standing.entries:
            for mark in entry.result.marks if entry.exercise.kind == "shifts" else ():
                family, how = outcome(mark)
                if family in FAMILIES and how != BLANK:
                    marks[family].append(mark)
    rows = [_family(FAMILIES[family], some) for family, some in marks.items()]
    return sorted(rows, key=lambda row: (-row.share, row.name))


def _family(name: str, marks: list[Mark]) -> Family:
    missed, blocked = (_labels(marks, slip) for slip in Slip)
    worst = next((label for label, _ in missed.most_common(1)), "").partition(": ")[2]
    return Family(name, len(marks), missed.total(), blocked.total(), worst)


def _labels(marks: Iterable[Mark], slip: Slip) -> Counter[str]:
    return Counter(mark.label for mark in marks if outcome(mark)[1] == slip)
