"""Listing the course's people, their attempts, and the holds."""

from collections.abc import Sequence
from pathlib import Path

from rich.table import Table

from autograder.cli._terminal import called, console, joins
from autograder.invocation import command_for
from autograder.marking.choosing import time_of
from autograder.marking.standing import Hold, Standing
from autograder.marking.term import Term
from autograder.people.person import Person
from autograder.reports.history import route
from autograder.reports.wording import counted, kind_name, number, sentences, when


def print_people(term: Term, course: Path) -> None:
    table = Table("Id", "Nome", "Turma", "Entregas", box=None, pad_edge=False)
    for person in term.people:
        sent = [term.facts.attempts[id].task for id in person.attempts]
        counts = ", ".join(f"{name} ({sent.count(name)})" for name in sorted({*sent}))
        table.add_row(person.id, person.name, person.classroom, counts or "nenhuma")
    (screen := console()).print(table)
    screen.print(f"\n{counted(len(term.people), 'pessoa', 'pessoas')}.")
    for person in (person for person in term.people if person.problems):
        screen.print(f"  • {called(person)}: {' '.join(sentences(person.problems))}")
    for line in joins(term.people, course):
        screen.print(line)
    if removed := sorted({*term.survey.corrections.removed.values()}):
        screen.print(f"Há entregas ou linhas removidas de: {', '.join(removed)}.")
    screen.print(f"Para ver as entregas de alguém: {command_for('people', course, 'list', 'ID')}")


def print_person(term: Term, person: Person) -> None:
    screen = console()
    about = [person.id, *(id for id in person.ids if id != person.id), person.classroom]
    screen.print(f"{person.name} ({', '.join(filter(None, about))})", style="bold")
    for n, attempt in enumerate(term.survey.attempts(person), 1):
        sender, answers = attempt.sender, counted(len(attempt.answers), "resposta", "respostas")
        signed = " ".join(filter(None, (sender.typed_name, sender.typed_id))) or "sem nome"
        what = f"{attempt.source} ({signed}; {answers})"
        screen.print(f"  {n}. {attempt.task}, {when(time_of(attempt))}, {route(attempt)}: {what}")
    for sentence in sentences((*person.problems, *person.remarks)):
        screen.print(f"  • {sentence}")


def print_holds(term: Term, held: Sequence[tuple[Standing, Hold]], course: Path) -> None:
    """Show each hold with its evidence, person by person."""
    lines, last = [], None
    for standing, hold in held:
        task, person = standing.task, standing.person
        if standing is not last:
            worth = f"{number(standing.provisional)} de {number(term.setting.policy.scale)}"
            lines.append(f"\n{called(person)} · {task.name} · se você aceitar, {worth}")
        last = standing
        lines.append(f"  [{hold.kind}] {kind_name(hold.kind)}. {' '.join(sentences(hold.notes))}")
        lines += [f"      {line}" for line in _evidence(term, standing, hold, course)]
    if not held:
        print("Nenhuma nota espera por você.")
        return
    accept = command_for("holds", course, "accept", "QUEM")
    lines.append(f"\nPara que valha o resultado automático: {accept}")
    lines.append("No lugar de QUEM, servem também --kind TIPO e --all.")
    lines.append(f"Para dar outra nota: {command_for('review', course)}")
    console().print("\n".join(lines).lstrip())


def _evidence(term: Term, standing: Standing, hold: Hold, course: Path) -> list[str]:
    person, entry = standing.person, standing.exercise(hold.exercise)
    if hold.rival and hold.rival.id in (ids := [a.id for a in term.survey.attempts(person)]):
        use = command_for(
            "holds", course, "use", person.id, "--attempt", str(ids.index(hold.rival.id) + 1)
        )
        return [f"Se é “{hold.rival.source}” que deve valer: {use}"]
    if not entry or not isinstance(entry.answer, str):
        return []
    texts = {"Resposta": entry.answer}
    if group := term.roll(standing.task).copied.get((person.id, hold.exercise)):
        own = next(
            version for version in group.versions if person.id in (p.id for p in version.authors)
        )
        texts["Ao lado"] = own.nearest if hold.kind == "copy" else ""
    return [f"{label}: {_printable(text)}" for label, text in texts.items() if text]


def _printable(text: str) -> str:
    """A student's text mustn't drive the terminal."""
    plain = " ".join("".join(c if c.isprintable() else " " for c in text[:2000]).split())
    return plain[:600] + "…" * (len(plain) > 600)
