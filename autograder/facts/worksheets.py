"""What Moodle's sheets say that the work doesn't: lateness, drafts, groups and who is enrolled."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import StrEnum, auto

from autograder.facts.names import id_key

ZONES = 12 * 60 * 60  # the seconds by which time zones may shift a row's `modified`


class Status(StrEnum):
    UNSAID = auto()
    NOTHING = auto()
    DRAFT = auto()
    SUBMITTED = auto()


@dataclass(frozen=True)
class Seat:
    """One row of an LMS's sheet. `account` is the LMS's id; `ids`, matrícula, login and e-mail."""

    account: str
    name: str
    ids: tuple[str, ...] = ()
    group: str = ""
    status: Status = Status.UNSAID
    seconds_late: int = 0
    modified: float = 0
    was_on_time: bool = False  # in an earlier download, before it was sent again

    def was_due_before(self, due: float) -> bool:
        """Tell a row whose lateness Moodle counted from an earlier deadline than this one."""
        return bool(self.seconds_late) and 0 < self.modified - self.seconds_late < due - ZONES


@dataclass(frozen=True)
class Worksheet:
    """One Moodle assignment's rows. A task has one for each Moodle course that it is set in."""

    task: str
    seats: tuple[Seat, ...]


@dataclass(frozen=True)
class Report:
    """Whom one download of the package's report lists, whether or not they answered."""

    task: str
    file: str
    downloaded: float
    seats: tuple[Seat, ...]


def updated(known: Sequence[Worksheet], new: Worksheet) -> tuple[Worksheet, ...]:
    """Add a download. Its rows replace those that earlier downloads of its assignment had.

    A row that tells of an older submission than the known one is from an older download.
    """
    places = {_place(seat) for seat in new.seats}
    members = {(seat.group, id_key(seat.name)) for seat in new.seats if seat.group}

    def replaced(seat: Seat) -> bool:
        unnumbered = not seat.account and (seat.group, id_key(seat.name)) in members
        return unnumbered or _place(seat) in places

    same = [old for old in known if old.task == new.task and any(map(replaced, old.seats))]
    kept = [seat for old in same for seat in old.seats if not replaced(seat)]
    punctual = {_place(seat) for old in same for seat in old.seats if _was_on_time(seat)}
    before = {_place(seat): seat for old in same for seat in old.seats}
    seats = (
        before[place]
        if 0 < seat.modified < before.get(place := _place(seat), seat).modified
        else replace(seat, was_on_time=bool(seat.seconds_late) and _place(seat) in punctual)
        for seat in new.seats
    )
    whole = Worksheet(new.task, tuple(sorted([*kept, *seats], key=_place)))
    others = (old for old in known if old not in same)
    return tuple(sorted([*others, whole], key=lambda sheet: (sheet.task, _place(sheet.seats[0]))))


def _was_on_time(seat: Seat) -> bool:
    return seat.was_on_time or (seat.status is Status.SUBMITTED and not seat.seconds_late)


def _place(seat: Seat) -> tuple[str, str]:
    return seat.account, id_key(seat.name)
