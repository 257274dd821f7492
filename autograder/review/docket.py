"""A class's written answers, arranged as the teacher is asked about them: by criterion."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import TYPE_CHECKING

from aurora.catalog import Exercise
from autograder.course import Course
from autograder.grading.gradebook import ClassResults, Entry, Standing
from autograder.grading.gradebook.verdicts import Source, Subject, Verdicts, digest
from autograder.scoring import Mark
from autograder.scoring.kinds.text import written
from autograder.scoring.text import untaught
from autograder.scoring.text.rubric import EVIDENCE

if TYPE_CHECKING:
    from autograder.training.learner import Learner, Outlook

SAMPLE = 20  # sure verdicts drawn at a time

Answer = tuple[Standing, Entry]


@dataclass(frozen=True)
class Case:
    """One text before one criterion, with the grader's mark and all who handed that text in."""

    subject: Subject
    text: str
    mark: Mark
    answers: Sequence[Answer]

    @property
    def unmarked(self) -> bool:
        """Whether a verdict would count: a mark that the teacher typed outweighs it."""
        return any(entry.manual is None for _, entry in self.answers)

    @property
    def doubtful(self) -> bool:
        return self.mark.review and self.unmarked

    @property
    def pieces(self) -> tuple[str, str, str]:
        """The text before, in and after the deciding sentence. Older marks only quote it."""
        if self.mark.span:
            start, stop = self.mark.span
            return self.text[:start], self.text[start:stop], self.text[stop:]
        return self.text.partition(self.mark.given) if self.mark.given else (self.text, "", "")


@dataclass(frozen=True)
class Criterion:
    """`learns` is true where no trained model stands behind it: a teacher's own question."""

    exercise: Exercise
    id: str
    reference: str
    learns: bool
    cases: Sequence[Case]

    @property
    def key(self) -> str:
        return f"{self.exercise.id}/{self.id}"

    @property
    def label(self) -> str:
        return self.cases[0].mark.label

    def waiting(self, verdicts: Verdicts) -> list[Case]:
        return [c for c in self.cases if c.doubtful and c.subject not in verdicts.given]

    def decided(self, verdicts: Verdicts) -> list[Case]:
        cases = {case.subject: case for case in self.cases}
        return [cases[subject] for subject in verdicts.given if subject in cases]

    def queue(self, verdicts: Verdicts) -> list[Case]:
        """Order what waits: by what the learner gains from it, or else like after like."""
        if len(waiting := self.waiting(verdicts)) < 3:
            return waiting
        if self.learns:
            left = {case.subject for case in waiting}
            ordered = (self.cases[n] for n in self.outlook(verdicts).queue)
            return [case for case in ordered if case.subject in left]
        waiting.sort(key=lambda case: not case.mark.met)
        sentences = _learner(tuple(case.pieces[1] or case.text for case in waiting))
        return [waiting[n] for n in sentences.alike(range(len(waiting)))]

    def outlook(self, verdicts: Verdicts) -> "Outlook":
        """Learn from the teacher's own verdicts, never from earlier predictions."""
        found = ((n, verdicts.given.get(case.subject)) for n, case in enumerate(self.cases))
        own = {n: v.met for n, v in found if v and v.source is not Source.SETTLED}
        return _learner(tuple(case.text for case in self.cases), self.reference).outlook(own)

    def settlement(self, verdicts: Verdicts) -> tuple[dict[Subject, bool], float]:
        """Predict what waits, with the share expected to be right; or nothing, if that's unsafe."""
        if not self.learns or not (outlook := self.outlook(verdicts)).safe:
            return {}, 0.0
        left = {case.subject for case in self.waiting(verdicts)}
        predicted = ((self.cases[n].subject, met) for n, met in outlook.predicted.items())
        return {about: met for about, met in predicted if about in left}, outlook.agreement or 0.0


@dataclass(frozen=True)
class Docket:
    criteria: Mapping[str, Criterion]

    @cached_property
    def cases(self) -> dict[Subject, Case]:
        return {case.subject: case for c in self.criteria.values() for case in c.cases}

    def sample(self, verdicts: Verdicts, size: int = SAMPLE) -> list[Case]:
        """List the sure verdicts already checked, and fill up to `size` with a draw of others.

        A hash makes the draw, so that opening the page again doesn't draw anew.
        """
        checked = [self.cases[subject] for subject in verdicts.sample if subject in self.cases]
        sure = [
            case
            for criterion in self.criteria.values()
            for case in criterion.cases
            if case.unmarked and not case.mark.review and case.subject not in verdicts.given
            if case.subject.text != digest(criterion.reference)
        ]
        sure.sort(key=lambda case: digest("/".join(case.subject)))
        return checked + sure[: max(0, size - len(checked))]


def docket(results: ClassResults, course: Course) -> Docket:
    found: dict[tuple[str, str], dict[str, list[tuple[Mark, Answer]]]] = defaultdict(dict)
    for standing in results.graded:
        for entry in standing.entries:
            for subject, mark in subjects(entry):
                texts = found[subject.exercise, subject.criterion]
                texts.setdefault(subject.text, []).append((mark, (standing, entry)))
    questions = {q.exercise: q for q in results.assignment.questions}
    order = list(questions)
    criteria = {}
    for name, id in sorted(found, key=lambda place: order.index(place[0])):
        exercise = course.catalog.exercise(name)
        reference = written(exercise, questions[name].reference)
        learns = id in untaught(name, reference, course.catalog, course.model)
        cases = [_case(Subject(name, id, text), same) for text, same in found[name, id].items()]
        cases.sort(key=lambda case: case.subject.text)  # so that the order tells no one's name
        criterion = Criterion(exercise, id, reference, learns, cases)
        criteria[criterion.key] = criterion
    return Docket(criteria)


def subjects(entry: Entry) -> Iterator[tuple[Subject, Mark]]:
    """Yield the grader's marks on an answer's text, each with what a verdict on it would name."""
    marks = [mark for mark in entry.machine.marks if _on_text(entry, mark)]
    if marks and (text := written(entry.exercise, entry.answer)).strip():
        name = digest(text)
        yield from ((Subject(entry.exercise.id, mark.id, name), mark) for mark in marks)


def needs_a_mark(entry: Entry) -> bool:
    """Tell whether a pending answer has to be marked whole, as no yes or no would settle it."""
    asked = any(mark.review and _on_text(entry, mark) for mark in entry.result.marks)
    return entry.pending and (entry.manual is not None or not asked)


def _on_text(entry: Entry, mark: Mark) -> bool:
    if mark.confidence is not None:
        return True
    # Marks stored by the first release have no confidence. "falha" stands for a scorer's crash.
    long_answer = entry.exercise.kind == "text" and not entry.exercise.scorer
    return mark.id != "falha" if long_answer else mark.id == EVIDENCE


def _case(subject: Subject, same: Sequence[tuple[Mark, Answer]]) -> Case:
    mark, (_, entry) = max(same, key=lambda found: found[0].review)
    text = written(entry.exercise, entry.answer)
    return Case(subject, text, mark, [answer for _, answer in same])


@lru_cache(maxsize=4)
def _learner(texts: tuple[str, ...], reference: str = "") -> "Learner":
    from autograder.training.learner import Learner  # scikit-learn takes a second to import

    return Learner(texts, reference)
