"""One exercise's points: the grader's marks, under the teacher's verdicts and typed mark."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import TypeVar

from aurora.catalog import Exercise
from aurora.notebook.cells import Value
from autograder.course import Question
from autograder.facts.decisions import Comment, Source, Subject, TypedMark, Verdict, text_digest
from autograder.marking.ledger import Said
from autograder.marking.standing import Entry
from autograder.marking.work import Work
from autograder.rules import ordinary
from autograder.scoring import Mark, Result
from autograder.scoring.kinds.text import criterion_hint, written
from autograder.scoring.text.graders import rubric_of

Verdicts = Mapping[Subject, Verdict]
A = TypeVar("A", TypedMark, Comment)


def entry_of(
    question: Question, exercise: Exercise, work: Work, said: Said, verdicts: Verdicts
) -> Entry:
    name = question.exercise
    attempt = work.choice.used.get(name)
    answer = ordinary.shown(question, attempt.answers[name]) if attempt else None
    digest, machine = work.digests[name], work.examined[name].result
    result = with_verdicts(exercise, answer, machine, verdicts)
    automatic = result.points(question.points)
    id = (attempt or work.attempts[0]).id
    entry = Entry(exercise, question, answer, digest, id, machine, result, automatic, automatic)
    if not said.acts:
        return entry
    mark, old_mark = _on(said.all(TypedMark), entry)
    comment, old_comment = _on(said.all(Comment), entry)
    manual, bonus = _rescaled(mark, question), mark.bonus if mark else None
    return replace(
        entry,
        score=(automatic if manual is None else manual) + (bonus or 0),
        manual=manual,
        bonus=bonus,
        comment=comment.text if comment else "",
        old_mark=_old_points(old_mark, question, automatic),
        old_comment=old_comment.text if old_comment else "",
    )


def verdicts_on(
    exercise: Exercise, answer: Value, result: Result, verdicts: Verdicts
) -> list[Verdict | None]:
    """List the teacher's verdict on each of the grader's marks, if the answer has any."""
    if not verdicts or exercise.kind not in ("text", "register"):
        return []
    text = text_digest(written(exercise, answer))
    found = [verdicts.get(Subject(exercise.id, mark.id, text)) for mark in result.marks]
    return found if any(found) else []


def with_verdicts(exercise: Exercise, answer: Value, result: Result, verdicts: Verdicts) -> Result:
    """Return the grader's result with the teacher's verdicts in place of its own."""
    if not (found := verdicts_on(exercise, answer, result, verdicts)):
        return result
    marks = tuple(
        _decided(exercise, mark, verdict) if verdict else mark
        for mark, verdict in zip(result.marks, found, strict=True)
    )
    # A text below the minimum length earns only what the teacher grants.
    earned = sum(m.weight for m in marks if m.met and (m.decided or result.fraction))
    return replace(result, marks=marks, fraction=earned / (sum(m.weight for m in marks) or 1))


def wording_of(exercise: Exercise, criterion: str) -> str:
    """Return what a criterion now asks."""
    rubric = rubric_of(exercise.id, exercise.catalog)
    found = (one for one in (rubric.criteria if rubric else ()) if one.id == criterion)
    return next((" ".join(one.question) for one in found), "")


def _on(acts: Sequence[A], entry: Entry) -> tuple[A | None, A | None]:
    """Return the last act on this very answer, or failing that the last on another."""
    own = [act for act in acts if act.exercise == entry.question.exercise]
    if current := [act for act in own if act.answer == entry.digest]:
        return current[-1], None
    return None, own[-1] if own else None


def _rescaled(mark: TypedMark | None, question: Question) -> float | None:
    """Where a question's points have changed, turn a mark of 9 in 12 into 15 in 20."""
    if mark is None or mark.points is None:
        return None
    return round(mark.points * question.points / mark.out_of, 6) if mark.out_of else 0.0


def _old_points(mark: TypedMark | None, question: Question, automatic: float) -> float | None:
    if mark is None or (mark.points is None and not mark.bonus):
        return None
    points = _rescaled(mark, question)
    return (automatic if points is None else points) + (mark.bonus or 0)


def _decided(exercise: Exercise, mark: Mark, verdict: Verdict) -> Mark:
    by = Source.SETTLED if verdict.source is Source.SETTLED else Source.TEACHER
    decided = replace(mark, met=bool(verdict.met), review=False, decided=by.value)
    if verdict.met:
        return replace(decided, hint="")
    if not mark.met and (mark.confidence or 0) > 0.5:  # the grader saw what is missing
        return decided
    hint, reread = criterion_hint(exercise, mark.id)
    quote = "" if exercise.kind == "text" else mark.given
    return replace(decided, given=quote, hint=hint, reread=reread or mark.reread)
