"""Pick the student's own sentence that a verdict rests on."""

import re
from collections import Counter
from functools import lru_cache

from autograder.scoring.text.passage import Break, Passage, read
from autograder.scoring.text.reading import Judgement, Reading
from autograder.scoring.text.rubric import Criterion
from autograder.scoring.text.wording import Wording, grams

LONGEST_SENTENCE = 50  # words; dictated text is cut into pieces of this length
LONGEST_QUOTE = 70
ROW = 6  # lines this short are the rows of one table

_CLOSING = re.compile(r"[.!?…\"”»)*]{0,4}")


def evidence(reading: Reading, judgement: Judgement) -> tuple[int, int] | None:
    """Where the sentence stands that contradicts the criterion, best shows it or comes nearest."""
    passage = reading.passage
    wording = reading.grader.wording.get(judgement.criterion.id) or _like(judgement.criterion)
    lines = _lines(passage)
    line_of = {i: n for n, line in enumerate(lines) for i in line}
    findings = judgement.needs if judgement.score > 0 else judgement.forbids[:1] or judgement.needs
    shown = [{line_of[i] for i in finding.places} for finding in findings]
    votes = Counter(n for found in shown for n in found)
    candidates = sorted(votes or {line_of[i] for i in reading.focus(judgement.criterion)})
    if not candidates:
        return None
    most = max(votes.values(), default=0)
    best, *tied = (n for n in candidates if votes[n] == most)
    if tied:
        best = max(best, *tied, key=lambda n: wording.score(grams(passage, lines[n])))
    first = last = best
    for found in shown:  # take in the neighbours that hold the other parts, as in a table
        rows = [n for n in found if all(len(line) <= ROW for line in lines[n : best + 1])]
        nearest = min([*rows, min(sorted(found), key=lambda n: abs(n - best))])
        if lines[max(last, nearest)].stop - lines[min(first, nearest)].start <= LONGEST_QUOTE:
            first, last = min(first, nearest), max(last, nearest)
    return _typed(passage, lines[first].start, lines[last].stop)


def _like(criterion: Criterion) -> Wording:
    """With nothing learned, the nearest sentence is the one with most of the criterion's words."""
    asked = read(f"{criterion.label}. {criterion.expected}")
    weights = dict.fromkeys(grams(asked, range(len(asked.words))), 1.0)
    return Wording(0.0, weights, weights)


@lru_cache(maxsize=4)
def _lines(passage: Passage) -> list[range]:
    """Sentences as a reader sees them: a line end counts here, though never in a verdict."""
    lines, start = [], 0
    for end in range(1, len(passage.words) + 1):
        if (
            passage.breaks[end] >= Break.SENTENCE
            or end - start == LONGEST_SENTENCE
            or "\n" in passage.source[passage.spans[end - 1][1] : passage.spans[end][0]]
        ):
            lines.append(range(start, end))
            start = end
    return lines


def _typed(passage: Passage, first: int, stop: int) -> tuple[int, int]:
    source, start, end = passage.source, passage.spans[first][0], passage.spans[stop - 1][1]
    while start and source[start - 1] in '"“«(*':
        start -= 1
    closing = _CLOSING.match(source, end)
    return start, closing.end() if closing else end
