"""Decide each criterion of a written answer, and say when the decision needs a teacher."""

from dataclasses import replace
from functools import lru_cache
from itertools import pairwise

from autograder.scoring.results import Mark
from autograder.scoring.text.evidence import evidence
from autograder.scoring.text.model import Grader, Model
from autograder.scoring.text.passage import Passage, read
from autograder.scoring.text.reading import Judgement, Reading
from autograder.scoring.text.rubric import Criterion
from autograder.scoring.text.screening import Suspicion, is_foreign, screen

LONGEST_TEXT = 20_000  # characters
LIKE_THE_REFERENCE = 0.5  # share of the reference's word pairs

TOO_LONG = "O texto passa de 20.000 caracteres e precisa ser lido por quem corrige."
FOREIGN = "A correção automática só entende português. Uma pessoa precisa ler este texto."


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
        reading = Reading(passage, grader)
        quotes = (
            evidence(reading, replace(reading.judge(criterion), score=1.0))
            for criterion in criteria
        )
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
    screened = screen(passage, grader)
    reading = Reading(screened.passage, grader)
    own = borrowed = None
    if screened.borrowed:
        others = set(range(len(screened.passage.words))) - screened.borrowed
        own = Reading(screened.passage.without(screened.borrowed), grader)
        borrowed = Reading(screened.passage.without(others), grader)

    judgements = [reading.judge(criterion) for criterion in grader.rubric.criteria]
    # One sure credit in a text that misses the rest may be one good sentence and padding.
    lone = len(judgements) > 2 and sum(j.score >= grader.band for j in judgements) == 1
    result = []
    for judgement in judgements:
        criterion = judgement.criterion
        met = judgement.score > 0 and bool(reading.passage.words)
        suspicion = screened.suspicion
        if met and own and borrowed and borrowed.meets(criterion) and not own.meets(criterion):
            suspicion = suspicion or Suspicion.COPIED
        if screened.void:
            met, review = False, met
        elif met:
            review = judgement.doubtful(grader.band) or lone or bool(suspicion)
        else:
            review = judgement.doubtful(grader.band) or criterion.id in unsure
        quote = evidence(reading, judgement) if met or review or judgement.forbids else ""
        result.append(_mark(criterion, met, review, quote, _hint(judgement, suspicion, met)))
    return tuple(result)


def _hint(judgement: Judgement, suspicion: Suspicion | None, met: bool) -> str:
    """The hint for what is wrong, else for the one part that is missing, else the general one."""
    criterion = judgement.criterion
    shown = [finding.signal for finding in judgement.needs]
    missing = [signal for signal in criterion.needs if signal not in shown]
    signals = [finding.signal for finding in judgement.forbids] or missing * (len(missing) == 1)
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
    reading = Reading(passage, grader)
    return passage.words, frozenset(c.id for c in grader.rubric.criteria if not reading.meets(c))


def _likeness(words: tuple[str, ...], reference: tuple[str, ...]) -> float:
    pairs = set(pairwise(reference))
    return len(pairs.intersection(pairwise(words))) / max(len(pairs), 1)
