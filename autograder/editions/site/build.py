"""Assembling the site, and putting it in place without touching files that aren't ours."""

import json
import shutil
from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

from aurora.catalog.checking import one_of
from aurora.errors import AuroraError
from aurora.notebook import cells
from autograder.course import Course, cell_sources
from autograder.editions.handout import write_hand_out
from autograder.editions.local.folder import edition_folder
from autograder.editions.local.outline import Edition, Unit, about, outline
from autograder.editions.site.pages import Files, site_files
from autograder.editions.site.runtime import runtime
from autograder.editions.site.scorm import is_package, package
from autograder.files import course_files, write_whole
from autograder.invocation import COMMAND
from autograder.rules.tasks import task_named

MANIFEST = "aurora-site.json"
FORMAT = 1


def build_site(
    target: Path,
    course: Path,
    *,
    graded: bool,
    scorm: bool = False,
    assignments: Sequence[str] = (),
    task: str = "",
    announce: Callable[[str], None] = lambda _: None,
) -> None:
    """Write a site's folder, or a SCORM package's zip, of a course, some assignments or a task."""
    if task and (assignments or not graded):
        raise AuroraError("Uma tarefa vale nota e já tem a sua atividade: peça só a tarefa.")
    _check_kind(target, scorm)
    edition: Edition = "release" if graded else "study"
    with TemporaryDirectory(prefix="aurora-", ignore_cleanup_errors=True) as scratch:
        folder, title = edition_folder(course, edition), ""
        if task:
            chosen = task_named(Course(course), task)
            write_hand_out(Course(course), chosen, folder := Path(scratch, task))
            title = chosen.title
        elif assignments:
            folder = _only(assignments, folder, Path(scratch))
        if graded:
            check_hand_out(folder)
        units = _units(folder, title)
        previous = set() if scorm else _previous_entries(target)
        python = runtime(announce)
        announce("Gerando o pacote…" if scorm else "Gerando o site…")
        site = site_files(folder, units, edition, python, lms=scorm)
    if scorm:
        write_whole(target, package(site, title or about(units).name))
    else:
        _install(site, target, previous)


def _check_kind(target: Path, scorm: bool) -> None:
    zipped = target.suffix.lower() == ".zip"
    if scorm and (not zipped or target.is_dir()):
        raise AuroraError("Um pacote SCORM é um arquivo. Dê a ele um nome como curso.zip.")
    if scorm and target.exists() and not is_package(target):
        raise AuroraError(f"{target} já existe, e não é um pacote do curso. Escolha outro nome.")
    if zipped and not scorm and not target.is_dir():
        raise AuroraError("Para um pacote .zip, acrescente --scorm. Para um site, dê uma pasta.")


def _only(assignments: Sequence[str], edition: Path, scratch: Path) -> Path:
    known = [unit.assignment for unit in outline(edition)]
    for name in assignments:
        if name not in known:
            raise AuroraError(f"A atividade {one_of(name, known)}")
        shutil.copytree(edition / name, scratch / name, dirs_exist_ok=True)
    return scratch


def _units(folder: Path, title: str) -> list[Unit]:
    units = outline(folder)
    damaged = [lesson.path for unit in units for lesson in unit.lessons if not lesson.catalog]
    if damaged or not units:
        raise AuroraError(
            f"Não foi possível ler {folder.joinpath(*damaged[:1])}. "
            f"Gere os cadernos de novo com “{COMMAND} build”."
        )
    return [replace(unit, title=title) for unit in units]


def check_hand_out(release: Path) -> None:
    """Refuse to publish a notebook that isn't a blank hand-out: it could hold the key."""
    for path in (file for file in course_files(release) if file.suffix == ".ipynb"):
        try:
            notebook = json.loads(path.read_bytes())
            sources = cell_sources(notebook, "code")
            answers = [cells.parse(source).value for source in sources if cells.exercise_of(source)]
            blank = notebook["metadata"]["aurora"]["edition"] == "release"
        except (ValueError, KeyError, TypeError, cells.DamagedCellError):
            blank = False
        if not (blank and cells.is_blank(answers)):
            raise AuroraError(
                f"{path} não é um caderno em branco para distribuir, e pode conter as soluções. "
                f"Gere release/ de novo com “{COMMAND} build”."
            )


def _previous_entries(target: Path) -> set[str]:
    """Name what an earlier build put in the folder, which is all that this one may remove."""
    if target.exists() and not target.is_dir():
        raise AuroraError(f"{target} é um arquivo. Escolha o nome de uma pasta.")
    present = {path.name for path in target.glob("*")}
    try:
        return present & set(json.loads((target / MANIFEST).read_bytes())["entries"])
    except (OSError, ValueError, KeyError, TypeError):
        if any(not name.startswith(".") and name != "CNAME" for name in present):
            raise AuroraError(
                f"A pasta {target} já tem outros arquivos, e nada foi alterado. "
                "Escolha uma pasta nova ou vazia."
            ) from None
        return present & {".nojekyll"}


def _install(site: Files, target: Path, previous: set[str]) -> None:
    entries = sorted({name.partition("/")[0] for name in site})
    for name in set(entries) - previous:
        if (target / name).exists():
            raise AuroraError(f"{target / name} não é do site. Tire-o de lá e tente de novo.")
    target.mkdir(parents=True, exist_ok=True)
    for path in (target / name for name in previous):
        if path.is_dir() and not path.is_symlink():
            shutil.rmtree(path)
        else:
            path.unlink()
    # Written before the files, so that a build that is cut short can be run again.
    manifest = json.dumps({"format": FORMAT, "entries": entries}, indent=1)
    (target / MANIFEST).write_text(manifest, encoding="utf-8")
    for name, content in site.items():
        (target / name).parent.mkdir(parents=True, exist_ok=True)
        (target / name).write_bytes(content)
