"""The sample class as Moodle would deliver it, with the mishaps that real classes have."""

import io
import json
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from zipfile import ZIP_DEFLATED, BadZipFile, ZipFile

from aurora.errors import AuroraError
from aurora.notebook import cells
from autograder.course import Assignment, Course
from autograder.demo.students import SampleStudent, sample_student
from autograder.editions.init import init_course

ASSIGNMENT = "agentes"
MAX_STUDENTS = 5_000

_SIGNATURE = b"Oficinas Aurora: turma ficticia"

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
    draft = folder / ".turma.zip.tmp"
    with ZipFile(draft, "w", ZIP_DEFLATED) as archive:
        archive.comment = _SIGNATURE
        for number in range(students):
            student = sample_student(assignment, number)
            if number % 30 == 11:  # copies a classmate's last answer
                last = assignment.questions[-1].exercise
                copied = sample_student(assignment, number - 1).answers[last]
                student = replace(student, answers=student.answers | {last: copied})
            files = notebooks(course, assignment, student)
            files = _MISHAPS.get(number % 30, dict)(files)
            for name, content in files.items():
                archive.writestr(
                    f"{student.name}_{101 + number}_assignsubmission_file/{name}", content
                )
    return draft.replace(path)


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
