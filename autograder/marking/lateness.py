"""What lateness costs: by the course's rule, or else by nbgrader's plugin."""

from collections import defaultdict
from collections.abc import Sequence

from aurora.folding import same
from autograder.facts.attempts import Attempt, Origin, digest
from autograder.facts.names import id_key, id_keys
from autograder.facts.worksheets import ZONES, Seat, Status
from autograder.marking.setting import Setting
from autograder.marking.standing import Entry, Lateness
from autograder.marking.work import Work
from autograder.people.person import Person
from autograder.rules.policy import DAY, Attempts, Late

Delay = tuple[float, float]  # the least and the most seconds by which an attempt can be late

_ON_TIME, _UNKNOWN = (0.0, 0.0), (0.0, 1e9)


def due_of(work: Work, extension: float) -> float:
    return max(extension, work.nbgrader_due or (work.task.due.timestamp() if work.task.due else 0))


def lateness_of(
    work: Work, entries: Sequence[Entry], extension: float, setting: Setting
) -> Lateness:
    """Only the answers that came late pay, and by the least that they can be late."""
    late, due = setting.policy.late, due_of(work, extension)
    used = work.choice.used
    delays = {name: _delay(attempt, name, work, extension) for name, attempt in used.items()}
    timed = (delays[name][0] for name, attempt in used.items() if extension or not attempt.late)
    seconds = max(timed, default=0.0)
    if late.excused and any(_is_excused(late, person) for person in (work.person, *work.members)):
        return Lateness(due, seconds)
    if not late.charges:
        asked = seconds and work.nbgrader_due
        return Lateness(due, seconds, _by_plugin(work, entries, seconds, setting) if asked else {})
    lost: dict[str, float] = defaultdict(float)
    for entry in entries:
        if entry.answer is not None and (share := late.share(delays[entry.question.exercise][0])):
            above = entry.score - _kept(entry, work, extension, setting)
            lost[entry.question.notebook] += max(min(entry.score * share, above), 0)
    unknown = (used[name] for name, (a, b) in delays.items() if late.share(a) != late.share(b))
    return Lateness(due, seconds, lost, (*{attempt.id: attempt for attempt in unknown}.values(),))


def _kept(entry: Entry, work: Work, extension: float, setting: Setting) -> float:
    """Where the best attempt counts, a late one costs nothing of what another had surely earned."""
    policy, question = setting.policy, entry.question
    others = work.choice.counting if policy.attempts is Attempts.BEST else ()
    earned = [
        result.points(question.points)
        * (1 - policy.late.share(_delay(other, question.exercise, work, extension)[1]))
        for other in others
        if (answer := other.answers.get(question.exercise)) not in (None, entry.answer)
        if not (result := setting.examine(question, answer, digest(answer)).result).review
    ]
    return max(earned, default=0)


def _delay(attempt: Attempt, exercise: str, work: Work, extension: float) -> Delay:
    origin, due = attempt.sender.origin, due_of(work, extension)
    if origin is Origin.CANVAS and not (attempt.late and extension):
        return (DAY, DAY) if attempt.late else _ON_TIME  # Canvas doesn't say how late
    told = [_by_moodle(seat, attempt, work, extension) for seat in work.seats.get(attempt.id, ())]
    if known := [delay for delay in told if delay is not None]:
        return min(known)  # one member's extension serves the whole group
    if not due:
        return _UNKNOWN if origin is Origin.MOODLE else _ON_TIME
    # A file was sent after it was made, and before it was downloaded or saved.
    earliest = attempt.received or attempt.created
    latest = attempt.received or max(attempt.created, attempt.first[0])
    if origin is Origin.SCORM:  # no device's clock is believed past the report's download
        earliest = min(attempt.changed.get(exercise, earliest), attempt.first[1])
        latest = min(latest, attempt.first[1])
    most = DAY if origin is Origin.CANVAS else _UNKNOWN[1]  # what it costs with no extension
    return min(max(earliest - due, 0), most), min(max(latest - due, 0), most)


def _by_moodle(seat: Seat, attempt: Attempt, work: Work, extension: float) -> Delay | None:
    """Take a worksheet's word, unless it is older than the attempt."""
    if seat.status in (Status.UNSAID, Status.NOTHING) or _is_outdated(seat, attempt, work):
        return None
    due = due_of(work, 0)
    later = (a.sender == attempt.sender and a.first > attempt.first for a in work.attempts)
    replaced = work.resent or any(later)
    if not seat.seconds_late or (replaced and max(attempt.created, attempt.first[0]) <= due):
        return _ON_TIME
    sent = due + seat.seconds_late if due else seat.modified
    if seat.modified and abs(seat.modified - sent) > ZONES:
        sent = seat.modified  # Moodle has another deadline
    if replaced and not 0 < sent <= attempt.first[0]:
        # The row speaks of what was sent after this one's download.
        own = (a.first for a in work.attempts if a.sender == attempt.sender)
        return _ON_TIME if seat.was_on_time and attempt.first == min(own) else None
    if extension and not sent:
        return None
    least = (
        min(max(sent - max(extension, due), 0), seat.seconds_late) if sent else seat.seconds_late
    )
    return least, least if extension else seat.seconds_late


def _is_outdated(seat: Seat, attempt: Attempt, work: Work) -> bool:
    """Clocks and zones may differ by a day, unless the row fits an earlier download's work."""
    if not 0 < seat.modified < attempt.created < attempt.first[0] + DAY:
        return False
    earlier = (a for a in work.attempts if a.sender == attempt.sender and a.first < attempt.first)
    of_earlier = not seat.seconds_late and any(seat.modified < a.last[0] for a in earlier)
    return of_earlier or seat.modified + DAY < attempt.created


def _by_plugin(
    work: Work, entries: Sequence[Entry], seconds: float, setting: Setting
) -> dict[str, float]:
    scores: dict[str, float] = defaultdict(float)
    for entry in entries:
        scores[entry.question.notebook] += entry.score
    return {
        notebook: min(max(penalty, 0), score)
        for notebook, score in scores.items()
        if (penalty := setting.plugin(work.person.key, score, seconds)) is not None
    }


def _is_excused(late: Late, person: Person) -> bool:
    ids = id_keys((person.id, *person.ids))
    return any(id_key(who) in ids or same(who, person.name) for who in map(str, late.excused))
