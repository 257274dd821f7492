"""Generating `release/` and `notebooks/` through nbgrader, and finding where they have drifted."""

import logging
import shutil
from collections.abc import Iterator
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory

from nbgrader.converters import GenerateAssignment, NbGraderException
from nbgrader.coursedir import CourseDirectory
from nbgrader.preprocessors import SaveCells
from traitlets.config import Config

from aurora.errors import AuroraError
from aurora.notebook import cells
from autograder.course import Assignment, Course
from autograder.editions import sources
from autograder.editions.init import course_files
from autograder.editions.proofing import proofread
from autograder.invocation import command_for
from autograder.nbgrader_adapter import preprocessors as editions

EDITIONS = {"release": editions.ForStudents, "notebooks": editions.ForSelfStudy}


def build(course: Course, check: bool = False) -> list[Path]:
    """Bring both editions up to date and return what changed. With `check`, drift is an error."""
    if not course.has_source and (course.root / "content").is_dir():
        assignments = []
        adding = command_for("new choice primeiro", course.root)
        print(f"O curso ainda não tem exercícios. Crie um com “{adding}”.")
    else:
        assignments = [course.assignment(name) for name in course.assignments()]
    for warning in proofread(course, assignments):
        print(f"Atenção: {warning}")
    names = [assignment.name for assignment in assignments]
    fresh, present = _generate(course, names), _generated(course, names)
    stale = sorted(
        path
        for path in fresh.keys() | present
        if path not in present or _content(course.root / path) != fresh.get(path)
    )
    repointed = dict(_repointed(course, assignments))
    if check and (drift := [*repointed, *stale]):
        listing = "".join(f"\n  {path.as_posix()}" for path in drift)
        building = command_for("build", course.root)
        raise AuroraError(f"Há arquivos em desacordo com source/. Rode “{building}”.{listing}")
    for path, notebook in repointed.items():
        sources.write_notebook(course.root / path, notebook)
    for path in stale:
        _replace(course.root, path, fresh.get(path))
    return [*repointed, *stale]


def _generate(course: Course, names: list[str]) -> dict[Path, bytes]:
    """Run nbgrader in a scratch folder, so that a failure leaves the course as it was."""
    with TemporaryDirectory() as scratch:
        root = Path(scratch)
        for name in names:
            shutil.copytree(course.root / "source" / name, root / "source" / name)
            for edition, audience in EDITIONS.items():
                _convert(course, root, name, edition, audience)
        return {
            path.relative_to(root): _content(path)
            for edition in EDITIONS
            for path in course_files(root / edition)
        }


def _generated(course: Course, names: list[str]) -> set[Path]:
    """List the files of each assignment's editions, and of those whose source is gone."""
    return {
        path.relative_to(course.root)
        for edition in EDITIONS
        for folder in (course.root / edition).glob("[!.]*/")
        if folder.name in names or any(map(_is_generated, folder.glob("*.ipynb")))
        for path in course_files(folder)
    }


def _is_generated(path: Path) -> bool:
    try:
        about = sources.read_notebook(path).get("metadata", {}).get("aurora", {})
    except AuroraError:
        return False
    return bool(about.get("assignment") == path.parent.name and about.get("edition") != "source")


def _repointed(
    course: Course, assignments: list[Assignment]
) -> Iterator[tuple[Path, sources.Json]]:
    """Copy each exercise's points into its source cell, where unconfigured nbgrader reads them."""
    for assignment in assignments:
        points = {question.exercise: question.points for question in assignment.questions}
        for stem in assignment.notebooks:
            path = Path("source", assignment.name, f"{stem}.ipynb")
            notebook = sources.read_notebook(course.root / path)
            if changes := editions.set_points(notebook["cells"], points):
                for name, before in changes.items():
                    print(
                        f"{name} vale {points[name]:g}, como diz content/exercises/{name}/"
                        f"exercise.toml. A célula em source/ dizia {before:g}."
                    )
                yield path, notebook


class _Complaints(logging.Handler):
    """Keeps the last line of nbgrader's first traceback, which names the cause."""

    cause = ""

    def emit(self, record: logging.LogRecord) -> None:
        if not self.cause and (message := record.getMessage().strip()).startswith("Traceback"):
            self.cause = message.splitlines()[-1]


def _convert(
    course: Course, root: Path, name: str, edition: str, audience: type[editions.ForStudents]
) -> None:
    log, complaints = logging.Logger("build"), _Complaints()
    log.addHandler(complaints)
    converter = GenerateAssignment(
        CourseDirectory(root=str(root), assignment_id=name, release_directory=edition),
        no_database=True,
        preprocessors=[step for step in editions.preprocessors(audience) if step is not SaveCells],
        log=log,
        config=Config({"ForStudents": {"root": str(course.root.resolve())}}),
    )
    try:
        converter.start()
    except NbGraderException as error:
        cause = complaints.cause or error
        raise AuroraError(f"O nbgrader não conseguiu gerar source/{name}: {cause}") from None


def _content(path: Path) -> bytes:
    """Read a file, with one kind of line ending if it is text."""
    content = path.read_bytes()
    return content.replace(b"\r\n", b"\n") if path.suffix in (".ipynb", ".svg") else content


def _replace(root: Path, path: Path, content: bytes | None) -> None:
    """Write or remove a generated file. Answers typed into it by mistake are set aside first."""
    target = root / path
    if target.exists() and _holds_answers(target):
        (folder := root / "respostas-guardadas").mkdir(exist_ok=True)
        copies = (folder / f"{target.stem}-{n}.ipynb" for n in count(1))
        copy = target.rename(next(copy for copy in copies if not copy.exists()))
        print(f"{path.as_posix()} tinha respostas. Guardei uma cópia em {copy}.")
    if content is None:
        target.unlink(missing_ok=True)
        for folder in (root / parent for parent in path.parents[:-2]):
            if not course_files(folder):
                shutil.rmtree(folder)
    else:
        target.parent.mkdir(parents=True, exist_ok=True)
        target.write_bytes(content)


def _holds_answers(path: Path) -> bool:
    """Tell whether a generated notebook was answered. One that can't be read may have been."""
    if path.suffix != ".ipynb":
        return False
    try:
        texts = ["".join(cell["source"]) for cell in sources.read_notebook(path)["cells"]]
    except (AuroraError, KeyError, TypeError):
        return True
    found = (answer for text in texts for answer in cells.find(text))
    return any(not isinstance(one, cells.AnswerCell) or one.value is not None for one in found)
