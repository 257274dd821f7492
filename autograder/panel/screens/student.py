"""One person: their answers, their exceptions, who they are, and all that has happened to them."""

from collections.abc import Callable, Sequence

from autograder.desk import deciding
from autograder.desk.deciding import RefusedError, StaleError
from autograder.desk.docket import subjects
from autograder.facts.attempts import Attempt
from autograder.facts.decisions import Act
from autograder.marking.standing import Standing, State
from autograder.marking.term import Term
from autograder.panel.names import directory, page_of
from autograder.panel.replies import Go, NotFoundError, Page, link
from autograder.panel.screens import criteria, history, inbox, marks
from autograder.panel.visit import Visit
from autograder.people import editing, splitting
from autograder.people.person import Person
from autograder.reports.cards import card
from autograder.reports.decisions import life
from autograder.reports.feedback import feedback_page
from autograder.reports.history import history as attempts_told


def show(visit: Visit, ref: str) -> Page | Go:
    try:
        person = visit.names.directory.find(ref)
    except NotFoundError:
        if serial := visit.whole("feito"):  # undoing it changed who this is
            return Go(link("/turma", feito=serial))
        raise
    standings = [visit.term.standing(task, person) for task in visit.term.tasks]
    usual = min(standings, key=lambda standing: (not standing.holds, not standing.has_work))
    return page(visit, visit.term.standing(visit.task(usual.task), person))


def page(visit: Visit, standing: Standing) -> Page:
    term, person, known = visit.term, standing.person, visit.names.directory
    shown = [t for t in term.tasks if t in term.counted or t in term.begun or t is standing.task]
    place, undone = known.places[person.id], history.undoers(term)
    events = [
        history.decided(undone, event.serial, event.time, text)
        if event.serial
        else history.Told(event.time, text)
        for event in reversed(life(term, person))
        for text in [visit.names.veiled(event.text)]
    ]
    cards = [
        (
            entry,
            marks.name_of(standing, entry),
            card(entry, standing, teacher=True),
            [(criteria.name_of(subject), mark.label) for subject, mark in subjects(entry)],
            marks.shortcuts(visit, term, entry.question.exercise),
        )
        for entry in (standing.entries if standing.attempts else ())
    ]
    return Page(
        "student.html",
        term=term,
        person=person,
        standing=standing,
        standings=[term.standing(task, person) for task in shown],
        final=term.final(person) if person.id in known.students else None,
        holds=[(hold, inbox.name_of(standing, hold)) for hold in standing.holds],
        given=_given(standing),
        cards=cards,
        attempts=list(zip(standing.attempts, attempts_told(standing), strict=True)),
        events=events,
        before=known.people[place - 1] if place else None,
        after=next(iter(known.people[place + 1 : place + 2]), None),
    )


def feedback(visit: Visit, ref: str) -> str:
    standing = visit.term.standing(visit.task(), visit.names.directory.find(ref))
    if not standing.has_work:
        raise NotFoundError("Esta pessoa não tem devolutiva nesta tarefa.")
    return feedback_page(standing, visit.term.setting, visit.panel.key)


def decide(visit: Visit, ref: str, action: str) -> Go:
    if action not in _ACTIONS:
        raise NotFoundError
    person = visit.names.directory.find(ref)

    def acts(term: Term) -> Sequence[Act]:
        standing = term.standing(term.task(visit.task().name), directory(term).find(ref))
        return _ACTIONS[action](visit, term, standing)

    decision = visit.keep(acts, visit.get("motivo")[:500])
    if decision and not visit.get("voltar").startswith("/revisao"):
        now = visit.desk.term().survey.owner(person.who)  # who may have another id, or be gone
        address = page_of(now, visit.task().name) if now else "/turma"
        return Go(link(address, feito=decision.serial))
    return visit.after(decision)


def _extend(visit: Visit, _: Term, standing: Standing) -> list[Act]:
    return deciding.extend(standing, visit.deadline())


def _give_grade(visit: Visit, term: Term, standing: Standing) -> list[Act]:
    if visit.whole("entregas", len(standing.attempts)) != len(standing.attempts):
        raise StaleError("Chegou uma entrega desta pessoa. Recarregue a página para vê-la.")
    acts = deciding.give_grade(term, standing, visit.get("nota"), visit.get("motivo"))
    if acts and visit.get("lancada") not in ("", _given(standing)):
        raise StaleError("Outra nota foi lançada nesse meio-tempo. Recarregue a página para vê-la.")
    return acts


def _given(standing: Standing) -> str:
    return str(standing.provisional) if standing.state is State.GIVEN else "nenhuma"


def _rename(visit: Visit, term: Term, standing: Standing) -> list[Act]:
    person = standing.person
    now = {"name": person.name, "id": person.id, "classroom": person.classroom}
    typed = {key: visit.get(key)[:200] for key in now}
    changes = {key: value for key, value in typed.items() if value and value != now[key]}
    return editing.rename(person, term.people, **changes) if changes else []


def _others(visit: Visit, term: Term) -> list[Person]:
    """Find those whom the form names, a line each, or whom a button points at."""
    lines = filter(None, map(str.strip, visit.get("pessoas").replace(";", "\n").splitlines()))
    typed = [editing.find(term.people, line) for line in lines]
    if not (found := [*typed, *map(directory(term).find, visit.all("outra"))]):
        raise RefusedError("Escreva o nome completo ou a matrícula da outra pessoa.")
    return found


def _attempt(visit: Visit, standing: Standing) -> Attempt:
    for attempt in standing.attempts:
        if attempt.id == visit.get("entrega"):
            return attempt
    raise StaleError("Esta entrega não é mais desta pessoa. Recarregue a página.")


def _split(visit: Visit, term: Term, standing: Standing) -> list[Act]:
    survey, leaving = term.survey, [_attempt(visit, standing)] if visit.get("entrega") else []
    person = standing.via or standing.person
    return splitting.split(term.facts, survey.acts, person, leaving)


def _remove(visit: Visit, _: Term, standing: Standing) -> list[Act]:
    attempts = [_attempt(visit, standing)] if visit.get("entrega") else []
    return editing.remove(standing.person, attempts)


_ACTIONS: dict[str, Callable[[Visit, Term, Standing], list[Act]]] = {
    "prazo": _extend,
    "dispensa": lambda _visit, _term, standing: deciding.exempt(standing),
    "nota": _give_grade,
    "dados": _rename,
    "juntar": lambda visit, term, one: editing.join([one.person, *_others(visit, term)]),
    "grupo": lambda visit, term, one: deciding.name_group(term, one, _others(visit, term)),
    "usar": lambda visit, term, one: deciding.prefer(term, one, _attempt(visit, one)),
    "separar": _split,
    "remover": _remove,
}
