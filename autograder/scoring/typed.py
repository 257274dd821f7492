"""Whether a short typed value is the wanted one, in any ordinary inflection."""

import re
from functools import lru_cache

from aurora.folding import fold, same

_ARTICLES = frozenset({"o", "a", "os", "as", "um", "uma", "ela", "ele"})
_AUXILIARIES = re.compile(
    r"\b(?:cheg(?:ou|aram) a ser|tem sido|foi|foram|e|era|eram|sao|esta|estao|estava|fica|ficou)"
    r" (?=nao |\w+[ai]d[oa]s?\b)"
)
_NUMBER = re.compile(r"(?:(?<!\w)[-−])?\d+(?:[.,]\d+)*")
_THOUSANDS = re.compile(r"(?<=\d)\.(?=\d{3}(?!\d))")
# Only endings that mark number, or the gender of a participle or adjective: "porto" is no "porta".
_ENDINGS = [
    (re.compile(ending), plain)
    for ending, plain in [
        (r"(?<=..)(?:oes|aes)$", "ao"),
        (r"(?<=...[aeo])is$", "l"),
        (r"(?<=..[rz])es$", ""),
        (r"(?<=..[aeo])s$", ""),
        (r"(?<=...)(?:ou|aram)$", "ado"),
        (r"(?<=...)(?:iu|iram)$", "ido"),
        (r"(?<=..)(ad|id|iv|os|ret|eit|ert|ost)a$", r"\1o"),
    ]
]


@lru_cache(maxsize=4096)
def means(given: str, wanted: str, label: str = "") -> bool:
    """Compare two values. `given` may start with the field's `label`, or with part of it."""
    if _numbers(given) not in (_numbers(wanted), _numbers(f"{label} {wanted}")):
        return False
    if same(given, wanted) or same(given, f"{label} {wanted}"):
        return True
    said, key, lead = _plain(given), _plain(wanted), _plain(label)
    return bool(key) and any(said == lead[:n] + key for n in range(len(lead) + 1))


def _numbers(text: str) -> list[str]:
    found = _NUMBER.findall(_THOUSANDS.sub("", text))
    return [number.replace(",", ".").replace("−", "-") for number in found]


def _plain(text: str) -> list[str]:
    """The words, less a leading article, the auxiliary verbs and the endings."""
    words = _AUXILIARIES.sub("", " ".join(re.findall(r"\w+", fold(text)))).split()
    if len(words) > 1 and words[0] in _ARTICLES:
        del words[0]
    for ending, plain in _ENDINGS:
        words = [ending.sub(plain, word) for word in words]
    return words
