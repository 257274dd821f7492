"""Deciding by criterion: the acts that a yes, a no or a settlement is made of."""

from dataclasses import dataclass

from autograder.desk.deciding import StaleError
from autograder.desk.docket import Case, Criterion
from autograder.facts.decisions import Act, Source, Verdict
from autograder.marking.entries import wording_of
from autograder.marking.term import Term


@dataclass(frozen=True)
class Answer:
    """A key press. `seen` is the verdict that the page was showing, and None takes one back."""

    met: bool | None
    seen: bool | None = None
    sampled: bool = False


def give(term: Term, criterion: Criterion, case: Case, answer: Answer) -> list[Act]:
    """Decide on one text, unless another page has decided otherwise meanwhile."""
    now = criterion.verdicts(term).get(case.subject)
    wording = wording_of(criterion.exercise, criterion.id)
    theirs = now.met if now and now.source is not Source.SETTLED else None
    if theirs not in (None, answer.met, answer.seen):
        raise StaleError("Esta resposta já foi decidida de outro modo, em outra aba.")
    if (now is None and answer.met is None) or (
        now and theirs == answer.met and now.wording == wording
    ):
        return []
    checked = now.source is Source.SAMPLE if now else answer.sampled and not case.mark.review
    source = Source.SAMPLE if checked else Source.TEACHER
    automatic = now.automatic if now and checked else case.mark.met
    return [
        Verdict(criterion.task.assignment, case.subject, answer.met, source, automatic, wording)
    ]


def settle(term: Term, criterion: Criterion) -> list[Act]:
    """Fill in what waits on a criterion, if the learner calls that safe."""
    predicted, _ = criterion.settlement(term)
    wording = wording_of(criterion.exercise, criterion.id)
    return [
        Verdict(
            criterion.task.assignment,
            case.subject,
            predicted[case.subject],
            Source.SETTLED,
            case.mark.met,
            wording,
        )
        for case in criterion.cases
        if case.subject in predicted
    ]


def unsettle(term: Term, criterion: Criterion) -> list[Act]:
    verdicts = criterion.verdicts(term)
    subjects = (case.subject for case in criterion.decided(term))
    settled = (subject for subject in subjects if verdicts[subject].source is Source.SETTLED)
    return [Verdict(criterion.task.assignment, subject, None) for subject in settled]
