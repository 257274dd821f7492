"""How a text holds each word: denied, asked, doubted, supposed, reported or given up."""

from collections.abc import Sequence

from autograder.scoring.text.passage import Break, Passage
from autograder.scoring.text.portuguese import CONNECTIVES, CONTRASTS, NEGATIONS, OPENERS

NEGATION_REACH = 3  # words, besides the small ones
MOOD_REACH = 12

DOUBTED, REJECTED, REPORTED = "doubted", "rejected", "reported"  # among the moods of OPENERS
ASKED = "asked"
CONCEDED = "conceded"  # said just before a "mas"
STRESSED = "stressed"  # said just after one


def denied(passage: Passage, moods: Sequence[str]) -> list[bool]:
    """Whether each word is negated in its clause. "Não é verdade que não" negates nothing."""
    found, reach, rejected = [], 0, False
    for word, before, mood in zip(passage.words, passage.breaks, moods, strict=False):
        verb = reach == NEGATION_REACH  # right after the negation, "e" is "é"
        if before or (word == "e" and not verb) or (mood == REJECTED and not rejected):
            reach = 0
        rejected = mood == REJECTED
        found.append((reach > 0) != rejected)
        reach = NEGATION_REACH if word in NEGATIONS else reach - (word not in CONNECTIVES)
    return found


def moods(passage: Passage) -> list[str]:
    """Each word's mood, which is "" where the text plainly asserts it."""
    words, breaks = passage.words, passage.breaks
    found: list[str] = []
    mood, reach, start = "", 0, 0
    for i, word in enumerate(words):
        if breaks[i] >= Break.SENTENCE:
            reach, start = 0, i
        elif breaks[i] and mood in (REPORTED, REJECTED, STRESSED):
            reach = 0
        pair = f"{words[i - 1]} {word}" if i > start else ""
        if word in CONTRASTS or pair in CONTRASTS:
            for n in range(max(start, i - MOOD_REACH), i):
                found[n] = found[n] or CONCEDED
            mood, reach, start = STRESSED, MOOD_REACH, i
        found.append(mood if reach > 0 else "")
        reach -= 1
        triple = f"{words[i - 2]} {pair}" if i > start + 1 else ""
        opened = OPENERS.get(triple) or OPENERS.get(pair) or OPENERS.get(word)
        if opened and not (reach > 0 and mood == DOUBTED):
            mood, reach = opened, MOOD_REACH
        if breaks[i + 1] is Break.QUESTION:
            first = max(start, i - MOOD_REACH)
            found[first:] = [ASKED] * (i + 1 - first)
    return found
