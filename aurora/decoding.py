"""Turning a file's bytes into text, whichever editor saved it."""

import re
from contextlib import suppress

from aurora.errors import AuroraError

_EDITORS = ["utf_16", "utf_32", "cp1252"]
# Excel's "CSV (Macintosh)" and "CSV (MS-DOS)". Allowing them elsewhere misreads short texts.
_SPREADSHEETS = [*_EDITORS, "mac_roman", "cp850"]
_ACCENT = re.compile(  # where Portuguese has one
    r"(?<=\w)(?<![A-Z]{2})([áâãéêíóôõú]|ç(?=[aouãõ]))(?![A-Z])|(?<![a-z])[ÁÂÃÉÊÍÓÔÕÚÇ]"
)


def decoded(data: bytes, *, spreadsheet: bool = False) -> str:
    """Return the text, without a byte order mark."""
    with suppress(UnicodeError):  # all that the site reads, where the library isn't shipped
        return data.decode("utf-8-sig")
    from charset_normalizer import from_bytes

    allowed = _SPREADSHEETS if spreadsheet else _EDITORS
    found = from_bytes(data, cp_isolation=allowed, threshold=1.0, preemptive_behaviour=False)
    if not found:
        raise AuroraError("o arquivo não é um texto que se possa ler. Salve-o em UTF-8.")
    # The library's own ranking knows no short list of Brazilian names.
    readings = map(
        str, sorted(found, key=lambda match: "cp1252" not in match.could_be_from_charset)
    )
    return max(readings, key=lambda text: len(_ACCENT.findall(text)))
