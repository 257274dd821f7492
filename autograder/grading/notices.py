"""What a grading run has to say, besides each student's own notes."""

from collections.abc import Sequence

from autograder.course import Course
from autograder.grading import gradebook, wordings
from autograder.grading.gradebook import ClassResults, Settings, Term, backups
from autograder.grading.gradebook.scores import Scores
from autograder.grading.intake import Delivery
from autograder.grading.ordinary import TEST, to_grade
from autograder.grading.people import Person
from autograder.grading.reports.pages import counted
from autograder.grading.reports.terminal import print_summary
from autograder.invocation import command_for


def as_before(settings: Settings, assignment: str | None, required: bool) -> Delivery:
    """Stand in for a delivery when only what was graded before is to be scored again."""
    course = settings.course
    if assignment:
        return Delivery((to_grade(course, gradebook.graded_name(settings, assignment)),))
    names = gradebook.graded_names(settings, required=required)
    return Delivery(tuple(to_grade(course, name) for name in names if name in course.assignments()))


def before_grading(settings: Settings, delivery: Delivery) -> list[str]:
    for assignment in delivery.assignments:
        settings.policy.counted(assignment)  # complains of steps that don't exist
    points = [q.warning for assignment in delivery.assignments for q in assignment.questions]
    return [*filter(None, [backups.missing(settings), *delivery.warnings, *points])]


def reworded(book: gradebook.Gradebook, delivery: Delivery) -> list[str]:
    names = [assignment.name for assignment in delivery.assignments]
    with book.engine.begin() as connection:
        return wordings.reworded(connection, book.settings.course.catalog, names)


def touched(before: Term, term: Term, scores: Sequence[Scores]) -> list[str]:
    """List the assignments whose reports may have changed: a name or an absentee shows in all."""
    scored = [found.graded.assignment.name for found in scores]
    return list(dict.fromkeys([*scored, *(term.graded if term.people != before.people else ())]))


def report(
    graded: Sequence[ClassResults],
    delivery: Delivery,
    before: Term,
    term: Term,
    course: Course,
    warnings: Sequence[str],
) -> None:
    wanted = [assignment.name for assignment in delivery.assignments]
    shown = [results for results in graded if results.assignment.name in wanted]
    removed = {term.decisions.removed.get(attempt.id) for attempt in delivery.attempts} - {None}
    warnings = [*warnings, *(_left_out(str(who), course) for who in sorted(removed, key=str))]
    warnings += joins(term.people, course)
    for n, results in enumerate(shown):
        print("\n" * bool(n), end="")
        own = [*_sent_again(results, before), *_untested(results, course)]
        print_summary(results, course.root, [*(warnings if n == 0 else ()), *own])
    if not shown:
        print(f"Guardei a lista da turma, com {counted(len(term.roster), 'pessoa', 'pessoas')}.")


def joins(people: Sequence[Person], course: Course) -> list[str]:
    """Spell out the command for each two rows that may be one person."""
    pairs = {tuple(sorted((p.id, p.rivals[0]))): p.name for p in people if p.rivals}
    return [
        f"Se as linhas de {name} são de uma pessoa só: "
        + command_for("people", course.root, "join", *pair)
        for pair, name in pairs.items()
    ]


def _left_out(who: str, course: Course) -> str:
    command = command_for("people", course.root, "restore", who)
    return (
        f"Você removeu uma entrega de {who}, que continua fora. Para trazê-la de volta: {command}"
    )


def _sent_again(results: ClassResults, before: Term) -> list[str]:
    return [
        f"{standing.student.name} entregou de novo, e agora tem {len(new)} tentativas."
        for standing in results.graded
        if len(set(new := [attempt.id in before.attempts for attempt in standing.attempts])) > 1
    ]


def _untested(results: ClassResults, course: Course) -> list[str]:
    entries = (entry for standing in results.graded for entry in standing.entries)
    waiting = (entry.result for entry in entries if entry.question.kind == TEST and entry.pending)
    if all(result.marks or result.note for result in waiting):
        return []
    command = command_for("grade", course.root, "--run-code")
    return [
        "Há testes de código que não foram executados e aguardam a sua nota. Para executá-los, "
        f"se você confia no código da turma: {command}"
    ]
