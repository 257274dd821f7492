"""Making a course folder from the one that ships with the package."""

import shutil
from pathlib import Path

from aurora.catalog.content import shipped_folder
from aurora.errors import AuroraError
from autograder.course import bundled

BUNDLED = ("source", "release", "notebooks", "nbgrader_config.py")


def course_files(path: Path) -> list[Path]:
    """List a file, or those under a folder, without checkpoints and other hidden ones."""
    if path.is_file():
        return [path]
    return sorted(
        file
        for file in path.rglob("*")
        if file.is_file()
        and not any(part.startswith((".", "__")) for part in file.relative_to(path).parts)
    )


def init_course(folder: Path) -> list[Path]:
    """Copy the course into a folder, and return the files that were there and were kept."""
    if folder.exists() and not folder.is_dir():
        raise AuroraError(f"{folder} é um arquivo. Escolha o nome de uma pasta.")
    kept = []
    originals = {name: bundled() / name for name in BUNDLED} | {"content": shipped_folder()}
    for name, original in originals.items():
        for file in course_files(original):
            target = folder / name / file.relative_to(original)
            if target.exists():
                kept.append(target)
                continue
            target.parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(file, target)
    return kept
