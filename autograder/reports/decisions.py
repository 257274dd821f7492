"""The teacher's decisions in words, and all that has happened to one person."""

from collections.abc import Sequence
from dataclasses import dataclass

from autograder.facts import decisions as acts
from autograder.facts.attempts import once
from autograder.facts.decisions import Act, Decision, Who, standing_decisions
from autograder.marking.choosing import time_of
from autograder.marking.standing import Kind
from autograder.marking.term import Term
from autograder.people.person import Person
from autograder.reports.history import route
from autograder.reports.wording import kind_name, number, when

_DETAILS = {"name": "o nome", "id": "a matrícula", "classroom": "a turma"}
FORMATS = {
    "moodle": "a planilha e as devolutivas do Moodle",
    "gradebook": "o livro de notas do Moodle",
    "canvas": "o Canvas",
    "xlsx": "a planilha da secretaria",
    "feedback": "o zip de devolutivas",
    "exchange": "a pasta de troca do nbgrader",
    "final": "as notas finais",
}


@dataclass(frozen=True)
class Event:
    """A hand-in, a decision or an export. A decision has its `serial`."""

    time: float
    text: str
    serial: int = 0
    undone: bool = False


def log(term: Term, person: Person | None = None) -> list[Event]:
    """List the decisions, or those about one person, oldest first."""
    standing = {decision.serial for decision in standing_decisions(term.facts.decisions)}
    return [
        Event(d.time, described(d, term, person), d.serial, d.serial not in standing)
        for d in term.facts.decisions
        if not isinstance(d.acts[0], acts.Undo) and (not person or _about(d, term, person))
    ]


def life(term: Term, person: Person) -> list[Event]:
    """List each attempt, decision and export of a person's, in order of time."""
    titles = term.setting.titles
    sent = {a.id: a for task in term.tasks for a in term.standing(task, person).attempts}
    events = [
        Event(time_of(a), f"Entrega de “{titles.get(a.task, a.task)}”, {route(a)}: {a.source}")
        for a in sent.values()
    ]
    own = {*person.who}
    for release in term.facts.releases:
        for given in (given for given in release.given if given.who[0] in own):
            what = "ficou de fora d" if given.grade is None else f"saiu com {number(given.grade)} n"
            task = titles.get(release.task, "Nota final")
            text = f"“{task}” {what}a exportação para {FORMATS[release.format]}."
            events.append(Event(release.time, text))
    return sorted([*events, *log(term, person)], key=lambda event: event.time)


def described(decision: Decision, term: Term, person: Person | None = None) -> str:
    """Say what a decision did. One about many people is summed up, unless one is asked for."""
    own = _about(decision, term, person) if person else decision.acts
    own = [act for act in own if not isinstance(act, acts.Preference)] or own
    said = once(_described(act, term) for act in own[:3])
    more = [f"E mais {len(own) - 3}."] if own[3:] else []
    return " ".join([*_joined(decision, term), *said, *more, *filter(None, [decision.reason])])


def _joined(decision: Decision, term: Term) -> list[str]:
    """Name the senders whom a join made one, where it also settled the name or the matrícula."""
    first, *rest = decision.acts
    ids = [act.who[0] for act in rest if isinstance(act, acts.Preference)]
    senders = (term.facts.attempts[id].sender for id in ids if id in term.facts.attempts)
    names = once(f"{s.typed_name or s.name} ({s.typed_id or s.account})" for s in senders)
    joins = isinstance(first, acts.Identity) and first.details and names[1:]
    return [f"Agora são uma pessoa só: {' e '.join(names)}."] if joins else []


def people_of(act: Act, term: Term) -> Sequence[Person]:
    """List those whom an act is about."""
    survey = term.survey
    if isinstance(act, acts.Verdict):
        return once(survey.writers.get((act.subject.exercise, act.subject.text), ()))
    if isinstance(act, acts.Shortcut | acts.Undo):
        return ()
    members = act.members if isinstance(act, acts.Grouping) else ()
    return once(map(survey.owner, (act.who, *members)))


def _about(decision: Decision, term: Term, person: Person) -> list[Act]:
    groups = (term.roll(task).groups.get(person.id) for task in term.tasks)
    ids = {person.id, *(work.person.id for work in groups if work)}
    return [act for act in decision.acts if any(p.id in ids for p in people_of(act, term))]


def _described(act: Act, term: Term) -> str:
    names = ", ".join(person.name for person in people_of(act, term)[:3]) or "alguém que saiu"
    task = getattr(act, "task", "")
    task = next((one.title for one in term.tasks if one.name == task), task)
    where = f"{names}, em “{_title(term, getattr(act, 'exercise', '')) or task}”:"
    match act:
        case acts.Verdict(subject=subject, met=met):
            said = {True: "sim", False: "não", None: "decisão retirada"}[met]
            asked = act.wording or subject.criterion
            return f"{names}, em “{_title(term, subject.exercise)}”: {said}, no critério “{asked}”."
        case acts.TypedMark(points=points, bonus=bonus):
            mark = (
                "nota automática" if points is None else f"{number(points)} de {number(act.out_of)}"
            )
            return f"{where} {mark}{f', com bônus de {number(bonus)}' if bonus else ''}."
        case acts.Comment(text=text):
            return (
                f"{where} comentário “{text[:200]}”." if text else f"{where} comentário retirado."
            )
        case acts.Acceptance():
            return f"{where} resultado aceito ({kind_name(Kind(act.kind)).lower()})."
        case acts.Extension():
            return f"{where} novo prazo, {when(act.due)}."
        case acts.Exemption():
            return f"{where} dispensa."
        case acts.GivenGrade():
            return f"{where} nota {number(act.grade)} de {number(act.scale)}, lançada à mão."
        case acts.Grouping():
            return f"Grupo de “{task}”: {', '.join(_name(term, who) for who in act.members)}."
        case acts.Preference():
            attempt = term.facts.attempts.get(act.who[0])
            return f"{names}: vale a entrega “{attempt.source if attempt else '?'}”."
        case acts.Identity(details=details) if details:
            changes = (f"{_DETAILS[key]} passa a ser “{value}”" for key, value in details.items())
            return f"{names}: {'; '.join(changes)}."
        case acts.Identity(keep=keep):
            return f"{names}: linhas {'reunidas' if keep else 'separadas'}."
        case acts.Removal() if act.who and act.whose in term.survey.people:
            gone = (term.facts.attempts[id].source for id in act.who if id in term.facts.attempts)
            return f"{term.survey.people[act.whose].name}: entrega removida ({', '.join(gone)})."
        case acts.Removal():
            name = next((row.name for row in term.facts.roster if row.id == act.whose), act.whose)
            return f"{name}: {'removido das notas' if act.who else 'de volta às notas'}."
        case acts.Shortcut():
            return (
                f"Comentário pronto {act.number} de “{_title(term, act.exercise)}”: “{act.text}”."
            )
        case acts.Undo():
            undone = next(d for d in term.facts.decisions if d.serial == act.serial)
            said = described(undone, term)
            redone = isinstance(undone.acts[0], acts.Undo) and said.startswith("Desfeito: ")
            return said.replace("Desfeito", "Refeito", 1) if redone else f"Desfeito: {said}"


def _name(term: Term, who: Who) -> str:
    return person.name if (person := term.survey.owner(who)) else "alguém que saiu"


def _title(term: Term, exercise: str) -> str:
    found = (some[exercise] for some in term.setting.exercises.values() if exercise in some)
    return next((one.title for one in found), exercise)
