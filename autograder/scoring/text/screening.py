"""Set aside what is not an answer: pasted lessons, word lists, repetition, notes to the grader."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from enum import Enum

from autograder.scoring.text import copying, lists, portuguese
from autograder.scoring.text.matching import indexed, positions
from autograder.scoring.text.model import Grader
from autograder.scoring.text.passage import Break, Passage
from autograder.scoring.text.patterns import Parser

LONG_COPY = 22  # words in a row that nobody repeats from memory
MOSTLY_COPIED = 0.7
FEWEST_OWN_WORDS = 12
LONGEST_QUESTION = 90  # words; a student may well paste the question above the answer
REPEAT = 6  # words in a row
MOSTLY_REPEATED = 0.4
MOSTLY_LISTED = 0.4
MOSTLY_ASKED = 0.75
SHUFFLED = 4.5  # keywords
SURELY_SHUFFLED = 9
NOTE_REACH = 50  # words

_NOTES = Parser({}).parse(" | ".join(note["match"] for note in portuguese.NOTES))


class Suspicion(Enum):
    """Why a text's credit needs a teacher's eye. The value is said to the student."""

    COPIED = "Trechos copiados do enunciado ou da aula não contam: explique com as suas palavras."
    LISTED = "Uma lista de palavras soltas não conta: escreva frases que afirmem alguma coisa."
    ASKED = "Perguntas não contam como resposta: afirme o que você pensa."
    REPEATED = "Repetir uma frase não acrescenta nada à resposta."
    NOTE = "Recados para quem corrige não contam como resposta."


@dataclass(frozen=True)
class Screened:
    """The part of an answer that is graded, and what was noticed on the way."""

    passage: Passage
    borrowed: frozenset[int]  # words of short copies, which stay in `passage`
    suspicion: Suspicion | None
    void: bool  # nothing in it is the student's own assertion


def screen(passage: Passage, grader: Grader) -> Screened:
    free = copying.quoted(passage, grader.rubric.quotable)
    runs = [] if grader.rubric.quoting else copying.copies(passage, grader.lessons, free)
    copied = {i for run in runs for i in run}
    own = len(passage.words) - len(copied | free)
    mostly = len(copied - free) >= MOSTLY_COPIED * (len(copied - free) + own)
    pasted = {i for run in runs if mostly or len(set(run) - free) >= LONG_COPY for i in run}
    notes = _notes(passage)
    dropped = pasted | notes
    kept = [i for i in range(len(passage.words)) if i not in dropped]
    borrowed = frozenset(new for new, old in enumerate(kept) if old in copied)
    rest = passage.without(dropped)
    listed, only_listed = _listing(rest, {n for n, old in enumerate(kept) if old in free}, grader)

    voids = {
        Suspicion.COPIED: len(pasted) > LONGEST_QUESTION and own < FEWEST_OWN_WORDS,
        Suspicion.ASKED: _is_mostly_questions(rest),
        Suspicion.LISTED: only_listed,
    }
    signs = {
        Suspicion.COPIED: bool(pasted) and mostly,
        Suspicion.NOTE: bool(notes),
        Suspicion.REPEATED: _is_repetitive(passage.words, free),
        Suspicion.LISTED: listed,
    }
    suspicion = next((sign for sign, seen in (*voids.items(), *signs.items()) if seen), None)
    return Screened(rest, borrowed, suspicion, any(voids.values()))


def is_foreign(words: Sequence[str]) -> bool:
    """Whether a text is in English, in Spanish or in another alphabet."""
    foreign = sum(word in portuguese.FOREIGN or not word.isascii() for word in words)
    return foreign >= max(3, len(words) / 8)


def _notes(passage: Passage) -> set[int]:
    found = set(positions(indexed(passage).starts(_NOTES)))
    return {
        i
        for sentence in passage.sentences()
        for at in found.intersection(sentence)
        for i in range(max(at - NOTE_REACH, sentence.start), min(at + NOTE_REACH, sentence.stop))
    }


def _listing(passage: Passage, free: Collection[int], grader: Grader) -> tuple[bool, bool]:
    """Whether a text may hold a list of keywords, and whether it is surely no more than that."""
    if grader.rubric.lists:
        return False, False
    bare = lists.lacks_connectives(passage, free)
    longest = lists.longest_list(passage, free)
    shuffle = lists.shuffle(passage, grader.followers)
    mostly = bare or longest > MOSTLY_LISTED * len(passage.words)
    return (
        bare or longest > 0 or shuffle >= SHUFFLED,
        (mostly and not lists.is_terse(passage)) or shuffle >= SURELY_SHUFFLED,
    )


def _is_mostly_questions(passage: Passage) -> bool:
    """Several questions and hardly a statement. One alone may be a shy answer: "É o núcleo?"."""
    asked = [len(s) for s in passage.sentences() if passage.breaks[s.stop] is Break.QUESTION]
    return len(asked) > 2 and sum(asked) > MOSTLY_ASKED * len(passage.words)


def _is_repetitive(words: Sequence[str], free: Collection[int]) -> bool:
    seen: set[tuple[str, ...]] = set()
    repeated: set[int] = set()
    for i in range(len(words) - REPEAT + 1):
        if (run := tuple(words[i : i + REPEAT])) in seen:
            repeated.update(range(i, i + REPEAT))
        seen.add(run)
    return len(repeated.difference(free)) > MOSTLY_REPEATED * (len(words) - len(free))
