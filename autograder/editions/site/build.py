"""Assembling the site, and putting it in place without touching files that aren't ours."""

import json
import shutil
import tempfile
from collections.abc import Callable
from importlib.util import find_spec
from pathlib import Path

from aurora.errors import AuroraError
from aurora.notebook import cells
from autograder.course import cell_sources
from autograder.editions.init import course_files
from autograder.editions.local.folder import edition_folder
from autograder.editions.local.home import start_page
from autograder.editions.local.outline import Edition, outline
from autograder.editions.site.lite import ASSETS, build_lite, student_config
from autograder.editions.site.packages import add_kernel
from autograder.editions.site.previews import add_previews
from autograder.editions.site.runtime import runtime
from autograder.invocation import COMMAND

MANIFEST = "aurora-site.json"
FORMAT = 1

# What the start page says about lessons that can't do everything in a browser.
LIMITS = {
    "laboratorios/03_framework_real.ipynb": (
        "O texto e os exercícios funcionam aqui. As demonstrações pedem a instalação local."
    )
}


def build_site(
    target: Path, course: Path, *, graded: bool, announce: Callable[[str], None] = lambda _: None
) -> None:
    if not all(map(find_spec, ("jupyterlite_core", "jupyterlite_pyodide_kernel", "pip"))):
        raise AuroraError(
            "Falta o JupyterLite para gerar o site. Na pasta do projeto, instale-o com: "
            'pip install ".[site]"'
        )
    edition: Edition = "release" if graded else "study"
    original = edition_folder(course, edition)
    if graded:
        check_hand_out(original)
    previous = _previous_entries(target)
    python = runtime(announce)
    announce("Gerando o site…")
    with tempfile.TemporaryDirectory(prefix="aurora-", ignore_cleanup_errors=True) as scratch:
        work = Path(scratch).resolve()
        for file in course_files(original):
            copy = work / "lessons" / file.relative_to(original)
            copy.parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(file, copy)
        site = build_lite(work, work / "lessons", edition)
        add_kernel(site, python, edition)
        add_previews(site)
        config = {**student_config(edition), "baseUrl": "./", "notes": LIMITS}
        page = start_page(outline(work / "lessons"), ASSETS, config)
        (site / "index.html").write_text(page, encoding="utf-8")
        (site / ".nojekyll").touch()  # or GitHub Pages drops the files that start with "_"
        _install(site, target, previous)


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


def _install(site: Path, target: Path, previous: set[str]) -> None:
    entries = sorted(path.name for path in site.iterdir())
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
    for name in entries:
        shutil.move(site / name, target / name)
