"""Review by criterion: one text before one criterion, and a key for yes or no."""

from collections.abc import Sequence
from typing import Any

from autograder.desk import verdicts
from autograder.desk.deciding import RefusedError, StaleError
from autograder.desk.docket import SAMPLE, Case, Criterion, Docket, docket
from autograder.facts.decisions import Act, Decision, Source, Subject, Verdict
from autograder.marking.term import Term
from autograder.panel.names import page_of
from autograder.panel.replies import Json, NotFoundError, Page
from autograder.panel.screens import marks
from autograder.panel.screens.history import last_standing
from autograder.panel.visit import GARBLED, Visit
from autograder.reports.wording import number
from autograder.rules.tasks import Task

Sheet = dict[str, Any]

_SAID = {True: "sim", False: "não", None: "sem decisão"}


def name_of(subject: Subject) -> str:
    return f"{subject.exercise}/{subject.criterion}/{subject.text}"


def show(visit: Visit) -> Page:
    return Page("criteria.html", task=_task(visit), sample="amostra" in visit.fields)


def sheet(visit: Visit) -> Json:
    """Describe the decided cases, the one that was asked for, and those that wait."""
    term, found = visit.term, _docket(visit, visit.term)
    waiting: set[Subject] = set()
    if "amostra" in visit.fields:
        order = list(found.criteria)
        drawn = found.sample(term, visit.whole("amostra", SAMPLE))
        cases = sorted(drawn, key=lambda case: order.index(found.cases[case.subject][0].key))
    else:
        cases = []
        for criterion in found.criteria.values():
            queue = criterion.queue(term)
            waiting |= {case.subject for case in queue}
            cases += [case for case in criterion.decided(term) if case.subject not in waiting]
            cases += queue
    asked = found.cases.get(_subject(visit.get("resposta")))
    if asked and not any(case is asked[1] for case in cases):
        cases.insert(0, asked[1])
    return _sheet(visit, found, cases, waiting)


def decide(visit: Visit) -> Json:
    """Keep each key press as a decision of its own. Name those refused as stale."""
    try:
        sent = [(one["id"], one["met"], one["seen"]) for one in visit.sent()["decisions"]]
        pressed = [(_subject(id), met, seen) for id, met, seen in sent]
    except (KeyError, TypeError, AttributeError):
        raise RefusedError(GARBLED) from None
    if not all(isinstance(value, bool | None) for _, *values in pressed for value in values):
        raise RefusedError(GARBLED)
    refused = []
    for subject, met, seen in pressed:
        try:
            _give(visit, subject, verdicts.Answer(met, seen, "amostra" in visit.fields))
        except StaleError:
            refused.append(name_of(subject))
    return {"refused": refused, "warning": visit.desk.warning}


def undo(visit: Visit) -> Json:
    """Take back this task's last verdict, whichever page gave it, and say whose text it was on."""
    found = _docket(visit, visit.term)
    if not (decision := _last(visit.term, found)):
        raise RefusedError("Não há decisão para desfazer nesta tarefa.")
    visit.desk.undo(decision.serial)
    visit.panel.changed(visit.desk)
    subjects = [act.subject for act in decision.acts if isinstance(act, Verdict)]
    criterion, case = found.cases[subjects[0]]
    now = criterion.verdicts(visit.desk.term()).get(case.subject)
    whose = ", ".join(map(visit.names.of, case.authors[:4]))
    message = f"Desfeito: a resposta de {whose} voltou a “{_SAID[now.met if now else None]}”."
    if subjects[1:]:
        message = f"Desfeito: {len(subjects)} respostas voltaram ao que eram, como a de {whose}."
    return {"id": name_of(case.subject), "message": message}


def advice(visit: Visit) -> Json:
    """Give the new order of what waits, and the offer to settle it if there is one."""
    criterion = _criterion(visit, visit.term)
    predicted, agreement = criterion.settlement(visit.term)
    met = sum(predicted.values())
    offer = {"met": met, "unmet": len(predicted) - met, "percent": int(100 * agreement)}
    queue = [name_of(case.subject) for case in criterion.queue(visit.term)]
    return {"queue": queue, "offer": offer if predicted else None}


def settle(visit: Visit) -> Json:
    decision = visit.keep(lambda term: verdicts.settle(term, _criterion(visit, term)))
    return {"count": len(decision.acts) if decision else 0}


def unsettle(visit: Visit) -> Json:
    decision = visit.keep(lambda term: verdicts.unsettle(term, _criterion(visit, term)))
    return {"count": len(decision.acts) if decision else 0}


def _task(visit: Visit) -> Task:
    """With none named, take the first that has a doubt waiting."""
    term, assignment = visit.term, visit.get("atividade")
    if visit.get("tarefa"):
        return visit.task()
    tasks = [task for task in term.tasks if task.name in (visit.panel.wanted or [task.name])]
    if assignment and not (tasks := [t for t in term.tasks if t.assignment == assignment]):
        raise NotFoundError
    return min(tasks or term.tasks, key=lambda task: not any(s.pending for s in term.held(task)))


def _docket(visit: Visit, term: Term) -> Docket:
    return docket(term, term.task(_task(visit).name), visit.course)


def _criterion(visit: Visit, term: Term) -> Criterion:
    if not (criterion := _docket(visit, term).criteria.get(visit.get("criterio"))):
        raise NotFoundError("Este critério não existe mais.")
    return criterion


def _subject(name: str) -> Subject:
    exercise, _, rest = name.partition("/")
    criterion, _, text = rest.rpartition("/")
    return Subject(exercise, criterion, text)


def _give(visit: Visit, subject: Subject, answer: verdicts.Answer) -> None:
    def acts(term: Term) -> list[Act]:
        if not (found := _docket(visit, term).cases.get(subject)):
            raise StaleError("Esta resposta mudou.")
        return verdicts.give(term, *found, answer)

    visit.keep(acts)


def _last(term: Term, found: Docket) -> Decision | None:
    return last_standing(
        term, lambda one: isinstance(act := one.acts[0], Verdict) and act.subject in found.cases
    )


def _sheet(visit: Visit, found: Docket, cases: Sequence[Case], waiting: set[Subject]) -> Sheet:
    term, exercises = visit.term, {one.exercise.id for one in found.criteria.values()}
    texts = {_text(case): found.cases[case.subject] for case in cases}
    return {
        "criteria": {key: _question(criterion) for key, criterion in found.criteria.items()},
        "texts": {name: _writers(visit, *pair) for name, pair in texts.items()},
        "cases": [_case(term, *found.cases[c.subject], c.subject in waiting) for c in cases],
        "shortcuts": {name: marks.shortcuts(visit, term, name) for name in exercises},
        "undoable": bool(_last(term, found)),
    }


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


def _case(term: Term, criterion: Criterion, case: Case, waits: bool) -> Sheet:
    """A verdict that still waits was given before its criterion was reworded."""
    verdict = criterion.verdicts(term).get(case.subject)
    settled = bool(verdict and verdict.source is Source.SETTLED)
    warning = case.mark.hint if case.mark.met else ""
    if verdict and waits:
        warning = f"Você respondeu {_SAID[verdict.met]} quando o critério era “{verdict.wording}”."
    return {
        "id": name_of(case.subject),
        "criterion": criterion.key,
        "text": _text(case),
        "pieces": case.pieces,
        "automatic": case.mark.met,
        "warning": warning,
        "met": verdict.met if verdict and not waits else None,
        "seen": verdict.met if verdict and not settled else None,
        "settled": settled and not waits,
    }


def _writers(visit: Visit, criterion: Criterion, case: Case) -> Sheet:
    """Say who wrote a text. Each of them has a comment of their own."""
    answers = criterion.answers(visit.term, case)
    typed = sorted({entry.manual for _, entry in answers if entry.manual is not None})
    notes = [
        f"{entry.machine.note} Só contam os critérios a que você disser sim."
        for _, entry in answers[:1]
        if entry.machine.note
    ]
    if typed:
        given = "; ".join(map(number, typed))
        notes.append(f"A nota digitada ({given}) vale mais do que o sim ou o não.")
    authors = [
        {
            "name": visit.names.of(standing.person),
            "page": page_of(standing.person, standing.task.name, criterion.exercise.id),
            "key": marks.name_of(standing, entry),
            "text": entry.comment,
            "seen": entry.comment,
        }
        for standing, entry in answers
    ]
    return {"authors": authors, "note": " ".join(notes)}
