"""Running the code tests of nbgrader's ordinary cells, when the teacher asks."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from aurora.notebook.cells import as_dict, as_text
from autograder.course import Question
from autograder.desk.desk import Desk
from autograder.facts.attempts import Attempt, digest
from autograder.gradebook.examiner import run_name
from autograder.rules.ordinary import TEST
from autograder.rules.tasks import Task
from autograder.scoring import Mark, Result

Run = Mapping[str, tuple[float, str]]


def run(desk: Desk, tasks: Sequence[Task]) -> None:
    """Run each test that has no result for the code that counts, and keep what it gives."""
    term, found = desk.term(), dict[str, Result]()
    for task in tasks:
        for work in term.roll(task).works.values():
            found |= _results(desk, task, work.choice.used, {**term.facts.runs, **found})
    desk.add(lambda facts: replace(facts, runs={**facts.runs, **found}))


def _results(
    desk: Desk, task: Task, used: Mapping[str, Attempt], known: Mapping[str, Result]
) -> Iterator[tuple[str, Result]]:
    """Last first: a notebook that runs for its last test has run for the others too."""
    from autograder.nbgrader_adapter.execution import run_tests

    runs: dict[str, Run] = {}
    for question in reversed(task.questions):
        answer = (
            used[question.exercise].answers[question.exercise]
            if question.exercise in used
            else None
        )
        if question.kind != TEST or answer is None or run_name(question, answer) in known:
            continue
        code = {name: as_text(text) for name, text in as_dict(answer).items()}
        if (ran := runs.get(digest(question.notebook, code))) is None:
            source = desk.root / "source" / task.assignment / f"{question.notebook}.ipynb"
            ran = run_tests(source, code, desk.settings.config)
            for n in range(len(question.inputs) + 1):
                earlier = {name: code[name] for name in question.inputs[:n] if name in code}
                runs[digest(question.notebook, earlier)] = ran
        yield run_name(question, answer), _result(question, ran)


def _result(question: Question, ran: Run) -> Result:
    if question.cell not in ran:
        return Result(question.exercise, (), 0.0, note="O código parou o Python antes deste teste.")
    share, error = ran[question.cell]
    mark = Mark("teste", "O código passa no teste", share == 1, hint=error and f"Deu {error}.")
    return Result(question.exercise, (mark,), share)
