"""What the teacher needs on screen to decide a hold."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from aurora.kinds import describe
from aurora.notebook.cells import as_text
from autograder.facts.attempts import Attempt, once
from autograder.marking.copies import Copies, Version
from autograder.marking.standing import Entry, Hold, Kind, Standing
from autograder.marking.term import Term
from autograder.people.person import Person
from autograder.reports.cards import Card, card
from autograder.reports.history import Told, history, route

Held = tuple[Standing, Hold]
Lines = Sequence[tuple[str, str]]

MOST_COMPARED = 4
MOST_COLUMNS = 8


@dataclass(frozen=True)
class Comparison:
    """The answer that counts, beside the one that another attempt gave."""

    entry: Entry
    counted: Lines
    other: Lines
    other_points: float
    sources: tuple[str, str]


@dataclass(frozen=True)
class Case:
    """One thing to decide. A group of copies has a hold for each author, and any other has one.

    `twins` are other rows that may be this same person, and `groups` those they may be in.
    """

    held: Sequence[Held]
    copies: Copies | None
    columns: Sequence[tuple[Person, Version, Standing | None]]
    reference: str
    entry: Entry | None
    card: Card | None
    comparisons: Sequence[Comparison]
    attempts: Sequence[tuple[Attempt, Told, str]]
    twins: Sequence[Person]
    groups: Sequence[Person]


def gathered(term: Term, listed: Sequence[Held]) -> list[list[Held]]:
    """Put the holds on one group of copies together, and those on one exercise in a row."""
    found: dict[int, list[Held]] = {}
    for pair in sorted(listed, key=lambda p: (term.tasks.index(p[0].task), p[1].exercise)):
        found.setdefault(id(_copies(term, *pair) or pair), []).append(pair)
    return list(found.values())


def case(term: Term, together: Sequence[Held]) -> Case:
    standing, hold = together[0]
    entry, copies = standing.exercise(hold.exercise), _copies(term, standing, hold)
    person, told = standing.person, zip(standing.attempts, history(standing), strict=True)
    roll = term.roll(standing.task)
    works = roll.works.values() if hold.kind is Kind.GROUP else ()
    twins = once([*map(term.survey.people.get, person.rivals), *roll.claimed.get(person.id, ())])
    return Case(
        together,
        copies,
        _columns(copies, together) if copies else (),
        as_text(entry.question.reference) if entry and entry.exercise.kind == "text" else "",
        entry,
        card(entry, standing, teacher=True) if entry and not copies else None,
        [*_comparisons(term, standing, hold)][:MOST_COMPARED],
        [] if entry else [(attempt, words, route(attempt)) for attempt, words in told],
        twins if hold.kind is Kind.OWNER else (),
        [work.person for work in works if work.person.group and not work.members_known],
    )


def differences(text: str, other: str) -> list[tuple[str, bool]]:
    """Cut a text into stretches, telling which of them the other has too."""
    return Version(text, (), False, other).pieces()


def _columns(
    copies: Copies, together: Sequence[Held]
) -> list[tuple[Person, Version, Standing | None]]:
    """Give each author a column, those who still wait first and with their standing."""
    waiting = {(standing.via or standing.person).id: standing for standing, _ in together}
    columns = [(p, one, waiting.get(p.id)) for one in copies.versions for p in one.authors]
    return sorted(columns, key=lambda column: not column[2])[:MOST_COLUMNS]


def _copies(term: Term, standing: Standing, hold: Hold) -> Copies | None:
    copied = term.roll(standing.task).copied if hold.kind is Kind.COPY else {}
    return copied.get(((standing.via or standing.person).id, hold.exercise))


def _comparisons(term: Term, standing: Standing, hold: Hold) -> Iterator[Comparison]:
    """Compare with the rival attempt, or for a changed answer with the one that it replaced."""
    others = [hold.rival] if hold.rival else standing.attempts if hold.kind is Kind.CHANGED else ()
    sources = {attempt.id: attempt.source for attempt in standing.attempts}
    for entry in standing.entries:
        name = entry.question.exercise
        differing = [a for a in others if a.answers.get(name) not in (None, entry.answer)]
        for other in differing[-1:] if hold.exercise in ("", name) else ():
            result = term.roll(standing.task).examine(entry.question, other).result
            yield Comparison(
                entry,
                describe(entry.exercise, entry.answer),
                describe(entry.exercise, other.answers[name]),
                result.points(entry.question.points),
                (sources.get(entry.attempt, ""), other.source),
            )
