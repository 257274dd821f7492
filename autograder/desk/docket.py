"""A class's written answers, arranged as the teacher is asked about them: by criterion."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import astuple, dataclass
from functools import cached_property, lru_cache
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING

from aurora.catalog import Exercise
from aurora.notebook.cells import Value
from autograder.course import Course
from autograder.facts.decisions import Source, Subject, text_digest
from autograder.marking.entries import Verdicts, wording_of
from autograder.marking.roll import Roll
from autograder.marking.standing import Entry, Hold, Kind, Standing
from autograder.marking.term import Term
from autograder.people.person import Person
from autograder.rules.tasks import Task
from autograder.scoring import Mark, Result
from autograder.scoring.kinds.text import written
from autograder.scoring.text import untaught

if TYPE_CHECKING:
    from autograder.training.learner import Learner, Outlook

SAMPLE = 20  # sure verdicts drawn at a time


@dataclass(frozen=True)
class Case:
    """One text before one criterion, with the grader's mark and all who handed that text in."""

    subject: Subject
    text: str
    mark: Mark
    authors: Sequence[Person]

    @property
    def pieces(self) -> tuple[str, str, str]:
        """The text before, in and after the deciding sentence. A register's mark quotes it."""
        if self.mark.span:
            start, stop = self.mark.span
            return self.text[:start], self.text[start:stop], self.text[stop:]
        return self.text.partition(self.mark.given) if self.mark.given else (self.text, "", "")


@dataclass(frozen=True)
class Criterion:
    """`learns` is true where no trained model stands behind it: a teacher's own question."""

    task: Task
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

    def waiting(self, term: Term) -> list[Case]:
        """List the texts on which a verdict would lift a hold."""
        verdicts, wording = self.verdicts(term), wording_of(self.exercise, self.id)

        def waits(case: Case) -> bool:
            verdict = verdicts.get(case.subject)
            if (verdict.wording in ("", wording)) if verdict else not case.mark.review:
                return False
            return any(self.exercise.id in s.pending for s, _ in self.answers(term, case))

        return [case for case in self.cases if waits(case)]

    def verdicts(self, term: Term) -> Verdicts:
        return term.ledger.verdicts[self.task.assignment]

    def answers(self, term: Term, case: Case) -> list[tuple[Standing, Entry]]:
        """Give each author's standing and entry as they now are."""
        standings = (term.standing(self.task, person) for person in case.authors)
        return [(s, entry) for s in standings if (entry := s.exercise(self.exercise.id))]

    def decided(self, term: Term) -> list[Case]:
        cases = {case.subject: case for case in self.cases}
        return [cases[subject] for subject in self.verdicts(term) if subject in cases]

    def queue(self, term: Term) -> list[Case]:
        """Order what waits: by what the learner gains from it, or else like after like."""
        if len(waiting := self.waiting(term)) < 3:
            return waiting
        if self.learns:
            rank = {self.cases[n].subject: at for at, n in enumerate(self.outlook(term).queue)}
            return sorted(waiting, key=lambda case: rank.get(case.subject, -1))
        waiting.sort(key=lambda case: not case.mark.met)
        sentences = _learner(tuple(case.pieces[1] or case.text for case in waiting))
        return [waiting[n] for n in sentences.alike(range(len(waiting)))]

    def outlook(self, term: Term) -> "Outlook":
        """Learn from the teacher's own verdicts, never from earlier predictions."""
        verdicts = self.verdicts(term)
        found = ((n, verdicts.get(case.subject)) for n, case in enumerate(self.cases))
        own = {n: bool(v.met) for n, v in found if v and v.source is not Source.SETTLED}
        return _learner(tuple(case.text for case in self.cases), self.reference).outlook(own)

    def settlement(self, term: Term) -> tuple[dict[Subject, bool], float]:
        """Predict what waits, with the share expected to be right; or nothing, if that's unsafe."""
        if not self.learns or not (outlook := self.outlook(term)).safe:
            return {}, 0.0
        left = {case.subject for case in self.waiting(term)} - self.verdicts(term).keys()
        predicted = ((self.cases[n].subject, met) for n, met in outlook.predicted.items())
        return {about: met for about, met in predicted if about in left}, outlook.agreement or 0.0


@dataclass(frozen=True)
class Docket:
    """It follows from the answers alone, so it lasts through verdicts, marks and comments."""

    criteria: Mapping[str, Criterion]

    @cached_property
    def cases(self) -> dict[Subject, tuple[Criterion, Case]]:
        return {case.subject: (c, case) for c in self.criteria.values() for case in c.cases}

    def sample(self, term: Term, size: int = SAMPLE) -> list[Case]:
        """List the sure verdicts already checked, and fill up to `size` with a draw of others.

        A hash makes the draw, so that opening the page again doesn't draw anew.
        """
        checked, sure = [], []
        for criterion, case in self.cases.values():
            if verdict := criterion.verdicts(term).get(case.subject):
                checked += [case] * (verdict.source is Source.SAMPLE)
            elif not case.mark.review and case.subject.text != text_digest(criterion.reference):
                sure.append((criterion, case))
        sure.sort(key=lambda pair: text_digest("/".join(astuple(pair[1].subject))))
        # A mark that the teacher typed outweighs any verdict.
        unmarked = (
            case for c, case in sure if any(e.manual is None for _, e in c.answers(term, case))
        )
        return [*checked, *islice(unmarked, max(0, size - len(checked)))]


def docket(term: Term, task: Task, course: Course) -> Docket:
    return _docket(term.roll(task), course.model)


@lru_cache(maxsize=16)
def _docket(roll: Roll, model: Path | None) -> Docket:
    task, criteria = roll.task, {}
    for question in (question for question in task.questions if not question.kind):
        name = question.exercise
        exercise = roll.setting.exercises[task.name][name]
        found: dict[str, dict[Subject, list[tuple[Mark, str, Person]]]] = defaultdict(dict)
        for work in (work for work in roll.works.values() if name in work.choice.used):
            answer, result = work.choice.used[name].answers[name], work.examined[name].result
            for subject, mark in _subjects(exercise, answer, result):
                same = found[mark.id].setdefault(subject, [])
                same.append((mark, written(exercise, answer), work.person))
        for id, texts in found.items():
            reference = written(exercise, question.reference)
            learns = id in untaught(name, reference, exercise.catalog, model)
            # In the order of their digests, which tells no one's name.
            cases = [_case(subject, same) for subject, same in sorted(texts.items())]
            criterion = Criterion(task, exercise, id, reference, learns, cases)
            criteria[criterion.key] = criterion
    return Docket(criteria)


def subjects(entry: Entry) -> Iterator[tuple[Subject, Mark]]:
    """Yield the grader's marks on an answer's text, each with what a verdict on it would name."""
    return _subjects(entry.exercise, entry.answer, entry.machine)


def is_by_criterion(standing: Standing, hold: Hold) -> bool:
    """Tell whether yeses and noes can lift a hold. Others need a mark, or to be accepted."""
    entry = standing.exercise(hold.exercise)
    doubtful = [mark for mark in entry.result.marks if mark.review] if entry else []
    return (
        hold.kind is Kind.REVIEW
        and bool(doubtful)
        and all(m.confidence is not None for m in doubtful)
    )


def _subjects(exercise: Exercise, answer: Value, result: Result) -> Iterator[tuple[Subject, Mark]]:
    marks = [mark for mark in result.marks if mark.confidence is not None]
    if marks and (text := written(exercise, answer)).strip():
        name = text_digest(text)
        yield from ((Subject(exercise.id, mark.id, name), mark) for mark in marks)


def _case(subject: Subject, same: Sequence[tuple[Mark, str, Person]]) -> Case:
    mark, text, _ = max(same, key=lambda found: found[0].review)
    return Case(subject, text, mark, [person for _, _, person in same])


@lru_cache(maxsize=4)
def _learner(texts: tuple[str, ...], reference: str = "") -> "Learner":
    from autograder.training.learner import Learner  # scikit-learn takes a second to import

    return Learner(texts, reference)
