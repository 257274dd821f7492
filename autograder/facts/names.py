"""Names, ids and classes as people spell them."""

import re
import unicodedata
from collections.abc import Collection, Iterable
from functools import lru_cache

from rapidfuzz.distance import Levenshtein

from aurora.folding import fold
from autograder.facts.attempts import Origin, Sender

MAX_NAME = 200

_PARTICLES = {"da", "das", "de", "do", "dos", "e"}
# What people add to a file's or a folder's name, and no person is called.
_NOT_NAMES = re.compile(
    r"\b(copia|copy|final|versao|entregas?|trabalho|atividades?|tarefa|exercicios?|respostas?|turma"
    r"|corrigid.|revisad.|atrasad.s?|complet.|nov[oa]|parte|semana|oficinas?|agentes?|laboratorios?"
    r"|passo|etapa|plantao|enunciado|gabarito|lista|plano|aula|colab\w*|jupyter\w*|google|notebook|caderno)\b"
)
_LOST = re.compile("[?\ufffd]+")  # where an editor met a letter that it couldn't save
# Terminal escapes, direction overrides, and what UTF-8 or a spreadsheet can't hold.
_UNPRINTABLE = re.compile(
    "[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufeff\ufffe\uffff]"
)


def tidy(name: str) -> str:
    """Return a name on one printable line, with one spelling for each accented letter."""
    printable = _UNPRINTABLE.sub(" ", name[: 4 * MAX_NAME])
    return " ".join(unicodedata.normalize("NFC", printable).split())[:MAX_NAME].strip()


@lru_cache(maxsize=2**15)
def id_key(id: str) -> str:
    """Spreadsheets drop leading zeros, and people type ids with and without punctuation."""
    return "".join(filter(str.isalnum, fold(id))).lstrip("0")


def id_keys(ids: Iterable[str]) -> set[str]:
    """Spell each id for comparing. An e-mail address also stands for its login."""
    return {id_key(part) for id in ids for part in (id, id.partition("@")[0])} - {""}


def near(first: str, second: str) -> bool:
    """Tell whether one id may be the other, mistyped: two keys wrong, missing or swapped."""
    return min(len(first), len(second)) >= 4 and Levenshtein.distance(first, second) <= 2


def any_near(ids: Iterable[str], others: Collection[str]) -> bool:
    return any(near(id, other) for id in ids for other in others)


def given_name(name: str) -> str:
    return "".join(words(name)[:1])


def class_key(classroom: str) -> str:
    """Spell a class so that "Turma A", "turma-a" and "A" are one."""
    return id_key(fold(classroom).removeprefix("turma"))


@lru_cache(maxsize=2**14)
def spelled(name: str) -> tuple[str, ...]:
    """Split a person's name, given name first, without accents. Moodle drops apostrophes."""
    family, _, given = re.sub("['’´`ʼ]", "", name).partition(",")
    return tuple(re.findall(r"[\w?]+", _LOST.sub("?", fold(f"{given} {family}"))))


def words(name: str) -> list[str]:
    """List the words that tell a name from another."""
    return [word for word in spelled(name) if word not in _PARTICLES]


def alike(first: str, second: str) -> bool:
    """Tell whether two spellings can name one person, such as a full name and a short one."""
    shorter, longer = sorted((words(first), words(second)), key=len)
    if not shorter:
        return first == second
    if "".join(shorter) == "".join(longer):  # "D Amostra"
        return True
    shared = [any(_same_word(word, other) for other in longer) for word in shorter]
    return shared[0] and 2 * sum(shared) > len(shorter)


def abridges(first: str, second: str) -> bool:
    """Tell a name from which another only leaves words out. Many share a "Maria Eduarda"."""
    shorter, longer = sorted((words(first), words(second)), key=len)

    def is_in(word: str) -> bool:
        return any(_same_word(word, other) or word == other[0] for other in longer)

    return alike(first, second) and (
        "".join(shorter) == "".join(longer) or all(map(is_in, shorter))
    )


def alike_squashed(squashed: str, name: str) -> bool:
    """Compare with Canvas's spelling, `silvajoao`, which may have lost its accented letters."""
    for spelling in (name, name.encode("ascii", "ignore").decode()):
        found = [re.search(_pattern(word), fold(squashed)) for word in words(spelling)]
        if found and found[0] and (len(found) == 1 or any(found[1:])):
            return True
    return False


def agrees(sender: Sender, name: str) -> bool:
    """Tell whether a name can be that of the account that sent something."""
    return (alike_squashed if sender.origin is Origin.CANVAS else alike)(sender.name, name)


def looks_like_a_name(text: str, least: int = 2) -> bool:
    """Tell "Bia Fictícia" from "Versão Final" and "msg-1"."""
    letters = re.fullmatch(r"[^\W\d_]+([ .,'’-]+[^\W\d_]+)*\.?", text)
    return bool(letters) and len(text.split()) >= least and not _NOT_NAMES.search(fold(text))


def is_blind(name: str) -> bool:
    """Tell what Moodle calls someone while the grading is anonymous."""
    return id_key(name).startswith("participant")


def is_garbled(text: str) -> bool:
    return bool(_LOST.search(text))


def _same_word(first: str, second: str) -> bool:
    if "?" not in first + second:
        return first == second
    return bool(re.fullmatch(_pattern(first), second) or re.fullmatch(_pattern(second), first))


def _pattern(word: str) -> str:
    return ".{1,2}".join(map(re.escape, word.split("?", 3)))
