"""From one sender's files to attempts: one answer for each exercise, with every loss explained."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace

from aurora.notebook.cells import Value, is_blank
from autograder.course import Assignment, Question
from autograder.facts.attempts import Attempt, Origin, Sender, digest, once
from autograder.facts.names import agrees, words
from autograder.facts.notes import Code, Note
from autograder.intake import loose
from autograder.intake.lifting import cells_of
from autograder.intake.notebooks import HAND_IN, LOST_ACCENTS, Cell, Notebook, Stamp
from autograder.intake.owners import Parcel
from autograder.intake.receipts import find_receipt, time_of
from autograder.intake.tree import RECEIPTS, File, stamps

MAX_NAMED = 8

_NO_ANSWER = "a célula guarda algo que não é uma resposta"
_EDITIONS = {"source": Code.SOURCE_EDITION, "study": Code.STUDY_EDITION}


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
    here = {q.exercise for q in assignment.questions if q.notebook in present}
    receipt, unreadable = find_receipt(parcel, assignment)
    sender, mixed = _signed(parcel.sender, group, received)
    books = [file.notebook for file in group if file.notebook]
    notes = [
        mixed,
        *_unused(group, assignment),
        Note(Code.BAD_TIMESTAMP) if unreadable else None,
        *(Note(_EDITIONS[book.edition]) for book in books if book.edition in _EDITIONS),
        *(Note(Code.SOLVED) for book in books if book.solved),
        *(note for name, (value, note) in chosen.items() if value is not None or name in here),
    ]
    named = (loose.id_in_name(file, [assignment]) for file in group if not file.notebook)
    received_at = parcel.account.time or time_of(receipt.timestamp)
    contents = sorted({digest(file.content) for file in group})
    content = digest(assignment.name, sender, contents, received_at, parcel.account.late)
    seen = (max((file.modified for file in group), default=0), 0)
    names = [node.name for node in sorted(group, key=lambda f: not f.notebook) or parcel.nodes]
    return Attempt(
        sender,
        {name: value for name, (value, _) in chosen.items() if value is not None},
        assignment.name,
        task=next((book.task for book in books if book.task), ""),
        id=content,
        content=content,
        source="".join(names[:1]) + (f" e mais {len(group) - 1}" if len(group) > 1 else ""),
        classroom=parcel.classroom,
        twins=parcel.twins,
        notebooks=tuple(sorted(present)),
        notes=once(notes),
        receipt=receipt,
        late=parcel.account.late,
        whole=any(book.edition == HAND_IN for book in books),
        login=any(book.login for book in books),
        named_id=next(filter(None, named), ""),
        received=received_at,
        created=max((book.created for book in books), default=0),
        first=seen,
        last=seen,
    )


def _signed(
    sender: Sender, group: Sequence[File], received: Sequence[File]
) -> tuple[Sender, Note | None]:
    """Add what was typed to a sender, and say so if the files give more than one person."""
    if sender.origin is Origin.NOTEBOOK or not (typed := stamps(*group) or stamps(*received)):
        return sender, None

    def fit(stamp: Stamp) -> tuple[bool, bool]:
        folder = bool({*words(sender.account)} & {stamp.id, *words(stamp.name)})
        return agrees(sender, stamp.name) or folder, bool(stamp.name and stamp.id)

    own = max(typed, key=fit)
    signed = replace(sender, typed_name=own.name, typed_id=own.id)
    if sender.group or len(loose.people(replace(stamp, id="") for stamp in typed)) == 1:
        return signed, None
    if len(loose.people(typed)) == 1:
        return signed, None
    shown = [f"{stamp.name} ({stamp.id})" if stamp.id else stamp.name for stamp in typed[:4]]
    more = " e outras" if len(typed) > 4 else ""
    return signed, Note(Code.SEVERAL_PEOPLE, detail=", ".join(shown) + more)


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


def _choose(question: Question, copies: Sequence[_Copy]) -> tuple[Value, Note | None]:
    """Return the answer that counts, and why there is none or what is odd about it."""
    name = question.exercise
    answered = sorted((c for c in copies if not is_blank(c.cell.value)), key=lambda c: c.rank)
    damaged = next((copy for copy in copies if copy.cell.damage), None)
    if not copies:
        return None, Note(Code.CELL_DELETED, name, f"{question.notebook}.ipynb")
    if not answered and damaged:
        return None, Note(Code.CELL_DAMAGED, name, damaged.file, damaged.cell.damage)
    if not answered:
        odd = [c for c in copies if not _is_shaped(c.cell.value or None, question.reference)]
        return None, Note(Code.CELL_DAMAGED, name, odd[0].file, _NO_ANSWER) if odd else None
    best, note = answered[-1], None
    if best.cell.doubt:
        code = Code.LOST_ACCENTS if best.cell.doubt == LOST_ACCENTS else Code.CELL_EDITED
        note = Note(code, name, best.file)
    elif rivals := [copy.file for copy in answered if copy.cell.value != best.cell.value]:
        code = Code.TWO_ANSWERS if rivals[-1] == best.file else Code.TWO_FILES
        note = Note(code, name, best.file, rivals[-1])
    elif damaged:
        note = Note(Code.BROKEN_COPY, name, damaged.file)
    return best.cell.value, note


def _is_shaped(blank: Value, reference: Value) -> bool:
    """Tell whether what is left of an erased answer has the form of a whole one."""
    if blank is None or not reference:
        return True
    if isinstance(blank, list) and isinstance(reference, list):
        return all(_is_shaped(part, reference[0]) for part in blank)
    if isinstance(blank, dict) and isinstance(reference, dict):
        return all(_is_shaped(part, reference.get(key)) for key, part in blank.items())
    return type(blank) is type(reference)


def _unused(group: Sequence[File], assignment: Assignment) -> list[Note]:
    """Name the files that gave nothing: those that were meant to, and then the attachments."""
    urgent, others = [], []
    for file in group:
        if file.refused or (file.fault and file.meant_as_work):
            urgent.append(Note(Code.WORK_UNREAD, file=file.name, detail=file.fault))
        elif file.fault and not file.name.lower().endswith(".svg"):
            others.append(Note(Code.FILE_UNREAD, file=file.name, detail=file.fault))
        elif (book := file.notebook) and book.stem not in assignment.notebooks:
            empty = Note(Code.NO_ANSWERS, file=file.name, detail=assignment.name)
            others += [] if cells_of(file, assignment) else [empty]
    named = [*urgent, *others]
    rest = len(named) - MAX_NAMED
    return named[:MAX_NAMED] + [Note(Code.MORE_FILES, detail=str(rest))] * (rest > 0)
