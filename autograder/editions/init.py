"""Making a course folder: a copy of the one that ships with the package, or an empty one."""

import re
import shutil
from pathlib import Path

import tomli_w

from aurora.catalog.content import shipped_folder
from aurora.errors import AuroraError
from autograder.course import Course, bundled
from autograder.editions.sources import cell_points
from autograder.grading import policy

EDITIONS = ("source", "release", "notebooks")

_ABOUT = """\
# O que o curso diz de si, na página inicial e nas devolutivas.
format = 1
{names}summary = "Leia, toque nas respostas e escreva com as suas palavras."
# Com true, o curso usa só o conteúdo desta pasta.
standalone = true

# O título de cada atividade, na ordem em que aparecem na página inicial. Por exemplo:
# semana1 = "Primeira semana"
[assignments]
"""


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


def init_course(folder: Path, *, empty: bool = False) -> list[Path]:
    """Fill a folder with a course, and return the files that were there and were kept."""
    if folder.exists() and not folder.is_dir():
        raise AuroraError(f"{folder} é um arquivo. Escolha o nome de uma pasta.")
    course = Course(folder)
    if (course.has_source or (folder / "content").is_dir()) and empty != _is_standalone(course):
        raise AuroraError(f"{folder} já tem outro curso. Escolha o nome de uma pasta nova.")
    settings = policy.TEMPLATE.read_text(encoding="utf-8")
    files: dict[Path, Path | str] = {
        folder / "nbgrader_config.py": bundled() / "nbgrader_config.py",
        folder / policy.FILE: settings.replace("agentes", "atividade") if empty else settings,
    }
    if empty:
        name = folder.resolve().name
        names = tomli_w.dumps({"name": name, "title": name})
        files[folder / "content" / "course.toml"] = _ABOUT.format(names=names)
        (folder / "source").mkdir(parents=True, exist_ok=True)
    else:
        files |= _shipped_course(course)
    kept = [target for target in files if target.exists()]
    for target, original in files.items():
        if target in kept:
            continue
        target.parent.mkdir(parents=True, exist_ok=True)
        if isinstance(original, Path):
            shutil.copyfile(original, target)
        else:
            target.write_text(original, encoding="utf-8")
    return kept


def _is_standalone(course: Course) -> bool:
    return course.catalog.about.standalone


def _shipped_course(course: Course) -> dict[Path, Path | str]:
    """Map each file to its original. Points that the folder's own cells already give are kept."""
    files: dict[Path, Path | str] = {
        course.root / file.relative_to(bundled()): file
        for edition in EDITIONS
        for file in course_files(bundled() / edition)
    }
    points = cell_points(course)
    for file in course_files(shipped_folder()):
        target = course.root / "content" / file.relative_to(shipped_folder())
        if file.name == "exercise.toml" and (own := points.get(file.parent.name)) is not None:
            text = file.read_text(encoding="utf-8")
            files[target] = re.sub(r"(?m)^points = .*", f"points = {own:g}", text, count=1)
        elif file.suffix == ".toml":
            files[target] = file
    return files
