"""`aurora people`: showing the course's people, and saving the teacher's corrections."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from rich.console import Console
from rich.table import Table

from aurora.errors import AuroraError
from autograder.course import Course
from autograder.grading import gradebook, notices
from autograder.grading.attempts import in_order
from autograder.grading.gradebook import Settings, Term, backups
from autograder.grading.intake import Attempt, Origin
from autograder.grading.people import Decisions, Person
from autograder.grading.people.editing import find
from autograder.grading.reports.pages import counted
from autograder.grading.reports.writing import publish
from autograder.invocation import command_for

_ROUTES = {Origin.NOTEBOOK: "arquivo avulso", Origin.UNKNOWN: "arquivo sem nome"}


def show(course: Course, who: str | None = None) -> None:
    """List everyone, or one person's attempts with the numbers that `--attempt` takes."""
    with gradebook.connect(_settings(course)) as book:
        term = book.term()
    if who:
        _show_person(term, find(term.people, who))
        return
    table = Table("Id", "Nome", "Turma", "Entregas", box=None, pad_edge=False)
    for person in term.people:
        sent = [term.attempts[id].assignment for id in person.attempts if id in term.attempts]
        counts = ", ".join(f"{name} ({sent.count(name)})" for name in sorted({*sent}))
        table.add_row(person.id, person.name, person.classroom, counts or "nenhuma")
    (console := _console()).print(table)
    console.print(f"\n{counted(len(term.people), 'pessoa', 'pessoas')}.")
    for person in (person for person in term.people if person.problems):
        console.print(f"  • {person.name}, {person.id}: {' '.join(person.problems)}")
    for line in notices.joins(term.people, course):
        console.print(line)
    if removed := sorted({*term.decisions.removed.values()}):
        console.print(f"Há entregas ou linhas removidas de: {', '.join(removed)}.")
    console.print(
        f"Para ver as entregas de alguém: {command_for('people', course.root, 'list', 'ID')}"
    )


def amend(course: Course, decide: Callable[[Term], Decisions]) -> None:
    """Apply a decision to every assignment, rewrite the reports, and show who changed."""
    settings = _settings(course)
    with gradebook.open_gradebook(settings) as book:
        before = book.term()
        term = replace(before, decisions=decide(before)).identified()
        scores = gradebook.score_term(settings, before, term, book.results)
        book.save(before, term, scores)
        for name in notices.touched(before, term, scores):
            publish(settings, gradebook.class_results(book, name))
    known = {(p.id, p.name, p.classroom, p.attempts) for p in before.people}
    for person in term.people:
        if (person.id, person.name, person.classroom, person.attempts) not in known:
            _show_person(term, person)
    print("Atualizei as notas e as devolutivas. A decisão vale também nas próximas correções.")


def attempts_of(term: Term, person: Person) -> list[Attempt]:
    return in_order([term.attempts[id] for id in person.attempts if id in term.attempts])


def numbered(term: Term, person: Person, numbers: Sequence[int]) -> list[Attempt]:
    attempts = dict(enumerate(attempts_of(term, person), 1))
    if wrong := [number for number in numbers if number not in attempts]:
        has = counted(len(attempts), "entrega", "entregas")
        raise AuroraError(f"{person.name} tem {has}: não há a de número {wrong[0]}.")
    return [attempts[number] for number in sorted({*numbers})]


def _show_person(term: Term, person: Person) -> None:
    console = _console()
    about = [person.id, *(id for id in person.ids if id != person.id), person.classroom]
    console.print(f"{person.name} ({', '.join(filter(None, about))})", style="bold")
    for number, attempt in enumerate(attempts_of(term, person), 1):
        when = f"{attempt.time:%d/%m/%Y, %H:%M}" if attempt.time else "sem data"
        sender = attempt.sender
        route = _ROUTES.get(sender.origin) or f"{sender.lms or 'pasta'} {sender.account}".strip()
        signed = " ".join(filter(None, (sender.typed_name, sender.typed_id))) or "sem nome"
        answers = counted(len(attempt.answers), "resposta", "respostas")
        what = f"{attempt.source} ({signed}; {answers})"
        console.print(f"  {number}. {attempt.assignment}, {when}, {route}: {what}")
    for sentence in (*person.problems, *person.remarks):
        console.print(f"  • {sentence}")


def _settings(course: Course) -> Settings:
    settings = Settings.load(course)
    file = backups.file_of(settings)
    gradebook.graded_names(settings, required=file is not None and not file.is_file())
    return settings


def _console() -> Console:
    console = Console(markup=False, highlight=False, emoji=False, soft_wrap=True)
    console.width = console.width if console.is_terminal else 1000
    return console
