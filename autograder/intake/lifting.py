"""The answers that one file holds for one assignment: in our cells, and in nbgrader's own."""

from collections.abc import Sequence

from aurora.notebook.cells import Value
from autograder.course import Assignment, Question
from autograder.intake.notebooks import HAND_IN, Cell, Notebook, Plain
from autograder.intake.tree import File
from autograder.rules.ordinary import MANUAL, TASK, gist

SEE_THE_FILE = "(A resposta desta tarefa não fica em uma célula própria. Veja o que foi entregue.)"


def cells_of(file: File, assignment: Assignment) -> list[Cell]:
    if (notebook := file.notebook) is None:
        return []
    ours = {question.exercise for question in assignment.questions if not question.kind}
    found = [cell for cell in notebook.cells if cell.exercise in ours]
    for question in assignment.questions:
        if question.kind and (listed := _lesson(file.name, notebook, question, assignment)):
            found += _ordinary(question, listed, notebook, assignment)
    return found


def _lesson(name: str, book: Notebook, question: Question, assignment: Assignment) -> list[Plain]:
    """List the cells that may be from a question's notebook."""
    named = [stem for stem in assignment.notebooks if stem in name]
    stem = book.stem if book.stem in assignment.notebooks else max(named, key=len, default="")
    return [cell for cell in book.plain if (cell.notebook or stem) in ("", question.notebook)]


def _ordinary(
    question: Question, listed: Sequence[Plain], notebook: Notebook, assignment: Assignment
) -> list[Cell]:
    given = set(assignment.given)
    places = [n for n, cell in enumerate(listed) if cell.name == question.cell]
    if question.kind == MANUAL:
        texts = [listed[n].text for n in places]
        return [Cell(question.exercise, None if gist(t) in given else t) for t in texts]
    if question.kind == TASK or not question.inputs:
        ours = notebook.edition == HAND_IN and notebook.assignment == assignment.name
        added = [cell.text for n in places for cell in _added(listed[n + 1 :], given)]
        return [Cell(question.exercise, "\n\n".join(added) or SEE_THE_FILE)] * bool(places or ours)
    code: dict[str, Value] = {}
    for n, cell in enumerate(listed):
        if cell.name in question.inputs and (cell.name not in code or gist(cell.text) not in given):
            above = [c.text for c in _added(listed[:n][::-1], given) if c.code][::-1]
            code[cell.name] = "\n\n".join([*above, cell.text])
    tested = [cell for cell in listed if cell.name in question.tested]
    answered = any(gist(cell.text) not in given for cell in tested)
    return [Cell(question.exercise, code if answered else None)] * bool(tested)


def _added(listed: Sequence[Plain], given: set[str]) -> list[Plain]:
    """List the cells that the student wrote, up to the next one that nbgrader knows."""
    end = next((n for n, cell in enumerate(listed) if cell.name), len(listed))
    return [cell for cell in listed[:end] if gist(cell.text) not in given]
