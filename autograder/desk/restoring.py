"""Going back to a backup of the gradebook, each named by what came after it."""

import sqlite3
from contextlib import closing, suppress
from dataclasses import dataclass
from pathlib import Path

from autograder.desk.desk import Desk
from autograder.desk.publishing import publish
from autograder.gradebook import backups, database
from autograder.reports.wording import counted

_KINDS = {
    "attempt": ("entrega", "entregas"),
    "roster": ("pessoa na lista", "pessoas na lista"),
    "decision": ("decisão", "decisões"),
    "release": ("exportação", "exportações"),
}
_COUNTS = """SELECT kind, sum(CASE kind WHEN 'roster' THEN json_array_length(content) ELSE 1 END)
FROM aurora_fact GROUP BY kind"""


@dataclass(frozen=True)
class Backup:
    """`after` says what going back to it would take out of the gradebook, or bring back."""

    path: Path
    made: str
    after: str


def listed(desk: Desk) -> list[Backup]:
    """List the backups, the newest first."""
    file = backups.file_of(desk.settings)
    with desk.alone():
        now = _counts(file) if file and file.is_file() else None
    paths = backups.listed(desk.settings)
    return [Backup(path, backups.made(path), _after(_counts(path), now)) for path in paths]


def restore(desk: Desk, backup: Path) -> Path | None:
    """Put a backup in place and rewrite the reports. Return where the replaced file went."""
    with database.locked(desk.settings):
        with desk.alone():
            aside = backups.restore(desk.settings, backup)
        publish(desk)
    return aside


def _counts(path: Path) -> dict[str, int] | None:
    """Count a file's facts by kind. One that is damaged or in an earlier format gives None."""
    address = f"{path.resolve().as_uri()}?mode=ro"
    with suppress(sqlite3.Error), closing(sqlite3.connect(address, uri=True)) as link:
        return dict(link.execute(_COUNTS))
    return None


def _after(then: dict[str, int] | None, now: dict[str, int] | None) -> str:
    if then is None or now is None:
        return ""

    def beyond(one: dict[str, int], other: dict[str, int]) -> str:
        more = ((one.get(kind, 0) - other.get(kind, 0), words) for kind, words in _KINDS.items())
        return ", ".join(counted(count, *words) for count, words in more if count > 0)

    parts = {"Depois dela": beyond(now, then), "Ela traz de volta": beyond(then, now)}
    said = " ".join(f"{lead}: {what}." for lead, what in parts.items() if what)
    return said or "Nenhuma entrega ou decisão veio depois."
