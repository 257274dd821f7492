"""What the teacher sees in the terminal: a progress bar, then who needs attention and why."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

from rich.console import Console
from rich.progress import BarColumn, MofNCompleteColumn, Progress, TextColumn

from autograder.grading.reports.pages import counted, number, title
from autograder.invocation import command_for

if TYPE_CHECKING:  # the bar should be up before nbgrader is imported
    from autograder.grading.gradebook import ClassResults

MAX_LISTED = 25

Step = Callable[[int, int | None], None]


@contextmanager
def progress_bar() -> Iterator[Callable[[str], Step]]:
    """Yield a function that starts a named stage and returns its `(done, total)` callback."""
    console = Console(stderr=True)
    columns = (TextColumn("{task.description}"), BarColumn(), MofNCompleteColumn())
    with Progress(
        *columns, console=console, transient=True, disable=not console.is_terminal
    ) as bar:

        def stage(description: str) -> Step:
            for finished in bar.task_ids:
                bar.remove_task(finished)
            task = bar.add_task(description, total=None)
            return lambda done, total: bar.update(task, completed=done, total=total)

        yield stage


def print_summary(results: "ClassResults", course: Path, warnings: Sequence[str]) -> None:
    console = Console(markup=False, highlight=False, emoji=False, soft_wrap=True)
    name, graded = results.assignment.name, results.graded
    mean = sum(standing.score for standing in graded) / (len(graded) or 1)
    handed_in = counted(len(graded), "entrega corrigida", "entregas corrigidas")
    average = f"média {number(mean)} de {number(results.maximum)} pontos"
    console.print(f"{title(results)}: {handed_in}, {average}.", style="bold")
    if name in results.policy.steps:
        console.print(f"Só valem os cadernos {', '.join(results.assignment.notebooks)}.")
    if flagged := [standing for standing in results.standings if standing.problems]:
        needing = counted(len(flagged), "estudante precisa", "estudantes precisam")
        console.print(f"\n{needing} de atenção:", style="yellow")
        who = {
            s.student.id: ", ".join(dict.fromkeys([s.student.name, s.student.id])) for s in flagged
        }
        _list(console, [f"{who[s.student.id]}: {' '.join(s.problems)}" for s in flagged])
    if warnings:
        console.print("\nAvisos:", style="yellow")
        _list(console, warnings)
    reports = course / "reports" / name
    console.print(f"\nRelatório da turma: {reports / 'relatorio.html'}")
    console.print(f"Notas:              {reports / 'grades.csv'}")
    console.print(f"\n{pending_notice(results, course)}", style="bold")
    several = len(list(course.glob("reports/*/grades.csv"))) > 1
    export = command_for("export", course, "xlsx", *(["--assignment", name] if several else []))
    console.print(f"Para exportar (xlsx, moodle ou canvas): {export}")


def pending_notice(results: "ClassResults", course: Path) -> str:
    if not results.pending:
        return "Nenhuma resposta aguarda revisão."
    waiting = counted(results.pending, "resposta aguarda", "respostas aguardam")
    command = command_for("review", course)
    return f"{waiting} revisão, com nota provisória. Para revisar: {command}"


def _list(console: Console, lines: Sequence[str]) -> None:
    for line in lines[:MAX_LISTED]:
        console.print(f"  • {line}")
    if len(lines) > MAX_LISTED:
        console.print(f"  … e mais {len(lines) - MAX_LISTED}.")
