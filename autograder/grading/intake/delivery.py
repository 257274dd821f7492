"""A whole delivery: the assignment that it answers, its submissions, and what fitted nobody."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from aurora.errors import AuroraError
from aurora.notebook.cells import is_blank
from autograder.course import Assignment, Course
from autograder.grading.intake import lms
from autograder.grading.intake.answers import submission_of
from autograder.grading.intake.layout import class_level
from autograder.grading.intake.owners import Parcel, from_folder, parcels
from autograder.grading.intake.reading import Reader
from autograder.grading.intake.submission import Submission
from autograder.grading.intake.text import tidy
from autograder.grading.intake.tree import RECEIPTS, File, Folder, Node, files


@dataclass(frozen=True)
class Delivery:
    assignment: Assignment
    submissions: tuple[Submission, ...]
    warnings: tuple[str, ...] = ()


def receive(
    path: Path, course: Course, name: str | None = None, on_file: Callable[[], None] = lambda: None
) -> Delivery:
    """Read a zip, a folder or one file. With no name, the answers tell which assignment it is."""
    names = course.assignments()
    assignments = [course.assignment(known) for known in ([name] if name else names)]
    root = _read(path, course, on_file)
    assignment, *also = _answered(root, assignments)
    if path.resolve().name in names and isinstance(root, Folder):  # one student's ana/agentes
        root = replace(root, name=tidy(path.resolve().parent.name))
    label, nodes = class_level(root, names)
    warnings = [
        f"Há também respostas de {other.name}. Para corrigi-las, use --assignment {other.name}."
        for other in also
    ]
    strays = [node for node in nodes if isinstance(node, File) and _is_stray(node, assignment)]
    warnings += [
        f"{file.complaint} Ele não entrou na nota de ninguém." for file in strays if file.fault
    ]
    unwanted = {id(file) for file in strays}
    owned = parcels(label, [node for node in nodes if id(node) not in unwanted], assignment)
    submissions = [
        submission_of(parcel, assignment)
        for parcel in owned
        if _narrow(parcel, assignment.name, names)
    ]
    if not submissions:
        raise AuroraError(
            " ".join([f"Não encontrei entregas de {assignment.name} em {path}.", *warnings[:5]])
        )
    return Delivery(assignment, tuple(submissions), tuple(warnings))


def receive_student(folder: Path, student: str, assignment: Assignment) -> Submission:
    """Read one folder that is known to be this student's."""
    return submission_of(from_folder(tidy(student), [Reader().read(folder.resolve())]), assignment)


def _read(path: Path, course: Course, on_file: Callable[[], None]) -> Node:
    target, home = path.resolve(), course.root.resolve()
    if not target.exists():
        raise AuroraError(f"{path} não existe. Indique o zip ou a pasta com as entregas.")
    generated = [home / name for name in ("autograded", "feedback", "reports")]
    if target == home or (target.is_dir() and any(map(target.is_relative_to, generated))):
        raise AuroraError(f"{path} é do próprio curso. Indique o zip ou a pasta com as entregas.")
    root = Reader(home, on_file).read(target)
    if isinstance(root, File) and root.fault:
        raise AuroraError(f"O arquivo {path} {root.fault}.")
    return root


def _answered(root: Node, assignments: Sequence[Assignment]) -> list[Assignment]:
    """List the assignments that have answers here, the likeliest first."""
    cells = [cell for file in files(root) if file.notebook for cell in file.notebook.cells]
    found = Counter(cell.exercise for cell in cells if not is_blank(cell.value))
    found = found or Counter(cell.exercise for cell in cells)
    students = [
        sum(found[question.exercise] for question in assignment.questions)
        / (len(assignment.questions) or 1)
        for assignment in assignments
    ]
    seen = [(a, count) for a, count in zip(assignments, students, strict=True) if count]
    seen.sort(key=lambda pair: 2 * pair[1] < max(students))
    return [assignment for assignment, _ in seen] or [assignments[0]]


def _is_stray(file: File, assignment: Assignment) -> bool:
    """Tell a loose file that is nobody's attempt at this assignment."""
    if lms.account(file) or file.name in RECEIPTS:
        return file.name in RECEIPTS
    if file.notebook is None:
        return not file.meant_as_work or "/" in file.name or "\\" in file.name
    asked = {question.exercise for question in assignment.questions}
    cells = file.notebook.cells
    if not cells and file.notebook.stem:
        return file.notebook.stem not in assignment.notebooks
    return bool(cells) and not any(cell.exercise in asked for cell in cells)


def _narrow(parcel: Parcel, wanted: str, names: Sequence[str]) -> bool:
    """In nbgrader's `<student>/<assignment>/`, keep our assignment; tell if anything is left."""
    nodes: list[Node] = []
    for node in parcel.nodes:
        plain = isinstance(node, Folder) and not node.archive and not lms.account(node)
        children = node.children if isinstance(node, Folder) and plain else ()
        work = [c for c in children if isinstance(c, Folder) or c.meant_as_work or c.refused]
        if work and all(isinstance(child, Folder) and child.name in names for child in work):
            ours = [child for child in work if child.name == wanted]
            nodes += ours + [child for child in children if ours and child not in work]
        else:
            nodes.append(node)
    parcel.nodes = nodes
    return bool(nodes)
