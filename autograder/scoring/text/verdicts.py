"""Decide each criterion of a written answer, and say when the decision needs a teacher."""

from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise

from autograder.scoring.results import Mark
from autograder.scoring.text.evidence import evidence
from autograder.scoring.text.features import Findings, find, focus, wording
from autograder.scoring.text.matching import Index
from autograder.scoring.text.model import Grader, Model
from autograder.scoring.text.passage import Passage, read
from autograder.scoring.text.rubric import Criterion
from autograder.scoring.text.screening import Suspicion, is_foreign, screen

LONGEST_TEXT = 20_000  # characters
LIKE_THE_REFERENCE = 0.5  # share of the reference's word pairs

TOO_LONG = "O texto passa de 20.000 caracteres e precisa ser lido por quem corrige."
FOREIGN = (
    "A correção automática só entende português. Este texto precisa ser lido por quem corrige."
)


@dataclass(frozen=True)
class Reading:
    """A passage as one grader sees it."""

    grader: Grader
    passage: Passage
    index: Index

    @classmethod
    def of(cls, passage: Passage, grader: Grader) -> "Reading":
        respelled = passage.respelled(grader.speller.correct)
        return cls(grader, respelled, Index(respelled))

    def judge(self, criterion: Criterion) -> tuple[float, Findings]:
        findings = find(criterion, self.index)
        grams = wording(self.passage, focus(criterion, self.passage, self.index))
        return self.grader.weights[criterion.id].score(grams, findings.features()), findings

    def meets(self, criterion: Criterion) -> bool:
        return bool(self.passage.words) and self.judge(criterion)[0] > 0

    def quote(self, findings: Findings) -> str:
        weights = self.grader.weights[findings.criterion.id]
        return evidence(self.passage, self.index, findings, weights)


def marks(exercise: str, text: str, reference: str, model: Model) -> tuple[Mark, ...]:
    """One mark for each criterion of the exercise's rubric. The reference always meets them all."""
    grader = model.grader(exercise)
    criteria = grader.rubric.criteria
    if len(text) > LONGEST_TEXT and text != reference:
        return tuple(_mark(criterion, False, True, hint=TOO_LONG) for criterion in criteria)
    passage = read(text)
    if not passage.words:
        return tuple(_mark(criterion, False, False) for criterion in criteria)
    key_words, unrecognised = _key(reference, grader)
    if passage.words == key_words:
        reading = Reading.of(passage, grader)
        quotes = (reading.quote(find(criterion, reading.index)) for criterion in criteria)
        return tuple(
            _mark(criterion, True, False, quote or text.strip())
            for criterion, quote in zip(criteria, quotes, strict=True)
        )
    if is_foreign(passage.words):
        return tuple(_mark(criterion, False, True, hint=FOREIGN) for criterion in criteria)
    alike = unrecognised and _likeness(passage.words, key_words) >= LIKE_THE_REFERENCE
    return _judged(passage, grader, unrecognised if alike else frozenset())


def _judged(passage: Passage, grader: Grader, unsure: frozenset[str]) -> tuple[Mark, ...]:
    """Grade what screening leaves. A miss on one of the `unsure` criteria goes to review."""
    screened = screen(passage, grader.rubric, grader.lessons)
    reading = Reading.of(screened.passage, grader)
    own = borrowed = None
    if screened.borrowed:
        others = set(range(len(screened.passage.words))) - screened.borrowed
        own = Reading.of(screened.passage.without(screened.borrowed), grader)
        borrowed = Reading.of(screened.passage.without(others), grader)

    result = []
    for criterion in grader.rubric.criteria:
        score, findings = reading.judge(criterion)
        met = score > 0 and bool(reading.passage.words)
        suspicion = screened.suspicion
        if met and own and borrowed and borrowed.meets(criterion) and not own.meets(criterion):
            suspicion = suspicion or Suspicion.COPIED
        if screened.void:
            met, review = False, met
        elif met:
            review = score < grader.band or bool(suspicion or findings.doubts)
        else:
            review = -score < grader.band or criterion.id in unsure
        quote = reading.quote(findings) if met or review or findings.forbids else ""
        result.append(_mark(criterion, met, review, quote, _hint(findings, suspicion, met)))
    return tuple(result)


def _hint(findings: Findings, suspicion: Suspicion | None, met: bool) -> str:
    """The hint for what is wrong, else for the one part that is missing, else the general one."""
    criterion = findings.criterion
    signals = findings.forbids
    if not signals and findings.missing == 1 and criterion.at_least == len(criterion.needs):
        signals = tuple(signal for signal in criterion.needs if signal not in findings.needs)
    hint = "" if met else next((signal.hint for signal in signals if signal.hint), criterion.hint)
    return f"{suspicion.value} {hint}".strip() if suspicion else hint


def _mark(criterion: Criterion, met: bool, review: bool, given: str = "", hint: str = "") -> Mark:
    return Mark(
        id=criterion.id,
        label=criterion.label,
        met=met,
        given=given,
        expected=criterion.expected,
        hint=hint or ("" if met else criterion.hint),
        reread="" if met else criterion.reread,
        review=review,
    )


@lru_cache(maxsize=32)
def _key(reference: str, grader: Grader) -> tuple[tuple[str, ...], frozenset[str]]:
    """The reference's words, and the criteria that the model fails to see in it."""
    passage = read(reference)
    if not passage.words:
        return (), frozenset()
    reading = Reading.of(passage, grader)
    return passage.words, frozenset(c.id for c in grader.rubric.criteria if not reading.meets(c))


def _likeness(words: tuple[str, ...], reference: tuple[str, ...]) -> float:
    pairs = set(pairwise(reference))
    return len(pairs.intersection(pairwise(words))) / max(len(pairs), 1)
