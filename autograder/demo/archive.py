"""The sample class as Moodle would deliver it, with the mishaps that real classes have."""

import io
import json
from collections.abc import Callable, Iterable
from dataclasses import replace
from pathlib import Path
from zipfile import ZIP_DEFLATED, BadZipFile, ZipFile

from aurora.errors import AuroraError
from aurora.notebook import cells
from autograder import cases
from autograder.course import Assignment, Course, bundled
from autograder.demo.duty import duty_answers
from autograder.demo.students import SampleStudent, identity, sample_student
from autograder.editions.init import init_course
from autograder.files import write_whole

ASSIGNMENT = "agentes"
MAX_STUDENTS = 5_000
FIRST_PARTICIPANT = 101

_SIGNATURE = b"Oficinas Aurora: turma ficticia"
_USUAL = f"""
# A demonstração tem duas atividades com notas. Sem --assignment, vale esta.
c.Aurora.assignment = "{ASSIGNMENT}"
"""

Files = dict[str, bytes]


def make_demo(folder: Path, students: int) -> Path:
    """Make a course with the sample class in it, and return the class's zip."""
    if not 1 <= students <= MAX_STUDENTS:
        raise AuroraError(f"Use --students com um número de 1 a {MAX_STUDENTS}.")
    path = folder / "turma.zip"
    if (path.exists() or (folder / "gradebook.db").exists()) and not _is_sample(path):
        raise AuroraError(f"{folder} já tem uma turma. Escolha outra pasta para a demonstração.")
    init_course(folder)
    course = Course(folder)
    assignment = course.assignment(ASSIGNMENT)
    lessons = (under(n, _lessons(course, assignment, n)) for n in range(students))
    return deliver(path, lessons)


def make_duty_demo(folder: Path, students: int) -> Path:
    """Add the same class's hand-ins for plantão to a sample course, and return their zip."""
    path = folder / f"turma-{cases.ASSIGNMENT}.zip"
    if path.exists() and not _is_sample(path):
        raise AuroraError(f"{folder} já tem uma turma. Escolha outra pasta para a demonstração.")
    course = Course(folder)
    assignment = course.assignment(cases.ASSIGNMENT)
    config = folder / "nbgrader_config.py"
    if _USUAL not in (settings := config.read_text(encoding="utf-8")):
        config.write_text(settings + _USUAL, encoding="utf-8")
    duties = (under(n, _duty(course, assignment, n), first=5101) for n in range(students))
    return deliver(path, duties)


def deliver(path: Path, submissions: Iterable[Files]) -> Path:
    with ZipFile(buffer := io.BytesIO(), "w") as archive:
        archive.comment = _SIGNATURE
        for files in submissions:
            for name, content in files.items():
                archive.writestr(name, content, ZIP_DEFLATED)
    write_whole(path, buffer.getvalue())
    return path


def under(number: int, files: Files, first: int = FIRST_PARTICIPANT) -> Files:
    """Put a student's files in their Moodle folder. Each assignment numbers its people anew."""
    owner = f"{identity(number)[0]}_{first + number}_assignsubmission_file"
    return {f"{owner}/{name}": content for name, content in files.items()}


def one_file(assignment: str, student: SampleStudent, **about: object) -> Files:
    """Write the file that the start page downloads."""
    notebook = cases.hand_in(assignment, student.name, student.id, student.answers)
    notebook["metadata"]["aurora"] |= about
    content = json.dumps(notebook, ensure_ascii=False).encode()
    return {f"entrega-{assignment}-{student.id}.ipynb": content}


def _lessons(course: Course, assignment: Assignment, number: int) -> Files:
    student, last = sample_student(assignment, number), assignment.questions[-1]
    if number == 11:  # copies a classmate's last answer
        copied = sample_student(assignment, number - 1).answers[last.exercise]
        student = replace(student, answers=student.answers | {last.exercise: copied})
    elif number == 14:  # finds the reference
        student = replace(student, answers=student.answers | {last.exercise: last.reference})
    elif number == 19:  # picks up a file that someone left on the school's computer
        student = replace(student, name="Zeca de Outra Turma", id="DEMO9999")
    return _MISHAPS.get(number % 60, dict)(notebooks(course, assignment, student))


def _duty(course: Course, assignment: Assignment, number: int) -> Files:
    name, id = identity(number)
    _, author = identity(number - (number == 11))  # hands in a classmate's cases
    dealer = Course(bundled()) if number == 23 else course  # answers the public course's
    student = SampleStudent(name, id, duty_answers(dealer, assignment, author))
    return one_file(assignment.name, student, **({"solved": True} if number == 15 else {}))


def _is_sample(path: Path) -> bool:
    try:
        with ZipFile(path) as archive:
            return archive.comment == _SIGNATURE
    except (BadZipFile, OSError):
        return False


def notebooks(course: Course, assignment: Assignment, student: SampleStudent) -> Files:
    """Fill in the hand-out as the widgets would."""
    files = {}
    for stem in assignment.notebooks:
        path = course.root / "release" / assignment.name / f"{stem}.ipynb"
        notebook = json.loads(path.read_bytes())
        notebook["metadata"]["aurora"]["student"] = {"name": student.name, "id": student.id}
        for cell in notebook["cells"]:
            exercise = cells.exercise_of("".join(cell["source"]))
            if cell["cell_type"] == "code" and exercise in student.answers:
                cell["source"] = cells.render(exercise, student.answers[exercise])
        files[f"{stem}.ipynb"] = json.dumps(notebook, ensure_ascii=False).encode()
    return files


def _renamed(files: Files) -> Files:
    return {f"Cópia de {name}.txt": content for name, content in files.items()}


def _zipped(files: Files) -> Files:
    buffer = io.BytesIO()
    with ZipFile(buffer, "w", ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(f"meu-curso/{name}", content)
    return {"trabalho.zip": buffer.getvalue()}


def _saved_by_notepad(files: Files) -> Files:
    return {name: content.decode().encode("utf-16") for name, content in files.items()}


def _one_missing(files: Files) -> Files:
    return dict(list(files.items())[:-1])


def _one_cut_short(files: Files) -> Files:
    name = next(iter(files))
    return files | {name: files[name][:500]}


def _one_as_pdf(files: Files) -> Files:
    first, *rest = files
    return {name: files[name] for name in rest} | {f"{Path(first).stem}.pdf": b"%PDF-1.7\n"}


_MISHAPS: dict[int, Callable[[Files], Files]] = {
    2: _renamed,
    4: _one_missing,
    7: _zipped,
    13: _one_cut_short,
    17: _saved_by_notepad,
    22: _one_as_pdf,
}
