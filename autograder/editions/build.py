"""Generating `release/` and `notebooks/` through nbgrader, and finding where they have drifted."""

import logging
import re
import shutil
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory

from nbgrader.converters import GenerateAssignment, NbGraderException
from nbgrader.coursedir import CourseDirectory
from nbgrader.preprocessors import SaveCells

from aurora.errors import AuroraError
from autograder.course import Course
from autograder.editions.init import course_files
from autograder.editions.references import check_references
from autograder.invocation import COMMAND
from autograder.nbgrader_adapter import preprocessors as editions

EDITIONS = {"release": editions.ForStudents, "notebooks": editions.ForSelfStudy}

_ANSWERED = re.compile(rb'aurora\.answer\(\\"[\w-]+\\", \d+, (?!None\))')


def build(course: Course, check: bool = False) -> list[Path]:
    """Bring both editions up to date and return what changed. With `check`, drift is an error."""
    names = course.assignments()
    for name in names:
        check_references(course, course.assignment(name))
    fresh = _generate(course, names)
    present = {
        path.relative_to(course.root): path
        for edition in EDITIONS
        for name in names
        for path in course_files(course.root / edition / name)
    }
    stale = sorted(
        path
        for path in fresh.keys() | present.keys()
        if path not in present or _content(present[path]) != fresh.get(path)
    )
    if check and stale:
        listing = "".join(f"\n  {path.as_posix()}" for path in stale)
        raise AuroraError(f"Há arquivos em desacordo com source/. Rode “{COMMAND} build”.{listing}")
    for path in stale:
        _replace(course.root, path, fresh.get(path))
    return stale


def _generate(course: Course, names: list[str]) -> dict[Path, bytes]:
    """Run nbgrader on a scratch copy, so that a failure leaves the course as it was."""
    with TemporaryDirectory() as scratch:
        root = Path(scratch)
        shutil.copytree(course.root / "source", root / "source")
        for edition, audience in EDITIONS.items():
            for name in names:
                _convert(root, name, edition, audience)
        return {
            path.relative_to(root): _content(path)
            for edition in EDITIONS
            for path in course_files(root / edition)
        }


class _Complaints(logging.Handler):
    """Keeps the last line of nbgrader's first traceback, which names the cause."""

    cause = ""

    def emit(self, record: logging.LogRecord) -> None:
        if not self.cause and (message := record.getMessage().strip()).startswith("Traceback"):
            self.cause = message.splitlines()[-1]


def _convert(root: Path, name: str, edition: str, audience: type[editions.ForStudents]) -> None:
    log, complaints = logging.Logger("build"), _Complaints()
    log.addHandler(complaints)
    converter = GenerateAssignment(
        CourseDirectory(root=str(root), assignment_id=name, release_directory=edition),
        no_database=True,
        preprocessors=[step for step in editions.preprocessors(audience) if step is not SaveCells],
        log=log,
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
    else:
        target.parent.mkdir(parents=True, exist_ok=True)
        target.write_bytes(content)


def _holds_answers(path: Path) -> bool:
    return path.suffix == ".ipynb" and bool(_ANSWERED.search(path.read_bytes()))
