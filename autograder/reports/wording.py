"""Notes, holds and times in words."""

import tomllib
from collections.abc import Iterable, Mapping
from datetime import datetime
from functools import cache
from pathlib import Path

from autograder.facts.attempts import once
from autograder.facts.notes import Code, Note
from autograder.marking.standing import Kind, Standing

Titles = Mapping[str, str]


def worded(note: Note, titles: Titles | None = None) -> str:
    """Put a note into words. Exercises go by their ids, unless `titles` are given."""

    def named(exercise: str) -> str:
        return f"“{titles[exercise]}”" if titles and exercise in titles else exercise

    if note.said:
        return f"{note.said} Vale a anterior." if note.code is Code.OLDER_COUNTS else note.said
    numeric = note.code in (Code.ANSWER_CHANGED, Code.WORK_CHANGED)
    sentence = _words()["notes"][note.code].format(
        exercise=named(note.exercise),
        exercises=", ".join(map(named, note.detail.split())),
        file=note.file,
        detail=note.detail.replace(".", ",") if numeric else note.detail,
    )
    return sentence if (sentence := sentence.strip()).endswith((".", "?", "!")) else f"{sentence}."


def sentences(notes: Iterable[Note], standing: Standing | None = None) -> tuple[str, ...]:
    """Word several notes. Given their standing, exercises go by their titles."""
    titles = {e.question.exercise: e.exercise.title for e in standing.entries} if standing else None
    return once(worded(note, titles) for note in notes)


def kind_name(kind: Kind) -> str:
    return _words()["kinds"][kind]


def when(seconds: float) -> str:
    """Give a time in this computer's zone."""
    return f"{datetime.fromtimestamp(seconds):%d/%m/%Y, %H:%M}" if seconds > 1e6 else "Sem data"


def number(value: float) -> str:
    return f"{value:.2f}".rstrip("0").rstrip(".").replace(".", ",")


def counted(amount: int, one: str, many: str) -> str:
    return f"{amount} {one if amount == 1 else many}"


def duration(seconds: float) -> str:
    """Show the hours after whole days, since a day that has begun is charged."""
    days, hours = int(seconds // 86_400), int(seconds % 86_400 // 3_600)
    rest = counted(hours, "hora", "horas")
    if not hours:
        rest = counted(max(1, int(seconds % 3_600 // 60)), "minuto", "minutos")
    if not days:
        return rest
    return counted(days, "dia", "dias") + (f" e {rest}" if seconds % 86_400 else "")


@cache
def _words() -> dict[str, dict[str, str]]:
    return tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))
