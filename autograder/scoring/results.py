"""What scoring returns: one mark for each item, field or criterion."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Mark:
    """A verdict. `expected` is the key, which only a teacher may choose to show."""

    id: str
    label: str
    met: bool
    given: str = ""
    expected: str = ""
    hint: str = ""
    reread: str = ""
    review: bool = False
    weight: float = 1.0


@dataclass(frozen=True)
class Result:
    exercise: str
    marks: tuple[Mark, ...]
    fraction: float
    answered: bool = True
    note: str = ""

    @property
    def review(self) -> bool:
        return any(mark.review for mark in self.marks)

    def points(self, maximum: float) -> float:
        return min(round(self.fraction * maximum, 2), float(maximum))
