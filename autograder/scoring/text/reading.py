"""Weigh what a passage says about one criterion: its patterns, its clauses and its wording."""

import math
from collections.abc import Mapping
from copy import copy
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import groupby

from autograder.scoring.text import clauses, wording
from autograder.scoring.text.features import early_features, features
from autograder.scoring.text.matching import indexed, positions
from autograder.scoring.text.model import Grader
from autograder.scoring.text.passage import Break, Passage
from autograder.scoring.text.rubric import Criterion, Signal

# Votes, in log-odds. They are set by hand: patterns are written to fit the training answers, so
# weights fitted to those answers would trust the patterns blindly.
PATTERN_ALONE = 3.5
PATTERN_MAYBE = -0.7
PATTERN_FOUND = 3.0
WORDING = 0.6
WEAK_CLAUSE = 1.0  # a match in clauses less like the examples than this may be an accident

# Models of format 1 leaned on patterns for every signal, and their review bands assume these.
EARLY_WORDING = 0.8
EARLY_CAUTION = 0.5  # taken off the score
PATTERN_MISSED = -0.3
STRONGEST_CLAUSE = 4.0

QUESTIONS_IN_A_ROW = 3


@dataclass(frozen=True)
class Finding:
    """How surely a passage shows a signal (it does when positive), and at which words."""

    signal: Signal
    score: float
    places: tuple[int, ...]
    disputed: bool = False  # a pattern matches, but the clause model hardly agrees


@dataclass(frozen=True)
class Judgement:
    """A criterion is met when its score is positive."""

    criterion: Criterion
    score: float
    needs: tuple[Finding, ...]  # those shown
    forbids: tuple[Finding, ...]
    hedged: bool  # a credit needs review, whatever its score

    @property
    def confidence(self) -> float:
        return round(1 / (1 + math.exp(-abs(self.score))), 3)

    def doubtful(self, band: float) -> bool:
        return abs(self.score) < band or not self.score or (self.hedged and self.score > 0)


class Reading:
    """A passage as one grader sees it."""

    def __init__(self, passage: Passage, grader: Grader) -> None:
        self.grader = grader
        self.passage = passage.respelled(grader.speller.correct)
        self.index = indexed(self.passage)

    def by(self, grader: Grader) -> "Reading":
        """The same reading for another fit of the same rubric, without reading it again."""
        other = copy(self)
        other.grader = grader
        for name in ("_asserted", "_recognised"):
            vars(other).pop(name, None)
        return other

    def judge(self, criterion: Criterion) -> Judgement:
        """Credit that rests on words which the text does not assert is left undecided."""
        judgement = self._weigh(criterion)
        asserted = self._asserted if judgement.score > 0 and criterion.needs else None
        if asserted and asserted._weigh(criterion).score <= 0:
            return replace(judgement, score=0.0)
        return judgement

    def _weigh(self, criterion: Criterion) -> Judgement:
        learned = self.grader.wording.get(criterion.id)
        score = learned.score(self.grams(criterion)) if learned else 0.0
        needs = [self._find(signal) for signal in criterion.needs]
        forbids = [self._find(signal) for signal in criterion.forbids]
        against = max((finding.score for finding in forbids), default=None)
        if needs:
            weakest = sorted(finding.score for finding in needs)[-criterion.at_least]
            weakest = weakest if against is None else min(weakest, -against)
            if self.grader.recogniser.early:
                score = EARLY_WORDING * score + weakest - EARLY_CAUTION
            else:
                score = WORDING * score + weakest
        elif against is not None:
            score = min(score, -against)
        hedged = bool(criterion.doubts and self.index.ends(criterion.doubts))
        hedged |= sum(not finding.disputed for finding in _shown(needs)) < criterion.at_least
        return Judgement(criterion, score, _shown(needs), _shown(forbids), hedged)

    def meets(self, criterion: Criterion) -> bool:
        return bool(self.passage.words) and self.judge(criterion).score > 0

    def focus(self, criterion: Criterion) -> list[int]:
        return wording.focus(criterion.about, self.passage, self.index)

    def grams(self, criterion: Criterion) -> set[str]:
        return wording.grams(self.passage, self.focus(criterion))

    def matches(self, signal: Signal) -> tuple[int, ...]:
        """The last word of each match of the signal's patterns."""
        return tuple(positions(self.index.ends(signal.pattern) >> 1)) if signal.pattern else ()

    @cached_property
    def clauses(self) -> clauses.Clauses:
        describe = early_features if self.grader.recogniser.early else features
        by_word = describe(self.passage, self.index, self.grader.rubric.terms)
        return clauses.split(self.passage, by_word)

    @cached_property
    def _asserted(self) -> "Reading | None":
        """The passage less what it only asks, plans or rejects; None if there is no such part."""
        pattern = self.grader.rubric.unasserted
        hidden = _unanswered(self.passage) | (self.index.covered(pattern) if pattern else set())
        return Reading(self.passage.blanked(hidden), self.grader) if hidden else None

    @cached_property
    def _recognised(self) -> Mapping[str, tuple[float, range]]:
        return self.grader.recogniser.best(self.clauses) if self.grader.recogniser.signals else {}

    def _find(self, signal: Signal) -> Finding:
        places = self.matches(signal)
        if signal.name not in self._recognised:
            if places:
                return Finding(signal, PATTERN_ALONE, places)
            hinted = signal.maybe and self.index.ends(signal.maybe)
            return Finding(signal, PATTERN_MAYBE if hinted else -PATTERN_ALONE, ())
        likeness, words = self._recognised[signal.name]
        early = self.grader.recogniser.early
        score = max(-STRONGEST_CLAUSE, min(likeness, STRONGEST_CLAUSE)) if early else likeness
        if places:
            score = PATTERN_FOUND + (score if early else max(score, 0))
        elif early:
            score += PATTERN_MISSED
        if not places and signal.maybe and self.index.ends(signal.maybe):
            score = max(score, PATTERN_MAYBE)
        agreed = tuple(i for i in places if i in words)
        disputed = bool(places) and likeness < WEAK_CLAUSE
        return Finding(signal, score, agreed or places or tuple(words), disputed)


def _unanswered(passage: Passage) -> set[int]:
    """The words of questions that come in a row, with no statement between them."""
    groups = groupby(passage.sentences(), lambda s: passage.breaks[s.stop] is Break.QUESTION)
    rows = (list(sentences) for asked, sentences in groups if asked)
    return {i for row in rows if len(row) >= QUESTIONS_IN_A_ROW for s in row for i in s}


def _shown(findings: list[Finding]) -> tuple[Finding, ...]:
    return tuple(finding for finding in findings if finding.score > 0)
