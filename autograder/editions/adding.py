"""`aurora new`: a working sample of an exercise, a scenario or a workplace, in a course folder."""

import re
from collections.abc import Mapping
from pathlib import Path

from aurora.catalog import Catalog, Exercise
from aurora.catalog.checking import one_of
from aurora.errors import AuroraError
from aurora.notebook.cells import Value
from autograder.course import Course
from autograder.editions import sources
from autograder.editions.proofing import SAMPLES, sample_reference, scripted_rows
from autograder.files import DEVICES
from autograder.invocation import COMMAND

_ID = re.compile(r"[A-Za-z0-9][A-Za-z0-9_-]{0,47}(?<!-nota)")
_ASSIGNMENT = re.compile(r"\w[\w-]{0,63}")
_NOTEBOOK = "exercicios"


def sample_kinds() -> list[str]:
    return sorted(path.name for path in SAMPLES.iterdir())


def add(course: Course, kind: str, name: str, assignment: str | None = None) -> list[Path]:
    """Add a sample, and return the files to edit. Nothing that exists is replaced."""
    if kind not in sample_kinds():
        raise AuroraError(f"O tipo {one_of(kind, sample_kinds())}")
    if not _ID.fullmatch(name) or DEVICES.fullmatch(name):
        raise AuroraError(
            f"“{name}” não serve como id. Use até 48 letras sem acento, números, - e _, "
            "como em ciclo_da_agua."
        )
    if not (course.has_source or (course.root / "content").is_dir()):
        raise AuroraError(
            f"{course.root.resolve()} não é uma pasta de curso. Crie uma com "
            f"“{COMMAND} init PASTA”, ou indique-a com --course."
        )
    files = _sample_files(kind, name)
    _refuse_taken(course.catalog, files)
    written = [course.root / "content" / file for file in files]
    if asked := f"exercises/{name}/exercise.toml" in files:
        path, notebook = _notebook(course, assignment)
        _append(notebook, path, course.catalog.overlaid(files).exercise(name))
        written.append(path)
    for file, text in files.items():
        (target := course.root / "content" / file).parent.mkdir(parents=True, exist_ok=True)
        target.write_text(text, encoding="utf-8")
    if asked:
        sources.write_notebook(path, notebook)
    return written


def _sample_files(kind: str, name: str) -> dict[str, str]:
    places = {"scenario": f"scenarios/{name}.toml", "workplace": f"workplaces/{name}.toml"}
    return {
        places.get(path.stem, f"exercises/{name}/{path.name}"): (
            path.read_text(encoding="utf-8").replace("{{id}}", name)
        )
        for path in sorted((SAMPLES / kind).glob("*.toml"))
    }


def _refuse_taken(catalog: Catalog, files: Mapping[str, str]) -> None:
    taken = {name.casefold(): name for name in catalog.files}  # as Windows and macOS compare them
    for file in files:
        if found := taken.get(file.casefold()):
            raise AuroraError(f"Já existe content/{found}. Edite-o, ou escolha outro id.")


def _notebook(course: Course, assignment: str | None) -> tuple[Path, sources.Json]:
    """Find the notebook that `new` made at the end of an assignment, or else start one."""
    known = course.assignments() if course.has_source else []
    if assignment is None:
        titled = (name for name in course.catalog.about.assignments if name in known)
        assignment = next(titled, known[0] if known else "atividade")
    assignment = next((n for n in known if n.casefold() == assignment.casefold()), assignment)
    if assignment not in known and (
        not _ASSIGNMENT.fullmatch(assignment) or DEVICES.fullmatch(assignment)
    ):
        raise AuroraError(
            f"“{assignment}” não serve como nome de atividade. Use letras, números, - e _, como "
            "em semana1. O título que os estudantes leem fica em content/course.toml."
        )
    folder = course.root / "source" / assignment
    paths = sorted(folder.glob("[!.]*.ipynb"))
    if ours := [path for path in paths if path.stem.endswith(f"_{_NOTEBOOK}")]:
        return ours[-1], sources.read_notebook(ours[-1])
    stem = f"{len(paths) + 1:02}_{_NOTEBOOK}"
    title = "Mais exercícios" if paths else "Exercícios"
    return folder / f"{stem}.ipynb", sources.new_notebook(assignment, stem, title)


def _append(notebook: sources.Json, path: Path, exercise: Exercise) -> None:
    added = sources.exercise_cells(exercise.id, _reference(exercise), exercise.points or 0)
    if {cell["id"] for cell in added} & {cell.get("id") for cell in notebook["cells"]}:
        raise AuroraError(f"{path} já tem uma célula chamada “{exercise.id}”. Escolha outro id.")
    notebook["cells"] += added


def _reference(exercise: Exercise) -> Value:
    if exercise.kind == "simulation":
        return scripted_rows(exercise)
    return sample_reference(exercise.kind)
