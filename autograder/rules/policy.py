"""A course's rules of assessment, as `avaliacao.toml` has them."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, field
from decimal import ROUND_HALF_UP, Decimal
from enum import StrEnum
from pathlib import Path

from aurora.catalog.checking import mistake, read
from aurora.catalog.datafiles import read_toml

FILE = "avaliacao.toml"
TEMPLATE = Path(__file__).with_name(FILE)
DAY = 24 * 60 * 60


class Attempts(StrEnum):
    """Which of a person's attempts counts. All but the last choose exercise by exercise."""

    NEWEST = "mais recente"
    BEST = "melhor"
    FIRST = "primeira"
    NEWEST_FILE = "último arquivo"


@dataclass(frozen=True)
class Late:
    percent: float = 0
    percent_per_day: float = 0
    maximum_percent: float = 100
    grace_minutes: float = 0
    excused: tuple[str | int, ...] = ()
    canvas_deducts: bool | None = None  # None until the teacher says

    @property
    def charges(self) -> bool:
        return bool(self.percent or self.percent_per_day)

    def share(self, seconds: float) -> float:
        """Return the part of its points, from 0 to 1, that an answer so late loses."""
        if seconds <= self.grace_minutes * 60:
            return 0.0
        percent = self.percent + self.percent_per_day * math.ceil(seconds / DAY)
        return min(percent, self.maximum_percent) / 100


@dataclass(frozen=True)
class TaskRule:
    """One `[tasks.NAME]` table. `tasks.py` checks it against the course."""

    assignment: str
    title: str = ""
    steps: tuple[int | str, ...] | None = None
    due: object = None
    weight: float | None = None
    replaces: str = ""
    cap: float | None = None


@dataclass(frozen=True)
class Policy:
    attempts: Attempts = Attempts.NEWEST
    scale: float = 10
    decimals: int = 2
    late: Late = field(default_factory=Late)
    steps: Mapping[str, tuple[int | str, ...]] = field(default_factory=dict)
    tasks: Mapping[str, TaskRule] = field(default_factory=dict)

    def grade(self, score: float, out_of: float) -> float:
        """Put points on the course's scale, never above its top."""
        return scaled(score, out_of, self.scale, self.decimals)


def scaled(score: float, out_of: float, top: float, decimals: int = 2) -> float:
    """Convert points to a grade from 0 to `top`. A half rounds up, as at school."""
    exact = Decimal(f"{max(score, 0) / (out_of or 1) * top:.9f}")
    return min(float(exact.quantize(Decimal(10) ** -decimals, ROUND_HALF_UP)), top)


def load_policy(root: Path) -> Policy:
    """Read a course folder's settings. A folder without the file has the defaults."""
    if not (path := root / FILE).is_file():
        return Policy()
    policy = read(Policy, read_toml(path), str(path))
    late = policy.late
    for key, value, lowest, highest in (
        ("scale", policy.scale, 1, 1000),
        ("decimals", policy.decimals, 0, 4),
        ("late.percent", late.percent, 0, 100),
        ("late.percent_per_day", late.percent_per_day, 0, 100),
        ("late.maximum_percent", late.maximum_percent, 0, 100),
        ("late.grace_minutes", late.grace_minutes, 0, 100_000),
    ):
        if not lowest <= value <= highest:
            remedy = f"{value:g} não vale. Escreva um número de {lowest} a {highest}."
            raise mistake(str(path), key, remedy)
    return policy
