"""What the page of criteria is sent: the questions, the texts, and the verdicts so far."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any

from autograder.grading.gradebook.verdicts import Source, Subject, Verdicts
from autograder.grading.reports.pages import number
from autograder.review.docket import Case, Criterion, Docket

Sheet = dict[str, Any]


def name_of(subject: Subject) -> str:
    return "/".join(subject)


def subject_of(name: str) -> Subject:
    exercise, _, rest = name.partition("/")
    criterion, _, text = rest.rpartition("/")
    return Subject(exercise, criterion, text)


def queue_sheet(docket: Docket, verdicts: Verdicts, wanted: Subject | None) -> Sheet:
    """Describe each criterion's decided cases, the one that was asked for, and those that wait."""
    cases = []
    for criterion in docket.criteria.values():
        decided, queue = criterion.decided(verdicts), criterion.queue(verdicts)
        listed = {case.subject for case in decided + queue}
        asked = [c for c in criterion.cases if c.subject == wanted and wanted not in listed]
        cases += decided + asked + queue
    return _sheet(docket, verdicts, cases)


def sample_sheet(docket: Docket, verdicts: Verdicts, size: int) -> Sheet:
    order = list(docket.criteria)
    cases = sorted(docket.sample(verdicts, size), key=lambda case: order.index(_criterion(case)))
    return _sheet(docket, verdicts, cases)


def advice(criterion: Criterion, verdicts: Verdicts) -> Sheet:
    """Give the new order of what waits, and the offer to settle it if there is one."""
    predicted, agreement = criterion.settlement(verdicts)
    met = sum(predicted.values())
    offer = {"met": met, "unmet": len(predicted) - met, "percent": int(100 * agreement)}
    return {
        "queue": [name_of(case.subject) for case in criterion.queue(verdicts)],
        "offer": offer if predicted else None,
    }


def _sheet(docket: Docket, verdicts: Verdicts, cases: Sequence[Case]) -> Sheet:
    serials = {subject: n for n, subject in enumerate(verdicts.given, 1)}
    texts = {_text(case): case for case in cases}
    return {
        "criteria": {key: _question(criterion) for key, criterion in docket.criteria.items()},
        "texts": {name: _writers(case) for name, case in texts.items()},
        "cases": [
            _case(case, verdicts) | {"serial": serials.get(case.subject, 0)} for case in cases
        ],
    }


def _criterion(case: Case) -> str:
    return f"{case.subject.exercise}/{case.subject.criterion}"


def _text(case: Case) -> str:
    return f"{case.subject.exercise}/{case.subject.text}"


def _question(criterion: Criterion) -> Sheet:
    exercise, mark = criterion.exercise, criterion.cases[0].mark
    return {
        "exercise": exercise.id,
        "title": exercise.title,
        "prompt": exercise.prompt,
        "label": mark.label,
        "expected": f"Esperado: {mark.expected}" if mark.expected not in ("", mark.label) else "",
        "reference": criterion.reference,
        "learns": criterion.learns,
    }


def _case(case: Case, verdicts: Verdicts) -> Sheet:
    verdict = verdicts.given.get(case.subject)
    return {
        "id": name_of(case.subject),
        "criterion": _criterion(case),
        "text": _text(case),
        "pieces": case.pieces,
        "automatic": case.mark.met,
        "warning": case.mark.hint if case.mark.met else "",
        "met": verdict.met if verdict else None,
        "settled": bool(verdict and verdict.source is Source.SETTLED),
    }


def _writers(case: Case) -> Sheet:
    """Say who wrote a text. Those who have the same comment share one box for it."""
    comments = defaultdict(list)
    for standing, entry in case.answers:
        comments[entry.comment].append((standing.student.name, entry.comment_id))
    entry = case.answers[0][1]
    typed = sorted({e.manual for _, e in case.answers if e.manual is not None})
    notes = [
        f"{entry.machine.note} Só contam os critérios a que você disser sim."
        if entry.machine.note
        else "",
        f"A nota digitada ({'; '.join(map(number, typed))}) vale mais do que o sim ou o não."
        if typed
        else "",
    ]
    return {
        "authors": [
            {"name": s.student.name, "page": f"/formgrader/submissions/{e.page}/"}
            for s, e in case.answers
        ],
        "note": " ".join(filter(None, notes)),
        "comments": [
            {"text": text, "names": [name for name, _ in who], "ids": [id for _, id in who]}
            for text, who in comments.items()
        ],
    }
