"""Filling a student's folder with the course, without ever replacing their work."""

import os
from collections.abc import Callable
from pathlib import Path

from aurora.catalog import shipped
from aurora.errors import AuroraError
from autograder.course import bundled
from autograder.editions.local.outline import Edition, about, outline
from autograder.editions.local.updating import ORIGINALS, update
from autograder.files import course_files, write_whole
from autograder.invocation import COMMAND

EDITION_FOLDERS: dict[Edition, str] = {"study": "notebooks", "release": "release"}


def edition_folder(course: Path, edition: Edition) -> Path:
    folder = course / EDITION_FOLDERS[edition]
    if not any(folder.glob("*/*.ipynb")):
        raise AuroraError(f"Não há cadernos em {folder}. Gere-os com “{COMMAND} build”.")
    return folder


def holds_foreign_notebooks(folder: Path) -> bool:
    """Tell whether a folder has course notebooks that no teacher's course folder put there."""
    return not (folder / ORIGINALS).is_dir() and bool(outline(folder))


def prepare(
    folder: Path, course: Path, *, graded: bool, announce: Callable[[str], None] = lambda _: None
) -> int:
    """Copy the files that the folder lacks, and count them. A hand-out is opened as it came.

    A teacher's course also brings its changes to the files that it gave the folder before.
    """
    if folder.exists() and not folder.is_dir():
        raise AuroraError(f"{folder} é um arquivo. Escolha o nome de uma pasta.")
    units = outline(folder)
    editions = {unit.edition for unit in units}
    if "source" in editions or (folder / "source").is_dir():
        raise AuroraError(
            f"{folder.resolve()} é uma pasta de professor, com as soluções. "
            f"Para estudar, escolha outra: {COMMAND} study meu-curso"
        )
    if graded and "study" in editions:
        raise AuroraError(
            f"{folder} já guarda a edição de estudo livre, e nada foi alterado. Para a edição "
            f"que vale nota, escolha outra pasta: {COMMAND} study minha-entrega --graded"
        )
    own = course.resolve() != bundled()
    carrying = (
        lesson.catalog not in (None, shipped()) for unit in units for lesson in unit.lessons
    )
    from_a_teacher = (folder / ORIGINALS).is_dir() or any(carrying)
    if from_a_teacher and not own:
        return 0
    holds_one_assignment = any(unit.folder == "." for unit in units)
    if holds_one_assignment or ("release" in editions and not graded):
        return 0
    original = edition_folder(course, "release" if graded else "study")
    if own and holds_foreign_notebooks(folder):
        raise AuroraError(
            f"{folder} já guarda cadernos de “{about(units).name}”, e nada foi alterado. Para o "
            f"curso de {course}, escolha outra pasta: {COMMAND} study outra-pasta --course {course}"
        )
    files = {file.relative_to(original): file.read_bytes() for file in course_files(original)}
    missing = [name for name in files if not os.path.lexists(folder / name)]
    if own:
        update(folder, files, announce)
    for name in missing:
        write_whole(folder / name, files[name])
    return len(missing)
