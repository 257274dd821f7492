"""Making a course folder: a copy of the one that ships with the package, or an empty one."""

import re
import shutil
from pathlib import Path

import tomli_w

from aurora.catalog.content import shipped
from aurora.errors import AuroraError
from autograder.course import Course, bundled
from autograder.files import course_files
from autograder.publishing import seeds, sources
from autograder.publishing.carrying import preparing, public_content
from autograder.rules import policy

__all__ = ["course_files", "init_course"]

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


def init_course(folder: Path, *, empty: bool = False, turma: str | None = None) -> list[Path]:
    """Fill a folder with a course, and return the files that were there and were kept.

    A new course draws a seed of its own, unless it is given `turma`.
    """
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
        files |= _shipped_course(course, turma or seeds.new_seed())
    kept = [target for target in files if target.exists()]
    for target, original in files.items():
        if target in kept:
            continue
        target.parent.mkdir(parents=True, exist_ok=True)
        if isinstance(original, Path):
            shutil.copyfile(original, target)
        else:
            target.write_text(original, encoding="utf-8")
    course = Course(folder)
    for path in files.keys() - set(kept):
        if path.suffix == ".ipynb" and path.parents[1].name != "source":
            _carry_content(course, path)
    return kept


def _carry_content(course: Course, path: Path) -> None:
    """Do to a copied notebook what `build` would, without the seconds that nbgrader takes."""
    notebook = sources.read_notebook(path)
    if content := public_content(course.catalog, sources.answer_cells(notebook)):
        sources.replace_code(notebook, preparing({}), preparing(content))
        sources.write_notebook(path, notebook)


def _is_standalone(course: Course) -> bool:
    return course.catalog.about.standalone


def _shipped_course(course: Course, turma: str) -> dict[Path, Path | str]:
    """Map each file to its original. What the folder's own cells already use is kept."""
    files: dict[Path, Path | str] = {
        course.root / file.relative_to(bundled()): file
        for edition in EDITIONS
        for file in course_files(bundled() / edition)
    }
    points = sources.cell_points(course)
    begun = any(name.split("/")[1] in points for name in seeds.seed_files(shipped()))
    catalog = shipped() if begun else shipped().overlaid(seeds.reseeded(shipped(), turma))
    for name, original in catalog.files.items():
        file = Path(name)
        if file.name == "exercise.toml" and (own := points.get(file.parent.name)) is not None:
            original = re.sub(r"(?m)^points = .*", f"points = {own:g}", catalog.text(name), count=1)
        if file.suffix == ".toml":
            files[course.root / "content" / file] = original
    return files
