"""The word lists in portuguese.toml."""

import tomllib
from importlib.resources import files

_LISTS = tomllib.loads((files(__package__) / "portuguese.toml").read_text(encoding="utf-8"))

NEGATIONS: frozenset[str] = frozenset(_LISTS["negations"].split())
CONJUNCTIONS: frozenset[str] = frozenset(_LISTS["conjunctions"].split())
CONNECTIVES: frozenset[str] = frozenset(_LISTS["connectives"].split())
FILLERS: frozenset[str] = frozenset(_LISTS["fillers"].split())
FOREIGN: frozenset[str] = frozenset(_LISTS["foreign"].split())
ABBREVIATIONS: dict[str, str] = _LISTS["abbreviations"]
NOTES: list[dict[str, str]] = _LISTS["notes"]
CONTRASTS = frozenset(entry.strip() for entry in _LISTS["contrasts"].split(","))
OPENERS: dict[str, str] = {
    entry.strip(): mood
    for mood, entries in _LISTS["openers"].items()
    for entry in entries.split(",")
}
