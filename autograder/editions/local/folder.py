"""Filling a student's folder with the course, without ever replacing a file."""

import shutil
from pathlib import Path

from aurora.errors import AuroraError
from autograder.editions.init import course_files
from autograder.editions.local.outline import Edition, outline
from autograder.invocation import COMMAND

EDITION_FOLDERS: dict[Edition, str] = {"study": "notebooks", "release": "release"}


def edition_folder(course: Path, edition: Edition) -> Path:
    folder = course / EDITION_FOLDERS[edition]
    if not any(folder.glob("*/*.ipynb")):
        raise AuroraError(f"Não há cadernos em {folder}. Gere-os com “{COMMAND} build”.")
    return folder


def prepare(folder: Path, course: Path, *, graded: bool) -> int:
    """Copy the files that the folder lacks, and count them. A hand-out is opened as it came."""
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
    holds_one_assignment = any(unit.folder == "." for unit in units)
    if holds_one_assignment or ("release" in editions and not graded):
        return 0
    original = edition_folder(course, "release" if graded else "study")
    return sum(
        _copy_if_absent(file, folder / file.relative_to(original))
        for file in course_files(original)
    )


def _copy_if_absent(file: Path, target: Path) -> bool:
    if target.exists() or target.is_symlink():
        return False
    target.parent.mkdir(parents=True, exist_ok=True)
    # A copy cut short by a full disk must not pass for the student's work on the next run.
    partial = target.with_name(f".{target.name}.partial")
    shutil.copyfile(file, partial)
    partial.replace(target)
    return True
