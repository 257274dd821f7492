"""Assembling the site, and putting it in place without touching files that aren't ours."""

import json
import shutil
from collections.abc import Callable
from pathlib import Path

from aurora.errors import AuroraError
from aurora.notebook import cells
from autograder.course import cell_sources
from autograder.editions.init import course_files
from autograder.editions.local.folder import edition_folder
from autograder.editions.local.outline import Edition, outline
from autograder.editions.site.pages import Files, site_files
from autograder.editions.site.runtime import runtime
from autograder.invocation import COMMAND

MANIFEST = "aurora-site.json"
FORMAT = 1


def build_site(
    target: Path, course: Path, *, graded: bool, announce: Callable[[str], None] = lambda _: None
) -> None:
    edition: Edition = "release" if graded else "study"
    folder = edition_folder(course, edition)
    if graded:
        check_hand_out(folder)
    units = outline(folder)
    damaged = [lesson.path for unit in units for lesson in unit.lessons if not lesson.catalog]
    if damaged or not units:
        raise AuroraError(
            f"Não foi possível ler {folder.joinpath(*damaged[:1])}. "
            f"Gere os cadernos de novo com “{COMMAND} build”."
        )
    previous = _previous_entries(target)
    python = runtime(announce)
    announce("Gerando o site…")
    _install(site_files(folder, units, edition, python), target, previous)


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
