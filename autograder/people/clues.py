"""What is known about a sender or a row of the roster, and what rules out that two are one."""

from dataclasses import dataclass, field
from functools import cached_property, lru_cache

from aurora.folding import fold
from autograder.facts.attempts import Attempt, Origin, Sender
from autograder.facts.names import (
    agrees,
    alike,
    alike_squashed,
    class_key,
    id_key,
    id_keys,
    looks_like_a_name,
    spelled,
    words,
)
from autograder.facts.rosters import Listing

LISTED = "lista"  # how the handle of a roster's row begins


@dataclass(eq=False)
class Clues:
    """What is taken to be one person's, so far. `handles` name its parts in `Corrections`."""

    handles: list[str]
    attempts: list[Attempt] = field(default_factory=list)
    rows: list[Listing] = field(default_factory=list)
    label: str = ""  # the teacher's, once they have joined, split or renamed this person
    given_id: str = ""  # likewise
    by_name: bool = False  # some part was linked by its name alone

    def absorb(self, other: "Clues") -> None:
        for worked_out in ("senders", "signed", "typed_ids", "names"):
            vars(self).pop(worked_out, None)
        self.handles += other.handles
        self.attempts += other.attempts
        self.rows += other.rows
        self.label, self.given_id = self.label or other.label, self.given_id or other.given_id
        self.by_name |= other.by_name

    @cached_property
    def senders(self) -> list[Sender]:
        return list(dict.fromkeys(attempt.sender for attempt in self.attempts))

    @cached_property
    def signed(self) -> list[Sender]:
        """List the senders whose typed name and matrícula can be taken for their own."""
        own = [sender for sender in self.senders if is_own(sender)]
        named = [sender for sender in own if sender.typed_name]
        if self.label or len(named) < 2:
            return own
        # A folder or an anonymous account that held several people's work: which is its owner's?
        return [
            sender
            for sender in own
            if sender.name
            or not sender.account
            or all(
                alike(sender.typed_name, other.typed_name)
                for other in named
                if (other.lms, other.account) == (sender.lms, sender.account)
            )
            or {*words(sender.account)} & {sender.typed_id, *words(sender.typed_name)}
        ]

    @cached_property
    def typed_ids(self) -> set[str]:
        return {id_key(sender.typed_id) for sender in self.signed} - {""}

    @property
    def matriculas(self) -> set[str]:
        """Give the typed ids that aren't an LMS's logins."""
        return self.typed_ids - {id_key(a.sender.typed_id) for a in self.attempts if a.login}

    @property
    def listed_ids(self) -> set[str]:
        return id_keys([self.given_id, *(id for row in self.rows for id in row.ids)])

    @property
    def folders(self) -> set[str]:
        return {sender.account for sender in self.senders if sender.origin is Origin.FOLDER}

    @cached_property
    def names(self) -> list[str]:
        """List the spellings of the name, less Canvas's."""
        shown = [s.name for s in self.senders if has_name(s) and s.origin is not Origin.CANVAS]
        listed = [row.name for row in self.rows if row.name not in row.ids]
        return [*filter(None, (*listed, *shown, *(s.typed_name for s in self.signed)))]

    @property
    def squashed(self) -> list[str]:
        return [s.name for s in self.senders if s.name and s.origin is Origin.CANVAS]

    def goes_by(self, name: str) -> bool:
        return any(alike(name, own) for own in self.names) or any(
            alike_squashed(own, name) for own in self.squashed
        )


def has_name(sender: Sender) -> bool:
    """Tell whether an LMS says what a sender is called."""
    return bool(sender.lms and sender.name) and not sender.anonymous and not sender.group


@lru_cache(maxsize=2**14)
def is_own(sender: Sender) -> bool:
    """Tell whether what was typed can be the sender's own name and matrícula."""
    if sender.group or not has_name(sender):
        return not sender.group
    return bool(sender.typed_name) and agrees(sender, sender.typed_name)


@lru_cache(maxsize=2**14)
def handle(sender: Sender) -> str:
    """Name what is one person's for certain. A Moodle id may be another's next time."""
    parts = [sender.lms or sender.origin, sender.within, sender.account]
    if sender.lms and not sender.lasting and not sender.anonymous:
        parts.append("".join(spelled(sender.name)))
    if not sender.lasting and not (sender.name and sender.account and not sender.anonymous):
        typed = (id_key(sender.typed_id), "".join(spelled(sender.typed_name)))
        parts += typed if is_own(sender) else ("", "")
    return "|".join(parts)


def row_handle(row: Listing) -> str:
    return f"{LISTED}|{row.key}"


def are_apart(first: Clues, second: Clues) -> bool:
    """Tell whether anything but the teacher's word rules out that these are one person."""
    if (first.label and second.label) or (first.rows and second.rows):
        return True
    if first.folders and second.folders and not first.folders & second.folders:
        return True
    return _excludes(first, second) or _excludes(second, first)


def names_fit(first: Clues, second: Clues) -> bool:
    if not (first.names or first.squashed) or not (second.names or second.squashed):
        return True
    return any(map(first.goes_by, second.names)) or any(map(second.goes_by, first.names))


def overlap(first: Clues, second: Clues) -> bool:
    """Tell whether joining these would replace an answer, or cross two classes."""
    answered = [
        {(a.assignment, name) for a in clues.attempts if _is_theirs(a) for name in a.answers}
        for clues in (first, second)
    ]
    rooms = [{class_key(a.classroom) for a in c.attempts} - {""} for c in (first, second)]
    return bool(answered[0] & answered[1]) or (all(rooms) and not rooms[0] & rooms[1])


@lru_cache(maxsize=2**14)
def spellings(name: str) -> set[str]:
    """Spell a full name in its own order and with each family name first, as Canvas does."""
    return {
        "".join(parts[n:] + parts[:n])
        for parts in (list(spelled(name)), words(name))
        for n in range(len(parts))
    }


def _is_theirs(attempt: Attempt) -> bool:
    return not attempt.sender.typed_name or is_own(attempt.sender)


def _excludes(first: Clues, second: Clues) -> bool:
    twins = {(a.sender.lms, twin) for a in first.attempts for twin in a.twins}
    for sender in first.senders:
        if sender.group or (_is_anothers_folder(sender) and second.attempts and not first.rows):
            return True
        for other in (s for s in second.senders if sender.lms and s.lms == sender.lms):
            if (other.lms, other.account) in twins:
                return True
            # The package's account is an e-mail address, which may change under one login.
            moved = sender.origin is Origin.SCORM and "" != sender.typed_id == other.typed_id
            if sender.lasting and other.lasting and sender.account != other.account and not moved:
                return True
            if has_name(sender) and has_name(other) and spelled(sender.name) != spelled(other.name):
                return True
    return False


def _is_anothers_folder(sender: Sender) -> bool:
    """Tell `Bia Fictícia/` holding Ana's work from `msg-1/` holding it."""
    named = sender.origin is Origin.FOLDER and looks_like_a_name(sender.account)
    typed = set(words(sender.typed_name))
    return named and bool(typed) and not typed & set(fold(sender.account).split())
