"""Text as people's computers save it, and names as people spell them."""

import json
import re
import unicodedata
from contextlib import suppress

from aurora.folding import fold

MAX_NAME = 200

_PARTICLES = {"da", "das", "de", "do", "dos", "e"}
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


def words(name: str) -> list[str]:
    """Split a person's name, given name first, without accents or particles."""
    family, _, given = name.partition(",")
    return [
        word for word in re.findall(r"\w+", fold(f"{given} {family}")) if word not in _PARTICLES
    ]


def alike(first: str, second: str) -> bool:
    """Tell whether two spellings can name one person, such as a full name and a short one."""
    shorter, longer = sorted((words(first), words(second)), key=len)
    if not shorter:
        return first == second
    shared = sum(word in longer for word in shorter)
    return shorter[0] in longer and 2 * shared > len(shorter)


def alike_squashed(squashed: str, name: str) -> bool:
    """Compare with Canvas's spelling, `silvajoao`, which may have lost its accented letters."""
    given = (re.findall(r"\w+", name.partition(",")[2] or name) or [""])[0]
    spellings = (fold(given), given.lower().encode("ascii", "ignore").decode())
    return any(spelling and spelling in fold(squashed) for spelling in spellings)
