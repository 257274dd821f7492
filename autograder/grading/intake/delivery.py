"""A whole delivery: its attempts, the assignments that they answer, and what fitted nobody."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from aurora.errors import AuroraError
from aurora.notebook.cells import is_blank
from autograder.course import Assignment, Course
from autograder.grading.intake import lms
from autograder.grading.intake.answers import attempts_of
from autograder.grading.intake.layout import levels
from autograder.grading.intake.lifting import cells_of
from autograder.grading.intake.owners import Parcel, parcels
from autograder.grading.intake.reading import Reader
from autograder.grading.intake.submission import Attempt, Origin, Sender
from autograder.grading.intake.text import tidy
from autograder.grading.intake.tree import RECEIPTS, File, Folder, Node, files
from autograder.grading.ordinary import to_grade


@dataclass(frozen=True)
class Delivery:
    assignments: tuple[Assignment, ...]
    attempts: tuple[Attempt, ...] = ()
    warnings: tuple[str, ...] = ()


def receive(
    path: Path, course: Course, name: str | None = None, on_file: Callable[[], None] = lambda: None
) -> Delivery:
    """Read a zip, a folder or one file. With no name, each answer goes to its own assignment."""
    names = course.assignments()
    assignments = [to_grade(course, known) for known in ([name] if name else names)]
    reader = Reader(course.root.resolve(), on_file, any(a.given for a in assignments))
    root = _read(path, course, reader)
    if path.resolve().name in names and isinstance(root, Folder):  # one student's ana/agentes
        root = replace(root, name=tidy(path.resolve().parent.name))
    likeliest = _likeliest([*files(root)], assignments) or assignments[0]
    attempts: list[Attempt] = []
    warnings = []
    for level in levels(root, names):
        owned, strays = parcels(level, assignments)
        usual = (level.nodes and _likeliest([*files(*level.nodes)], assignments)) or likeliest
        attempts += [a for parcel in owned for a in _attempts(parcel, usual, assignments, names)]
        warnings += [_left_out(file) for file in strays if file.name not in RECEIPTS]
    if not attempts:
        raise AuroraError(
            " ".join([f"Não encontrei entregas de {likeliest.name} em {path}.", *warnings[:5]])
        )
    answered = {attempt.assignment for attempt in attempts}
    found = tuple(assignment for assignment in assignments if assignment.name in answered)
    return Delivery(found, _seen(attempts, path), tuple(warnings))


def receive_student(folder: Path, student: str, assignment: Assignment) -> Delivery:
    """Read one folder that is known to be this student's."""
    node = Reader(whole=bool(assignment.given)).read(folder.resolve())
    parcel = Parcel(Sender(Origin.FOLDER, tidy(student), lasting=True), [node])
    attempts = attempts_of(parcel, [*files(node)], assignment)
    return Delivery((assignment,), _seen(attempts, folder))


def _read(path: Path, course: Course, reader: Reader) -> Node:
    target, home = path.resolve(), course.root.resolve()
    if not target.exists():
        raise AuroraError(f"{path} não existe. Indique o zip ou a pasta com as entregas.")
    generated = [home / name for name in ("autograded", "feedback", "reports")]
    if target == home or (target.is_dir() and any(map(target.is_relative_to, generated))):
        raise AuroraError(f"{path} é do próprio curso. Indique o zip ou a pasta com as entregas.")
    root = reader.read(target)
    if isinstance(root, File) and root.fault:
        signed = root.name.startswith("entrega-") or lms.account(root)
        if root.refused or root.name.lower().endswith(".zip") or not signed:
            raise AuroraError(f"O arquivo {path} {root.fault}.")
    return root


def _likeliest(received: Sequence[File], assignments: Sequence[Assignment]) -> Assignment | None:
    """Name the assignment that most of these files answer, or failing that are copies of."""
    if len(assignments) == 1:
        return assignments[0]
    answered: Counter[int] = Counter()
    blank: Counter[int] = Counter()
    for file in received[:: 1 + len(received) // 500]:
        for n, assignment in enumerate(assignments):
            for cell in (
                cells_of(file, assignment) if _is_for(file, assignment, assignments) else ()
            ):
                (blank if is_blank(cell.value) else answered)[n] += 1
    counts = answered or blank
    shares = {n: count / len(assignments[n].questions) for n, count in sorted(counts.items())}
    return assignments[max(shares, key=shares.__getitem__)] if shares else None


def _is_for(file: File, assignment: Assignment, assignments: Sequence[Assignment]) -> bool:
    """Go by the answers, or where two assignments ask the same, by what the file says it is."""
    if file.notebook is None:
        said = (a for a in assignments if f"entrega-{a.name}-" in file.name)
    else:
        said = (a for a in assignments if a.name == file.notebook.assignment and cells_of(file, a))
    if (named := max(said, key=lambda a: len(a.name), default=None)) is None:
        return bool(cells_of(file, assignment))
    shared = {q.exercise for q in named.questions} & {q.exercise for q in assignment.questions}
    return named is assignment or (not shared and bool(cells_of(file, assignment)))


def _attempts(
    parcel: Parcel, usual: Assignment, assignments: Sequence[Assignment], names: Sequence[str]
) -> Iterator[Attempt]:
    """Give each assignment its files. What can't be placed goes with the class's usual one."""
    if exchange := _by_assignment(parcel, names):
        for assignment in (a for a in assignments if a.name in exchange):
            nodes = exchange[assignment.name]
            filed = replace(parcel, sender=replace(parcel.sender, lasting=True), nodes=nodes)
            yield from attempts_of(filed, [*files(*nodes)], assignment)
        return
    received = list(files(*parcel.nodes))
    own = {a.name: [f for f in received if _is_for(f, a, assignments)] for a in assignments}
    placed = {id(file) for found in own.values() for file in found}
    rest = [file for file in received if id(file) not in placed]
    begun = [a for a in assignments if any(_is_begun(file, a) for file in own[a.name])]
    # An LMS's download is of one assignment: whoever sent another's file has a row in it too.
    if not begun or (parcel.sender.lms and parcel.sender.account and usual not in begun):
        begun.insert(0, usual)
    home = usual if usual in begun else begun[0]
    for assignment in begun:
        found = own[assignment.name] + (rest if assignment is home else [])
        strange = not any(cells_of(file, assignment) for file in received)
        if len(assignments) < len(names) and strange and _is_anothers(parcel, received):
            continue
        yield from attempts_of(parcel, found or received, assignment)


def _is_begun(file: File, assignment: Assignment) -> bool:
    found = cells_of(file, assignment)
    return not file.notebook or any(cell.damage or not is_blank(cell.value) for cell in found)


def _is_anothers(parcel: Parcel, received: Sequence[File]) -> bool:
    """Tell loose answers to an assignment that the teacher left out of this run."""
    loose = parcel.sender.origin is Origin.NOTEBOOK
    return loose and all(file.notebook and file.notebook.cells for file in received)


def _by_assignment(parcel: Parcel, names: Sequence[str]) -> dict[str, list[Node]]:
    """Open nbgrader's `<student>/<assignment>/`. Any other layout gives nothing."""
    match parcel.nodes:
        case [Folder(archive=False, children=children)] if not parcel.sender.lms:
            work = [c for c in children if isinstance(c, Folder) or c.meant_as_work or c.refused]
            if all(isinstance(child, Folder) and child.name in names for child in work):
                beside = [child for child in children if child not in work]
                return {child.name: [child, *beside] for child in work}
    return {}


def _seen(attempts: Sequence[Attempt], path: Path) -> tuple[Attempt, ...]:
    """Note where these came from. A zip's own time breaks ties between its entries and others."""
    status, where = path.stat(), str(path.resolve())
    seen = [(a.first[0], a.first[0] if path.is_dir() else status.st_mtime) for a in attempts]
    return tuple(
        replace(attempt, path=where, first=sighting, last=sighting)
        for attempt, sighting in zip(attempts, seen, strict=True)
    )


def _left_out(file: File) -> str:
    cause = file.complaint if file.fault else f"O caderno “{file.name}” é de outra atividade."
    return f"{cause} Ele não entrou na nota de ninguém."
