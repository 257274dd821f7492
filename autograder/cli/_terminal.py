"""What the teacher sees in the terminal: a progress bar, then who waits or needs attention."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from rich.console import Console
from rich.progress import BarColumn, MofNCompleteColumn, Progress, TextColumn

from autograder.desk.receiving import Received
from autograder.facts.attempts import once
from autograder.invocation import command_for
from autograder.marking.standing import Kind, Standing
from autograder.marking.term import Results, Term
from autograder.people.person import Person
from autograder.reports.wording import counted, kind_name, number, sentences
from autograder.rules.ordinary import TEST

MAX_LISTED = 25


def console() -> Console:
    made = Console(markup=False, highlight=False, emoji=False, soft_wrap=True)
    made.width = made.width if made.is_terminal else 1000
    return made


@contextmanager
def progress_bar() -> Iterator[Callable[[str, int, int | None], None]]:
    screen = Console(stderr=True)
    columns = (TextColumn("{task.description}", markup=False), BarColumn(), MofNCompleteColumn())
    with Progress(*columns, console=screen, transient=True, disable=not screen.is_terminal) as bar:
        line = bar.add_task("Começando", total=None)
        yield lambda stage, done, of: bar.update(line, description=stage, completed=done, total=of)


def print_received(received: Received, course: Path) -> None:
    term = received.term
    warnings = [*received.warnings, *joins(term.people, course)]
    for n, task in enumerate(received.tasks):
        results = term.results(task)
        own = [*_sent_again(results, received), *_untested(results, course)]
        print("\n" * bool(n), end="")
        _print_results(term, results, course, [*(warnings if n == 0 else ()), *own])
    if not received.tasks and term.facts.roster:
        print(
            f"Guardei a lista da turma, com {counted(len(term.facts.roster), 'pessoa', 'pessoas')}."
        )
    for warning in () if received.tasks else warnings:
        print(warning)


def held_notice(held: Sequence[Standing], course: Path) -> str:
    if not held:
        return "Nenhuma nota espera por você."
    count = Counter(kind for standing in held for kind in standing.held)
    why = "; ".join(f"{kind_name(kind).lower()}: {count[kind]}" for kind in Kind if count[kind])
    return (
        f"{counted(len(held), 'nota retida', 'notas retidas')} até você decidir ({why}).\n"
        f"Para decidir no navegador: {command_for('review', course)}\n"
        f"Ou aqui no terminal:       {command_for('holds', course)}"
    )


def joins(people: Sequence[Person], course: Path) -> list[str]:
    """Spell out the command for two rows that may be one person. Between namesakes, ask."""
    listed = {person.id for person in people if person.listed}
    torn = {p: rows for p in people if (rows := [id for id in p.rivals if id in listed])[1:]}
    pairs = {
        tuple(sorted((p.id, p.rivals[0]))): p.name for p in people if p.rivals and p not in torn
    }
    return [
        f"Se as linhas de {name} são de uma pessoa só: "
        f"{command_for('people', course, 'join', *pair)}"
        for pair, name in pairs.items()
    ] + [
        f"{called(p)} pode ser {' ou '.join(rows)}. Descubra qual, e ponha-a no lugar de "
        f"OUTRA: {command_for('people', course, 'join', p.id, 'OUTRA')}"
        for p, rows in torn.items()
    ]


def called(person: Person) -> str:
    return ", ".join(once([person.name, person.id]))


def _print_results(term: Term, results: Results, course: Path, warnings: Sequence[str]) -> None:
    screen, task, graded = console(), results.task, results.graded
    mean = sum(standing.score for standing in graded) / (len(graded) or 1)
    handed_in = counted(len(graded), "entrega corrigida", "entregas corrigidas")
    average = f"média {number(mean)} de {number(task.maximum)} pontos"
    screen.print(f"{task.title}: {handed_in}, {average}.", style="bold")
    if task.partial:
        screen.print(f"Só valem os cadernos {', '.join(task.notebooks)}.")
    if flagged := [standing for standing in results.standings if standing.problems]:
        needing = counted(len(flagged), "estudante precisa", "estudantes precisam")
        screen.print(f"\n{needing} de atenção:", style="yellow")
        shown = flagged[:MAX_LISTED]
        _list(
            [f"{called(s.person)}: {' '.join(sentences(s.problems))}" for s in shown], len(flagged)
        )
    if warnings:
        screen.print("\nAvisos:", style="yellow")
        _list(warnings[:MAX_LISTED], len(warnings))
    reports = course / "reports" / task.name
    screen.print(f"\nRelatório da turma: {reports / 'relatorio.html'}")
    screen.print(f"Notas:              {reports / 'grades.csv'}")
    screen.print(f"\n{held_notice(results.held, course)}", style="bold")
    export = command_for("export", course, "xlsx", *(["--task", task.name] * bool(term.begun[1:])))
    screen.print(f"Para exportar (xlsx, moodle, gradebook ou canvas): {export}")


def _list(lines: Sequence[str], total: int) -> None:
    more = [f"  … e mais {total - len(lines)}."] * (total > len(lines))
    console().print("\n".join([*(f"  • {line}" for line in lines), *more]))


def _sent_again(results: Results, received: Received) -> list[str]:
    return [
        f"{called(standing.person)}: entregou de novo, e agora tem {len(new)} tentativas."
        for standing in results.graded
        if len(set(new := [attempt.id in received.new for attempt in standing.attempts])) > 1
    ]


def _untested(results: Results, course: Path) -> list[str]:
    waiting = (s.exercise(name) for s in results.held for name in s.pending)
    tests = (entry.result for entry in waiting if entry and entry.question.kind == TEST)
    if all(result.marks or result.note for result in tests):
        return []
    return [
        "Há testes de código que não foram executados e aguardam a sua nota. Para executá-los, "
        f"se você confia no código da turma: {command_for('grade', course, '--run-code')}"
    ]
