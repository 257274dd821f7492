"""Comparison of typed values without regard to case, accents, dashes or spacing."""

import unicodedata
from functools import cache, lru_cache


@cache
def _plain(character: str) -> str:
    category = unicodedata.category(character)
    if category in ("Mn", "Cf"):  # accents, and invisible marks that pasting brings along
        return ""
    return " " if category == "Pd" or character in "_−" else character


def fold(text: str) -> str:
    """Return the text in lower case, with no accents or dashes and with single spaces."""
    decomposed = unicodedata.normalize("NFKD", unicodedata.normalize("NFKD", text).casefold())
    return " ".join("".join(map(_plain, decomposed)).split())


def same(first: str, second: str) -> bool:
    """Tell whether two short typed values are one, whatever their spacing and punctuation."""
    return _letters(first) == _letters(second)


@lru_cache(maxsize=4096)
def _letters(text: str) -> str:
    return "".join(filter(str.isalnum, fold(text)))
