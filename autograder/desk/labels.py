"""The teacher's verdicts as labelled answers, for `aurora train --from-reviews`."""

from collections.abc import Iterable, Sequence

from autograder.course import Course
from autograder.facts.decisions import Act, Source, Verdict, text_digest
from autograder.marking.term import Term
from autograder.people.person import Person
from autograder.scoring.kinds.text import written
from autograder.training.reviews import keep_reviews


def label(course: Course, term: Term, acts: Iterable[Act]) -> None:
    """Bring the labelled answers in line with what now stands on these acts' texts."""
    for act in (
        act for act in acts if isinstance(act, Verdict) and act.source is not Source.SETTLED
    ):
        subject = act.subject
        now = term.ledger.verdicts[act.assignment].get(subject)
        met = now.met if now and now.source is not Source.SETTLED else None
        writers = term.survey.writers.get((subject.exercise, subject.text), [])
        exercise = course.catalog.exercise(subject.exercise)
        answers = (a.answers.get(exercise.id) for p in writers[:1] for a in term.survey.attempts(p))
        texts = (written(exercise, answer) for answer in answers)
        for text in {text for text in texts if text_digest(text) == subject.text}:
            keep_reviews(
                course, exercise.id, [(text, subject.criterion, met)], _names(term, writers)
            )


def _names(term: Term, people: Sequence[Person]) -> list[str]:
    senders = [attempt.sender for person in people for attempt in term.survey.attempts(person)]
    spellings = [name for s in senders for name in (s.name, s.typed_name, s.typed_id)]
    return [*(name for p in people for name in (p.name, p.id, *p.ids)), *spellings]
