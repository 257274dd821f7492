"""Decide each criterion of a written answer, and say when the decision needs a teacher."""

from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import pairwise

from autograder.scoring.results import NO_IDEA, Mark
from autograder.scoring.text.evidence import evidence
from autograder.scoring.text.model import Grader
from autograder.scoring.text.passage import Passage, read
from autograder.scoring.text.reading import Judgement, Reading
from autograder.scoring.text.rubric import EVIDENCE, Criterion
from autograder.scoring.text.screening import Suspicion, is_foreign, screen

LONGEST_TEXT = 20_000  # characters
LIKE_THE_REFERENCE = 0.5  # share of the reference's word pairs
UNSURE = 0.55  # the confidence of a verdict that goes against its own score

TOO_LONG = "O texto passa de 20.000 caracteres e precisa ser lido por quem corrige."
FOREIGN = "A correção automática só entende português. Uma pessoa precisa ler este texto."
UNLEARNED = "Este ponto não tem correção automática: quem corrige vai ler a sua resposta."


@dataclass(frozen=True)
class _Key:
    """The reference's words, and the criteria that the grader fails to see in it."""

    words: tuple[str, ...]
    refused: frozenset[str]


def judge(text: str, reference: str, grader: Grader) -> tuple[Mark, ...]:
    """One mark for each criterion of the grader's rubric. The reference always meets them all."""
    criteria = grader.rubric.criteria
    if len(text) > LONGEST_TEXT and text != reference:
        return tuple(_left(criterion, TOO_LONG) for criterion in criteria)
    passage = read(text)
    key = _key(reference, grader)
    if passage.words == key.words and (key.words or (text.strip() and text == reference)):
        reading = Reading(passage, grader)
        spans = (evidence(reading, replace(reading.judge(c), score=1.0)) for c in criteria)
        return tuple(
            _quoting(_mark(criterion, True), text, span or (0, len(text)))
            for criterion, span in zip(criteria, spans, strict=True)
        )
    new = unlearned(reference, grader)
    if not passage.words:
        return tuple(
            _left(c, UNLEARNED) if c.id in new and text.strip() else _mark(c, False)
            for c in criteria
        )
    if is_foreign(passage.words):
        return tuple(_left(criterion, FOREIGN) for criterion in criteria)
    alike = key.refused and _likeness(passage.words, key.words) >= LIKE_THE_REFERENCE
    marks = _judged(passage, grader, key.refused if alike else frozenset(), new)
    decided = grader.decided.get(passage.digest, {}) if grader.decided else {}
    return tuple(
        _quoting(_mark(c, decided[c.id]), text, mark.span, decided[c.id])
        if c.id in decided and c.id not in new
        else mark
        for c, mark in zip(criteria, marks, strict=True)
    )


def refused(reference: str, grader: Grader) -> frozenset[str]:
    """The criteria that the grader knows how to look for, and fails to see in the reference."""
    return _key(reference, grader).refused


def unlearned(reference: str, grader: Grader) -> frozenset[str]:
    """The criteria with no labelled answers behind them.

    A register's evidence is whatever its reference tells. If the model refuses that reference, it
    was trained for another.
    """
    names = [criterion.id for criterion in grader.rubric.criteria]
    if names == [EVIDENCE] and refused(reference, grader):
        return frozenset(names)
    return frozenset(name for name in names if name not in grader.wording)


def _judged(
    passage: Passage, grader: Grader, unsure: frozenset[str], new: frozenset[str]
) -> tuple[Mark, ...]:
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
        criterion, span = judgement.criterion, evidence(reading, judgement)
        met = judgement.score > 0 and bool(reading.passage.words)
        if criterion.id in new:  # a teacher's own patterns may give a provisional credit
            met = met and not screened.void and criterion.id not in grader.wording
            result.append(_quoting(_left(criterion, UNLEARNED, met), passage.source, span, met))
            continue
        suspicion = screened.suspicion
        if met and own and borrowed and borrowed.meets(criterion) and not own.meets(criterion):
            suspicion = suspicion or Suspicion.COPIED
        if screened.void:
            met, review = False, met
        elif met:
            review = judgement.doubtful(grader.band) or lone or bool(suspicion)
        else:
            review = judgement.doubtful(grader.band) or criterion.id in unsure
        mark = replace(
            _mark(criterion, met, _hint(judgement, suspicion, met)),
            review=review,
            confidence=judgement.confidence if met == (judgement.score > 0) else UNSURE,
        )
        result.append(
            _quoting(mark, passage.source, span, met or review or bool(judgement.forbids))
        )
    return tuple(result)


def _hint(judgement: Judgement, suspicion: Suspicion | None, met: bool) -> str:
    """The hint for what is wrong, else for the one part that is missing, else the general one."""
    criterion = judgement.criterion
    shown = [finding.signal for finding in judgement.needs]
    missing = [signal for signal in criterion.needs if signal not in shown]
    signals = [finding.signal for finding in judgement.forbids] or missing * (len(missing) == 1)
    hint = "" if met else next((signal.hint for signal in signals if signal.hint), criterion.hint)
    return f"{suspicion.value} {hint}".strip() if suspicion else hint


def _mark(criterion: Criterion, met: bool, hint: str = "") -> Mark:
    return Mark(
        id=criterion.id,
        label=criterion.label,
        met=met,
        expected=criterion.expected,
        hint=hint or ("" if met else criterion.hint),
        reread="" if met else criterion.reread,
        confidence=1.0,
    )


def _left(criterion: Criterion, why: str, met: bool = False) -> Mark:
    """A verdict that is left to a teacher."""
    return replace(_mark(criterion, met, why), review=True, confidence=NO_IDEA)


def _quoting(mark: Mark, text: str, span: tuple[int, int] | None, shown: bool = True) -> Mark:
    return replace(mark, span=span, given=text[span[0] : span[1]] if span and shown else "")


@lru_cache(maxsize=32)
def _key(reference: str, grader: Grader) -> _Key:
    passage = read(reference)
    reading = Reading(passage, grader)
    known = [c for c in grader.rubric.criteria if c.id in grader.wording or c.needs]
    missed = (c.id for c in known if passage.words and not reading.meets(c))
    return _Key(passage.words, frozenset(missed))


def _likeness(words: tuple[str, ...], reference: tuple[str, ...]) -> float:
    pairs = set(pairwise(reference))
    return len(pairs.intersection(pairwise(words))) / max(len(pairs), 1)
