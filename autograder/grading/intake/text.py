"""Text as people's computers save it, and names as people spell them."""

import json
import re
import unicodedata
from contextlib import suppress
from datetime import datetime
from functools import lru_cache

from aurora.folding import fold
from autograder.grading.intake.submission import Origin, Sender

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
_MOJIBAKE = re.compile("Ã[\xa0-\xbf]")
_WINDOWS_1252 = {byte: bytes([byte]).decode("cp1252", "ignore") for byte in range(0x80, 0x100)}
_FROM_STRAY_BYTES = {0xDC00 + byte: letter for byte, letter in _WINDOWS_1252.items()}
_TO_BYTES = {ord(letter): byte for byte, letter in _WINDOWS_1252.items() if letter}


def decode(content: bytes) -> str:
    """Read UTF-8, -16 or -32, with or without a BOM; what isn't UTF-8 is Windows-1252."""
    encoding = json.detect_encoding(content)
    try:
        text = content.decode(encoding, "strict" if encoding.startswith("utf-8") else "replace")
    except UnicodeDecodeError:
        text = content.decode(encoding, "surrogateescape").translate(_FROM_STRAY_BYTES)
    if _MOJIBAKE.search(text):  # UTF-8 that an editor opened as Windows-1252 and saved again
        with suppress(UnicodeError):
            text = text.translate(_TO_BYTES).encode("latin-1").decode("utf-8")
    return text.lstrip("\ufeff")


def tidy(name: str) -> str:
    """Return a name on one printable line, with one spelling for each accented letter."""
    printable = _UNPRINTABLE.sub(" ", name[: 4 * MAX_NAME])
    return " ".join(unicodedata.normalize("NFC", printable).split())[:MAX_NAME].strip()


def seconds(text: str) -> float:
    """Read an ISO time, in this computer's zone if it names none. Nonsense gives 0."""
    try:
        time = datetime.fromisoformat(text)
        return time.timestamp() if 2000 < time.year < 2200 else 0
    except ValueError:
        return 0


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


def is_garbled(text: str) -> bool:
    return bool(_LOST.search(text))


def _same_word(first: str, second: str) -> bool:
    if "?" not in first + second:
        return first == second
    return bool(re.fullmatch(_pattern(first), second) or re.fullmatch(_pattern(second), first))


def _pattern(word: str) -> str:
    return ".{1,2}".join(map(re.escape, word.split("?", 3)))
