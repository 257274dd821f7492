"""Attempts out of Moodle's report on the SCORM package. Moodle says who sent each."""

import re
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from datetime import UTC, datetime
from pathlib import Path

from aurora.errors import AuroraError
from autograder.course import Assignment
from autograder.facts.attempts import Attempt, Origin, Sender, digest, once
from autograder.facts.names import tidy
from autograder.facts.notes import Code, Note
from autograder.facts.rosters import Listing, by_rank
from autograder.facts.worksheets import Seat
from autograder.intake import limits
from autograder.intake.answers import attempts_of
from autograder.intake.interactions import Response, read_report
from autograder.intake.limits import RefusedError
from autograder.intake.notebooks import UnreadableError, read_notebook
from autograder.intake.owners import Parcel
from autograder.intake.routing import wrong_task
from autograder.intake.tree import File

SOURCE = "Atividade do Moodle"


def read_responses(path: Path) -> list[Response] | None:
    """Give None for anything but a report."""
    if not path.is_file() or path.suffix.lower() in (".zip", ".ipynb"):
        return None
    if path.stat().st_size > limits.FILE_BYTES:
        return None
    return read_report(path.name, path.read_bytes())


def downloaded_at(path: Path) -> float:
    """A copy of a file is newer than its download. A text report's name has the minute, in UTC."""
    times = [path.stat().st_mtime]
    for stamp in re.findall(r"-(\d{8}_\d{4})-\w+_separated", path.name):
        with suppress(ValueError):
            minute = datetime.strptime(stamp, "%Y%m%d_%H%M").replace(tzinfo=UTC)
            times.append(minute.timestamp() + 60)
    return min(times)


def attempts_in(
    responses: Sequence[Response],
    known: Sequence[Assignment],
    wanted: Sequence[Assignment],
    path: Path,
) -> tuple[Attempt, ...]:
    """Work that is too damaged to say its assignment goes with the class's usual one."""
    work = [(r, _file(r, any(a.given for a in wanted))) for r in responses if r.hand_in or r.damage]
    said = Counter(file.notebook.assignment for _, file in work if file.notebook)
    usual = max(wanted, key=lambda assignment: said[assignment.name])
    if not work:
        raise AuroraError(f"Ninguém respondeu nada ainda, pelo que diz {path.name}.")
    if said and not said[usual.name]:
        raise wrong_task(path.name, f"a atividade {said.most_common(1)[0][0]}", usual.name)
    by_name = {assignment.name: assignment for assignment in known}
    attempts, where, downloaded = [], str(path.resolve()), downloaded_at(path)
    for response, file in work:
        assignment = by_name.get(file.notebook.assignment, usual) if file.notebook else usual
        if assignment in wanted:
            attempts.append(_attempt(response, file, assignment, where, downloaded))
    return tuple(attempts)


def listings_in(responses: Sequence[Response]) -> tuple[Listing, ...]:
    """Where Moodle shows matrículas, they tell whose each e-mail address is."""
    numbered = (r for r in responses if r.number and (r.hand_in or r.damage))
    return once(Listing(tidy(r.name), once([tidy(r.number), tidy(r.email)])) for r in numbered)


def seats_in(responses: Sequence[Response]) -> tuple[Seat, ...]:
    """The report also lists those who never opened the package."""
    return once(
        Seat(email, tidy(r.name), by_rank(filter(None, [tidy(r.number), email])))
        for r in responses
        for email in [tidy(r.email).lower()]
    )


def _file(response: Response, whole: bool) -> File:
    try:
        return File(SOURCE, read_notebook(response.hand_in, whole) if response.hand_in else None)
    except (UnreadableError, RefusedError) as error:
        return File(SOURCE, fault=str(error), refused=True)


def _attempt(
    response: Response, file: File, assignment: Assignment, path: str, downloaded: float
) -> Attempt:
    email = tidy(response.email).lower()
    sender = Sender(Origin.SCORM, email, tidy(response.name), lms="SCORM", lasting=bool(email))
    attempt, *_ = attempts_of(Parcel(sender, [file]), [file], assignment)
    seen = (response.accessed.timestamp() if response.accessed else downloaded, downloaded)
    times = file.notebook.changed if file.notebook else {}
    attempt = replace(
        attempt,
        path=path,
        first=seen,
        last=seen,
        login=True,
        changed={name: times[name] for name in attempt.answers if times.get(name)},
    )
    if not response.damage:
        return attempt
    content = digest(attempt.content, Code.CUT_IN_REPORT)
    notes = (Note(Code.CUT_IN_REPORT, detail=response.damage), *attempt.notes)
    return replace(attempt, id=content, content=content, notes=notes)
