"""Set aside what is not an answer: pasted lessons, word lists, repetition, notes to the grader."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from enum import Enum
from itertools import pairwise, starmap

from autograder.scoring.text import copying, portuguese
from autograder.scoring.text.matching import Index, positions
from autograder.scoring.text.passage import Break, Passage
from autograder.scoring.text.patterns import Parser
from autograder.scoring.text.rubric import Rubric

LONG_COPY = 22  # words in a row that nobody repeats from memory
MOSTLY_COPIED = 0.7
FEWEST_OWN_WORDS = 12
LONGEST_QUESTION = 90  # words; a student may well paste the question above the answer
REPEAT = 6  # words in a row
MOSTLY_REPEATED = 0.4
SHORTEST_LIST = 14
WORDS_TO_A_CONNECTIVE = 8
ENOUGH_CONNECTIVES = 6  # different ones
WORDS_TO_A_LABEL = 12
LONGEST_BARE_STRETCH = 15
MOSTLY_BARE = 0.4
NOTE_REACH = 50

_LABELS = frozenset(":=|>→(")
_NOTES = Parser({}).parse(" | ".join(portuguese.NOTES))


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
    void: bool = False  # nothing in it is the student's own assertion


def screen(passage: Passage, rubric: Rubric, lessons: Collection[int]) -> Screened:
    free = copying.quoted(passage, rubric.quotable)
    runs = copying.copies(passage, lessons, free)
    copied = {i for run in runs for i in run}
    own = len(passage.words) - len(copied | free)
    mostly = len(copied - free) >= MOSTLY_COPIED * (len(copied - free) + own)
    pasted = {i for run in runs if mostly or len(set(run) - free) >= LONG_COPY for i in run}
    notes = _notes(passage)
    dropped = pasted | notes
    kept = [i for i in range(len(passage.words)) if i not in dropped]
    borrowed = frozenset(new for new, old in enumerate(kept) if old in copied)
    rest = passage.without(dropped) if dropped else passage

    if len(pasted) > LONGEST_QUESTION and own < FEWEST_OWN_WORDS:
        return Screened(rest, borrowed, Suspicion.COPIED, void=True)
    bare = 0 if rubric.lists else _longest_bare_stretch(passage, free)
    if not rubric.lists and (
        _is_word_list(rest, rubric) or bare > MOSTLY_BARE * len(passage.words)
    ):
        return Screened(rest, borrowed, Suspicion.LISTED, void=True)
    if _is_all_questions(passage):
        return Screened(rest, borrowed, Suspicion.ASKED, void=True)
    signs = {
        Suspicion.COPIED: bool(pasted) and mostly,
        Suspicion.NOTE: bool(notes),
        Suspicion.REPEATED: _is_repetitive(passage.words, free),
        Suspicion.LISTED: bare > 0,
    }
    return Screened(rest, borrowed, next((sign for sign, seen in signs.items() if seen), None))


def is_foreign(words: Sequence[str]) -> bool:
    """Whether a text is in English, in Spanish or in another alphabet."""
    foreign = sum(word in portuguese.FOREIGN or not word.isascii() for word in words)
    return foreign >= max(3, len(words) / 8)


def _notes(passage: Passage) -> set[int]:
    found = set(positions(Index(passage).starts(_NOTES)))
    return {
        i
        for sentence in passage.sentences()
        for at in found.intersection(sentence)
        for i in range(max(at - NOTE_REACH, sentence.start), min(at + NOTE_REACH, sentence.stop))
    }


def _is_word_list(passage: Passage, rubric: Rubric) -> bool:
    """Many words, with neither the small words of prose nor the labels and numbers of a form."""
    words = passage.words
    if len(words) < SHORTEST_LIST:
        return False
    different = set(words)
    quoted = {words[i] for i in copying.quoted(passage, rubric.quotable)}
    size = len(different) - len(quoted) / 2  # a quotation leaves less room for connectives
    needed = min(size / WORDS_TO_A_CONNECTIVE, ENOUGH_CONNECTIVES)
    labels = sum(_labelled(passage, i) for i in range(len(words)))
    form = labels >= max(3, len(words) / WORDS_TO_A_LABEL) or different >= {"1", "2", "3"}
    return len(different & portuguese.CONNECTIVES) < needed and not form


def _longest_bare_stretch(passage: Passage, free: Collection[int]) -> int:
    """The length of the longest word list inside a text, or 0. A register's values are not one."""
    joints = [
        i
        for i, word in enumerate(passage.words)
        if word in portuguese.CONNECTIVES or word.isdigit() or _labelled(passage, i)
    ]
    stretches = starmap(range, pairwise([0, *joints, len(passage.words)]))
    lists = (s for s in stretches if sum(i not in free for i in s) > LONGEST_BARE_STRETCH)
    return max(map(len, lists), default=0)


def _labelled(passage: Passage, i: int) -> bool:
    """Whether a word comes after a label, as in "Estado: encerrado"."""
    between = passage.source[passage.spans[i - 1][1] : passage.spans[i][0]] if i else ""
    return not _LABELS.isdisjoint(between)


def _is_all_questions(passage: Passage) -> bool:
    """Several questions and no statement. One alone may be a shy answer: "É o núcleo?"."""
    endings = [passage.breaks[sentence.stop] for sentence in passage.sentences()]
    return len(endings) > 2 and set(endings) == {Break.QUESTION}


def _is_repetitive(words: Sequence[str], free: Collection[int]) -> bool:
    seen: set[tuple[str, ...]] = set()
    repeated: set[int] = set()
    for i in range(len(words) - REPEAT + 1):
        if (run := tuple(words[i : i + REPEAT])) in seen:
            repeated.update(range(i, i + REPEAT))
        seen.add(run)
    return len(repeated.difference(free)) > MOSTLY_REPEATED * (len(words) - len(free))
