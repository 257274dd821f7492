"""Reading and writing the gradebook for the teacher's pages."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from sqlalchemy import Connection

from aurora.errors import AuroraError
from autograder.course import Course
from autograder.grading import gradebook, wordings
from autograder.grading.gradebook import ClassResults, Gradebook, Settings, Standing, verdicts
from autograder.grading.gradebook.verdicts import Source, Subject, Verdict, Verdicts
from autograder.nbgrader_adapter import formgrader
from autograder.nbgrader_adapter import tables as t
from autograder.review import marks
from autograder.review.docket import Docket, docket
from autograder.training.reviews import keep_reviews

PATIENCE = 2  # seconds to wait for a regrade; the page tries again by itself
FEW = 10  # students who are quicker to read one by one than with their class

Changes = Mapping[Subject, Verdict | None]


@dataclass(frozen=True)
class Decision:
    """A key press. `met` is None for undo, and `seen` is the verdict that the page was showing."""

    subject: Subject
    met: bool | None
    seen: bool | None
    sampled: bool = False


class Desk:
    """One course under review. Its dockets are kept until someone else writes to the gradebook."""

    def __init__(self, settings: Settings, names: Sequence[str]) -> None:
        self.settings, self.names = settings, names
        self.warning = ""
        self._dockets: dict[str, Docket] = {}
        self._stamp: object = None

    @property
    def course_name(self) -> str:
        return self.settings.course.catalog.about.name

    def reread_course(self) -> None:
        """Take in what the teacher has edited since the review began."""
        self.settings = Settings.load(Course(self.settings.course.root))

    def graded(self) -> list[str]:
        """List every graded assignment. `names` are those whose queue was asked for."""
        return gradebook.graded_names(self.settings)

    @contextmanager
    def transaction(self) -> Iterator[Connection]:
        with gradebook.connect(self.settings) as book, book.engine.begin() as connection:
            yield connection

    def remarks(self, name: str) -> dict[str, list[str]]:
        with self.transaction() as connection:
            return marks.remarks(connection, name)

    def locate(self, *, page: str = "", grade: str = "") -> formgrader.Place | None:
        with self.transaction() as connection:
            return formgrader.locate(connection, page=page, grade=grade)

    def results(self, name: str, only: str | None = None) -> ClassResults:
        with gradebook.connect(self.settings) as book:
            return gradebook.class_results(book, name, only)

    def verdicts(self, name: str) -> Verdicts:
        with self.transaction() as connection:
            return verdicts.read(connection, name)

    def docket(self, name: str, results: ClassResults | None = None) -> Docket:
        if (stamp := self._current_stamp()) != self._stamp:
            self._dockets, self._stamp = {}, stamp
        if name not in self._dockets:
            self._dockets[name] = docket(results or self.results(name), self.settings.course)
        return self._dockets[name]

    def decide(self, name: str, decisions: Sequence[Decision]) -> list[Subject]:
        """Keep the decisions. Return those refused: made on a stale page, or on a text now gone."""
        refused = []
        with self._writing(name) as (book, found, before):
            changes: dict[Subject, Verdict | None] = {}
            for decision in decisions:
                subject, met = decision.subject, decision.met
                now = changes.get(subject, before.given.get(subject))
                theirs = now.met if now and now.source is not Source.SETTLED else None
                case = found.cases.get(subject)
                if not case or theirs not in (None, met, decision.seen):
                    refused.append(subject)
                elif met is None:
                    changes[subject] = None
                elif now and now.source is Source.SAMPLE:
                    changes[subject] = Verdict(met, Source.SAMPLE, now.automatic)
                else:
                    drawn = decision.sampled and not now and not case.mark.review
                    source = Source.SAMPLE if drawn else Source.TEACHER
                    changes[subject] = Verdict(met, source, case.mark.met)
            _save(book, name, found, before, changes)
        self._label(found, changes)
        return refused

    def settle(self, name: str, criterion: str) -> int:
        """Fill in what waits on a criterion, if that is safe. Return how many texts that was."""
        with self._writing(name) as (book, found, before):
            predicted, _ = found.criteria[criterion].settlement(before)
            changes = {
                subject: Verdict(met, Source.SETTLED, found.cases[subject].mark.met)
                for subject, met in predicted.items()
            }
            _save(book, name, found, before, changes)
        return len(changes)

    def unsettle(self, name: str, criterion: str) -> int:
        with self._writing(name) as (book, found, before):
            subjects = (case.subject for case in found.criteria[criterion].decided(before))
            changes = {s: None for s in subjects if before.given[s].source is Source.SETTLED}
            _save(book, name, found, before, changes)
        return len(changes)

    @contextmanager
    def _writing(self, name: str) -> Iterator[tuple[Gradebook, Docket, Verdicts]]:
        with gradebook.open_gradebook(self.settings, PATIENCE, backup=False) as book:
            yield book, self.docket(name), self.verdicts(name)
            self._stamp = self._current_stamp()  # a verdict changes no docket

    def _current_stamp(self) -> object:
        url = self.settings.database
        if url.get_backend_name() != "sqlite":
            return object()
        status = Path(url.database or "").stat()
        return status.st_mtime_ns, status.st_size

    def _label(self, found: Docket, changes: Changes) -> None:
        """Keep the verdicts as labelled answers. If that fails, the marks still stand."""
        self.warning = ""
        try:
            for subject, verdict in changes.items():
                case = found.cases[subject]
                names = [name for standing, _ in case.answers for name in _names(standing)]
                label = case.text, subject.criterion, verdict.met if verdict else None
                keep_reviews(self.settings.course, subject.exercise, [label], names)
        except (AuroraError, OSError) as error:
            self.warning = f"A nota foi salva, mas o exemplo para o treino não: {error}"


def _names(standing: Standing) -> list[str]:
    senders = [attempt.sender for attempt in standing.attempts]
    spellings = [name for s in senders for name in (s.name, s.typed_name, s.typed_id)]
    return [standing.student.name, standing.student.id, *standing.ids, *spellings]


def _save(book: Gradebook, name: str, found: Docket, before: Verdicts, changes: Changes) -> None:
    """Write the verdicts, and the scores that follow from them, in one transaction."""
    merged = {**before.given, **changes}
    after = Verdicts({subject: verdict for subject, verdict in merged.items() if verdict})
    touched = defaultdict(set)
    for subject in changes:
        for standing, _ in found.cases[subject].answers:
            touched[standing.key].add(subject.exercise)
    readings: list[str | None] = [*touched] if len(touched) <= FEW else [None]
    grades = {}
    for standing in (
        s for key in readings for s in gradebook.class_results(book, name, key).graded
    ):
        for entry in standing.entries:
            if entry.question.exercise in touched.get(standing.key, ()):
                result = after.applied(entry.exercise, entry.answer, entry.machine)
                otherwise = entry.pending and (entry.manual is not None or not entry.result.review)
                grades[entry.grade_id] = {
                    "auto_score": result.points(entry.question.points),
                    "needs_manual_grade": otherwise or (result.review and entry.manual is None),
                }
    with book.engine.begin() as connection:
        verdicts.write(connection, name, changes)
        wordings.keep(connection, book.settings.course.catalog, name, changes)
        t.update(connection, t.grade, grades)
