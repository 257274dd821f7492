"""From one sender's files to attempts: one answer for each exercise, with every loss explained."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from aurora.notebook.cells import Value, is_blank
from autograder.course import Assignment, Question
from autograder.grading.intake import loose
from autograder.grading.intake.lifting import cells_of
from autograder.grading.intake.notebooks import HAND_IN, Cell, Notebook, Stamp
from autograder.grading.intake.owners import Parcel
from autograder.grading.intake.receipts import find_receipt, time_of
from autograder.grading.intake.submission import Attempt, Origin, Sender, digest
from autograder.grading.intake.text import agrees, words
from autograder.grading.intake.tree import RECEIPTS, File, stamps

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


def attempts_of(parcel: Parcel, received: Sequence[File], assignment: Assignment) -> list[Attempt]:
    """A hand-in that says when it was made is one attempt. The other files together are one."""
    dated: dict[tuple[float, Stamp | None], list[File]] = defaultdict(list)
    rest = []
    for file in received:
        if (book := file.notebook) and book.edition == HAND_IN and book.created:
            dated[book.created, book.stamp].append(file)
        elif file.name not in RECEIPTS:
            rest.append(file)
    groups = [dated[key] for key in sorted(dated, key=lambda key: key[0])]
    if not groups or any(cells_of(file, assignment) for file in rest):
        groups.append([])
    groups[-1] += rest
    return [_attempt(parcel, group, received, assignment) for group in groups]


def _attempt(
    parcel: Parcel, group: Sequence[File], received: Sequence[File], assignment: Assignment
) -> Attempt:
    copies, present = _copies(group, assignment)
    chosen = {q.exercise: _choose(q, copies[q.exercise]) for q in assignment.questions}
    here = [q.exercise for q in assignment.questions if q.notebook in present]
    receipt, unreadable = find_receipt(parcel, assignment)
    sender, mixed = _signed(parcel.sender, group, received)
    urgent, others = _unused(group, assignment)
    books = [file.notebook for file in group if file.notebook]
    received_at = parcel.account.time or time_of(receipt.timestamp)
    contents = sorted({digest(file.content) for file in group})
    content = digest(assignment.name, sender, contents, received_at, parcel.account.late)
    seen = (max((file.modified for file in group), default=0), 0)
    names = [node.name for node in sorted(group, key=lambda f: not f.notebook) or parcel.nodes]
    return Attempt(
        sender,
        {name: value for name, (value, _, _) in chosen.items() if value is not None},
        assignment.name,
        id=content,
        content=content,
        source="".join(names[:1]) + (f" e mais {len(group) - 1}" if len(group) > 1 else ""),
        classroom=parcel.classroom,
        twins=parcel.twins,
        notebooks=tuple(sorted(present)),
        faults={name: chosen[name][1] for name in here if chosen[name][1]},
        doubts={name: doubt for name, (_, _, doubt) in chosen.items() if doubt},
        unread=_capped([*urgent, *others]),
        problems=once([mixed, *_capped(urgent), unreadable]),
        remarks=once(_EDITIONS.get(book.edition, "") for book in books),
        receipt=receipt,
        late=parcel.account.late,
        received=received_at,
        created=max((book.created for book in books), default=0),
        first=seen,
        last=seen,
    )


def _signed(sender: Sender, group: Sequence[File], received: Sequence[File]) -> tuple[Sender, str]:
    """Add what was typed to a sender, and say so if the files give more than one person."""
    if sender.origin is Origin.NOTEBOOK or not (typed := stamps(*group) or stamps(*received)):
        return sender, ""

    def fit(stamp: Stamp) -> tuple[bool, bool]:
        folder = bool({*words(sender.account)} & {stamp.id, *words(stamp.name)})
        return agrees(sender, stamp.name) or folder, bool(stamp.name and stamp.id)

    own = max(typed, key=fit)
    signed = replace(sender, typed_name=own.name, typed_id=own.id)
    if sender.group or len(loose.people(replace(stamp, id="") for stamp in typed)) == 1:
        return signed, ""
    if len(loose.people(typed)) == 1:
        return signed, ""
    shown = [f"{stamp.name} ({stamp.id})" if stamp.id else stamp.name for stamp in typed[:4]]
    more = " e outras" if len(typed) > 4 else ""
    return signed, f"A entrega tem cadernos de mais de uma pessoa: {', '.join(shown)}{more}."


def _copies(
    group: Sequence[File], assignment: Assignment
) -> tuple[dict[str, list[_Copy]], set[str]]:
    """Pool the cells of all files, and tell which of the course's notebooks came."""
    home = {question.exercise: question.notebook for question in assignment.questions}
    copies: dict[str, list[_Copy]] = defaultdict(list)
    present: set[str] = set()
    for file in group:
        if (notebook := file.notebook) is None:
            continue
        ours = cells_of(file, assignment)
        held = {home[cell.exercise] for cell in ours}
        present |= (stems := _stands_for(file.name, notebook, assignment, held) or held)
        answered = [home[cell.exercise] for cell in ours if not is_blank(cell.value)]
        for position, cell in enumerate(ours):
            stem = home[cell.exercise]
            fit = (notebook.edition != "source", stem in stems)
            rank = (*fit, notebook.created, file.modified, answered.count(stem), file.name)
            copies[cell.exercise].append(_Copy(cell, file.name, (*rank, position)))
    return copies, present


def _stands_for(name: str, notebook: Notebook, assignment: Assignment, held: set[str]) -> set[str]:
    if notebook.edition == HAND_IN:
        return held
    if notebook.stem in assignment.notebooks:
        return {notebook.stem}
    return {stem for stem in assignment.notebooks if stem in name and (held or notebook.cells)}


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
    if best.cell.doubt:
        doubt = f"A resposta do exercício {name} {best.cell.doubt}."
    elif rivals := [copy for copy in answered if copy.cell.value != best.cell.value]:
        rival = rivals[-1].file
        doubt = f"O exercício {name} tem respostas diferentes em “{best.file}”"
        doubt += "; vale a última." if rival == best.file else f" (a que vale) e em “{rival}”."
    elif damaged:
        doubt = f"O exercício {name} tem também uma cópia ilegível em “{damaged.file}”."
    return best.cell.value, "", doubt


def _unused(group: Sequence[File], assignment: Assignment) -> tuple[list[str], list[str]]:
    """Name the files that gave nothing: those that were meant to, and then the attachments."""
    urgent, others = [], []
    for file in group:
        if file.refused or (file.fault and file.meant_as_work):
            urgent.append(file.complaint)
        elif file.fault and not file.name.lower().endswith(".svg"):
            others.append(file.complaint)
        elif (book := file.notebook) and book.stem not in assignment.notebooks:
            empty = f"O caderno “{file.name}” não tem respostas de {assignment.name}."
            others += [] if cells_of(file, assignment) else [empty]
    return urgent, others


def _capped(named: Sequence[str]) -> tuple[str, ...]:
    rest = len(named) - MAX_NAMED
    return once([*named[:MAX_NAMED], f"Outros arquivos sem uso: {rest}." if rest > 0 else ""])


def once(sentences: Iterable[str]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(filter(None, sentences)))
