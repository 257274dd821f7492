"""`aurora new`: a working sample of an exercise, a scenario or a workplace, in a course folder."""

import re
from collections.abc import Mapping
from pathlib import Path

from aurora.catalog import Catalog, Exercise
from aurora.catalog.checking import one_of
from aurora.errors import AuroraError
from aurora.notebook.cells import Value
from autograder.course import Course, text_digest
from autograder.editions.proofing import SAMPLES, sample_reference, scripted_rows
from autograder.files import DEVICES, write_whole
from autograder.invocation import COMMAND
from autograder.publishing import sources
from autograder.rules.tasks import steps_of

_ID = re.compile(r"[A-Za-z0-9][A-Za-z0-9_-]{0,47}(?<!-nota)")
_ASSIGNMENT = re.compile(r"\w[\w-]{0,63}")
_TYPED = ("text", "fill")


def sample_kinds() -> list[str]:
    return sorted(path.name for path in SAMPLES.iterdir())


def add(
    course: Course, kind: str, name: str, assignment: str | None = None, step: int | None = None
) -> list[Path]:
    """Add a sample, and return the files to edit. Nothing that exists is replaced."""
    files = planned(course, kind, name, assignment, step)
    for path, text in files.items():
        write_whole(path, text)
    return [path for path in files if path.suffix != ".ipynb" or kind not in _TYPED]


def planned(
    course: Course, kind: str, name: str, assignment: str | None, step: int | None
) -> dict[Path, str]:
    """Return the text of each file that adding a sample writes, its notebook last."""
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
    written = {course.root / "content" / file: text for file, text in files.items()}
    if kind in _TYPED:
        written[course.model_answer(name)] = f"{sample_reference(kind)}\n"
    if f"exercises/{name}/exercise.toml" in files:
        path, notebook = _notebook(course, _assignment(course, assignment), step)
        _insert(notebook, path, course.catalog.overlaid(files).exercise(name))
        written[path] = sources.as_json(notebook)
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


def _assignment(course: Course, assignment: str | None) -> str:
    """Name the assignment meant, which is the first unless said, and may be a new one."""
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
    return assignment


def _notebook(course: Course, assignment: str, step: int | None) -> tuple[Path, sources.Json]:
    """Open a step, which is the last unless said. The number after the last starts a new one."""
    folder = course.root / "source" / assignment
    steps = steps_of(course.assignment(assignment)) if any(folder.glob("[!.]*.ipynb")) else {}
    last = max((number for number in steps if isinstance(number, int)), default=0)
    number = (last or 1) if step is None else step
    if number in steps:
        path = folder / f"{steps[number]}.ipynb"
        return path, sources.read_notebook(path)
    if number != last + 1:
        valid = "".join(f"{known}, " for known in steps)
        raise AuroraError(
            f"A atividade {assignment} não tem o passo {step}. "
            f"Valem: {valid}{last + 1} (um passo novo)."
        )
    stem, title = f"{number:02}_exercicios", "Mais exercícios" if steps else "Exercícios"
    return folder / f"{stem}.ipynb", sources.new_notebook(assignment, stem, title)


def _insert(notebook: sources.Json, path: Path, exercise: Exercise) -> None:
    reference = _reference(exercise)
    added = sources.exercise_cells(exercise.id, reference, exercise.points or 0)
    if {cell["id"] for cell in added} & {cell.get("id") for cell in notebook["cells"]}:
        raise AuroraError(f"{path} já tem uma célula chamada “{exercise.id}”. Escolha outro id.")
    if isinstance(reference, str):
        added[0]["metadata"]["aurora"]["copied"] = text_digest(reference)
    if notebook.get("nbformat_minor", 0) < 5:  # its cells may have no id
        added = [{key: cell[key] for key in cell.keys() - {"id"}} for cell in added]
    place = _place(notebook["cells"])
    notebook["cells"][place:place] = added


def _place(cells: list[sources.Json]) -> int:
    """Go after the last graded cell, or else before the summary that closes a lesson."""
    flags = (cell["metadata"].get("nbgrader", {}) for cell in cells)
    if graded := [n for n, flag in enumerate(flags, 1) if flag.get("grade") or flag.get("task")]:
        return graded[-1]
    texts = ("".join(cell["source"]) for cell in cells)
    return next((n for n, text in enumerate(texts) if text.startswith("## Resumo")), len(cells))


def _reference(exercise: Exercise) -> Value:
    if exercise.kind == "simulation":
        return scripted_rows(exercise)
    return sample_reference(exercise.kind)
