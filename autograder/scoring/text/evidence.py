"""Pick the student's own sentence that a verdict rests on."""

import re
from collections import Counter

from autograder.scoring.text.features import Findings, focus, wording
from autograder.scoring.text.matching import Index, positions
from autograder.scoring.text.model import Weights
from autograder.scoring.text.passage import Break, Passage

LONGEST_SENTENCE = 50  # words; dictated text is cut into pieces of this length
LONGEST_QUOTE = 70

_CLOSING = re.compile(r"[.!?…\"”»)*]{0,4}")


def evidence(passage: Passage, index: Index, findings: Findings, weights: Weights) -> str:
    """The sentence that contradicts the criterion or best shows it, exactly as it was typed."""
    lines = _lines(passage)
    line_of = {i: n for n, line in enumerate(lines) for i in line}
    shown = [
        {line_of[max(end - 1, 0)] for end in positions(index.ends(signal.pattern))}
        for signal in (findings.forbids[:1] or findings.needs if lines else ())
    ]
    votes = Counter(n for found in shown for n in found)
    candidates = votes or {line_of[i] for i in focus(findings.criterion, passage, index)}
    if not candidates:
        return ""
    best = max(
        sorted(candidates), key=lambda n: (votes[n], weights.score(wording(passage, lines[n]), ()))
    )
    first = last = best
    for found in shown:  # take in the neighbours that hold the other parts, as in a table
        nearest = min(sorted(found), key=lambda n: abs(n - best))
        if lines[max(last, nearest)].stop - lines[min(first, nearest)].start <= LONGEST_QUOTE:
            first, last = min(first, nearest), max(last, nearest)
    return _typed(passage, lines[first].start, lines[last].stop)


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


def _typed(passage: Passage, first: int, stop: int) -> str:
    source, start, end = passage.source, passage.spans[first][0], passage.spans[stop - 1][1]
    while start and source[start - 1] in '"“«(*':
        start -= 1
    closing = _CLOSING.match(source, end)
    return source[start : closing.end() if closing else end]
