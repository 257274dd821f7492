"""From one student's files to one answer for each exercise, with every loss explained."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from aurora.notebook.cells import Value, is_blank
from autograder.course import Assignment, Question
from autograder.grading.intake import lms
from autograder.grading.intake.notebooks import Cell, Notebook
from autograder.grading.intake.owners import Parcel
from autograder.grading.intake.receipts import find_receipt
from autograder.grading.intake.submission import Submission
from autograder.grading.intake.tree import File, files

HAND_IN = "hand-in"
MAX_NAMED = 8

_EDITIONS = {
    "source": "Usou cadernos da pasta source/, que trazem o gabarito.",
    "study": "Usou a edição de estudo, que tem o botão Conferir.",
}


@dataclass(frozen=True)
class _Copy:
    cell: Cell
    file: str
    rank: tuple[object, ...]


def submission_of(parcel: Parcel, assignment: Assignment) -> Submission:
    received = list(files(*parcel.nodes))
    copies, present = _copies(received, assignment)
    answers: dict[str, Value] = {}
    faults: dict[str, str] = {}
    problems: list[str] = []
    for question in assignment.questions:
        answers[question.exercise], fault, doubt = _choose(question, copies[question.exercise])
        if fault and question.notebook not in present:
            fault = f"Falta o caderno {question.notebook}.ipynb ({_asked(question, assignment)})."
        if fault:
            faults[question.exercise] = fault
        problems.append(fault or doubt)
    if not present:
        problems = [f"Não há nenhum caderno da atividade {assignment.name} na entrega."]
    elif not faults and all(map(is_blank, answers.values())):
        problems.append("Todas as respostas estão em branco: pode ser o arquivo errado.")
    receipt, unreadable = find_receipt(parcel, assignment)
    problems = [
        *parcel.problems,
        *_unused(received, assignment, bool(faults)),
        *problems,
        unreadable,
    ]
    remarks = [_EDITIONS.get(file.notebook.edition, "") for file in received if file.notebook]
    if any(map(lms.is_late, parcel.nodes)):
        remarks.append("O Canvas marcou a entrega como atrasada.")
    return Submission(parcel.student, answers, faults, _once(problems), _once(remarks), receipt)


def _copies(
    received: Sequence[File], assignment: Assignment
) -> tuple[dict[str, list[_Copy]], set[str]]:
    """Pool the cells of all files, and tell which of the course's notebooks came."""
    home = {question.exercise: question.notebook for question in assignment.questions}
    copies: dict[str, list[_Copy]] = defaultdict(list)
    present: set[str] = set()
    for file in received:
        if (notebook := file.notebook) is None:
            continue
        ours = [cell for cell in notebook.cells if cell.exercise in home]
        stems = _stands_for(file.name, notebook, assignment) or {home[c.exercise] for c in ours}
        present |= stems
        answered = {cell.exercise for cell in ours if not is_blank(cell.value)}
        fullness = {stem: sum(home[name] == stem for name in answered) for stem in home.values()}
        for position, cell in enumerate(ours):
            stem = home[cell.exercise]
            fit = (notebook.edition != "source", stem in stems, fullness[stem])
            rank = (*fit, notebook.created, file.modified, file.name, position)
            copies[cell.exercise].append(_Copy(cell, file.name, rank))
    return copies, present


def _stands_for(name: str, notebook: Notebook, assignment: Assignment) -> set[str]:
    if notebook.edition == HAND_IN:
        asked = {question.exercise for question in assignment.questions}
        ours = any(cell.exercise in asked for cell in notebook.cells)
        return set(assignment.notebooks if ours else ())
    if notebook.stem in assignment.notebooks:
        return {notebook.stem}
    return {stem for stem in assignment.notebooks if stem in name and notebook.cells}


def _choose(question: Question, copies: Sequence[_Copy]) -> tuple[Value, str, str]:
    """Return the answer that counts, why there is none, and what the teacher should check."""
    name = question.exercise
    answered = sorted((c for c in copies if not is_blank(c.cell.value)), key=lambda c: c.rank)
    damaged = next((copy for copy in copies if copy.cell.damage), None)
    if not copies:
        where = f"{question.notebook}.ipynb"
        return None, f"A célula de resposta do exercício {name} foi apagada de {where}.", ""
    if not answered:
        if damaged is None:
            return None, "", ""
        cause = f"{damaged.cell.damage} (“{damaged.file}”)"
        return None, f"Não foi possível ler a resposta do exercício {name}: {cause}.", ""
    best, doubt = answered[-1], ""
    if rivals := [copy for copy in answered if copy.cell.value != best.cell.value]:
        rival = rivals[-1].file
        doubt = f"O exercício {name} tem respostas diferentes em “{best.file}”"
        doubt += "; vale a última." if rival == best.file else f" (a que vale) e em “{rival}”."
    elif damaged:
        doubt = f"O exercício {name} tem também uma cópia ilegível em “{damaged.file}”."
    return best.cell.value, "", doubt


def _asked(question: Question, assignment: Assignment) -> str:
    return ", ".join(q.exercise for q in assignment.questions if q.notebook == question.notebook)


def _unused(received: Sequence[File], assignment: Assignment, incomplete: bool) -> list[str]:
    """Name the files that gave nothing. An attachment matters only if some answer is missing."""
    asked = {question.exercise for question in assignment.questions}
    urgent, others = [], []
    for file in received:
        if file.refused or (file.fault and file.meant_as_work):
            urgent.append(file.complaint)
        elif file.fault and not file.name.lower().endswith(".svg"):
            others.append(file.complaint)
        elif (book := file.notebook) and not any(cell.exercise in asked for cell in book.cells):
            others.append(f"O caderno “{file.name}” não tem respostas de {assignment.name}.")
    named = urgent + (others if incomplete else [])
    rest = len(named) - MAX_NAMED
    return named[:MAX_NAMED] + ([f"Outros arquivos sem uso: {rest}."] if rest > 0 else [])


def _once(sentences: Sequence[str]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(filter(None, sentences)))
