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
from autograder.course import Assignment, Course
from autograder.demo.duty import duty_answers
from autograder.demo.students import SampleStudent, identity, sample_student
from autograder.editions.init import init_course

ASSIGNMENT = "agentes"
MAX_STUDENTS = 5_000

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
    return _deliver(path, (_lessons(course, assignment, number) for number in range(students)))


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
    return _deliver(path, (_duty(course, assignment, number) for number in range(students)))


def _deliver(path: Path, submissions: Iterable[Files]) -> Path:
    draft = path.with_name(f".{path.name}.tmp")
    with ZipFile(draft, "w", ZIP_DEFLATED) as archive:
        archive.comment = _SIGNATURE
        for number, files in enumerate(submissions):
            owner = f"{identity(number)[0]}_{101 + number}_assignsubmission_file"
            for name, content in files.items():
                archive.writestr(f"{owner}/{name}", content)
    return draft.replace(path)


def _lessons(course: Course, assignment: Assignment, number: int) -> Files:
    student = sample_student(assignment, number)
    if number % 30 == 11:  # copies a classmate's last answer
        last = assignment.questions[-1].exercise
        copied = sample_student(assignment, number - 1).answers[last]
        student = replace(student, answers=student.answers | {last: copied})
    return _MISHAPS.get(number % 30, dict)(notebooks(course, assignment, student))


def _duty(course: Course, assignment: Assignment, number: int) -> Files:
    name, student = identity(number)
    _, author = identity(number - (number % 30 == 11))  # hands in a classmate's cases
    notebook = cases.hand_in(
        assignment.name, name, student, duty_answers(course, assignment, author)
    )
    content = json.dumps(notebook, ensure_ascii=False).encode()
    return {f"entrega-{assignment.name}-{student}.ipynb": content}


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
