"""What scoring returns: one mark for each item, field or criterion."""

from dataclasses import dataclass

MODEL = "text-model.json"  # a course's own model of its written answers
NO_IDEA = 0.5  # the confidence of a verdict that is left to a teacher


@dataclass(frozen=True)
class Mark:
    """A verdict. `expected` is the key, which only a teacher may choose to show.

    A verdict on a text also has `confidence`, from 0.5 to 1, and may have `span`: the characters
    of the sentence that decides it.
    """

    id: str
    label: str
    met: bool
    given: str = ""
    expected: str = ""
    hint: str = ""
    reread: str = ""
    review: bool = False
    weight: float = 1.0
    span: tuple[int, int] | None = None
    confidence: float | None = None
    decided: str = ""  # "teacher" or "settled", once a review has replaced the grader's verdict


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
