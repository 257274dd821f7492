"""Running nbgrader's `generate_assignment` on an assignment, without touching the course."""

import logging
import shutil
from pathlib import Path
from tempfile import TemporaryDirectory

from nbgrader.converters import GenerateAssignment, NbGraderException
from nbgrader.coursedir import CourseDirectory
from traitlets.config import Config

from aurora.errors import AuroraError
from autograder.course import Course
from autograder.files import course_files
from autograder.publishing import editions

EDITIONS = ("release", "notebooks")


def generated(course: Course, assignment: str, edition: str) -> dict[Path, bytes]:
    """Return an edition's files, by their paths within the assignment's folder."""
    with TemporaryDirectory() as scratch:
        root = Path(scratch)
        shutil.copytree(course.root / "source" / assignment, root / "source" / assignment)
        _convert(course, root, assignment, edition)
        folder = root / edition / assignment
        return {path.relative_to(folder): content_of(path) for path in course_files(folder)}


def content_of(path: Path) -> bytes:
    """Read a file, with one kind of line ending if it is text."""
    content = path.read_bytes()
    return content.replace(b"\r\n", b"\n") if path.suffix in (".ipynb", ".svg") else content


class _Complaints(logging.Handler):
    """Keeps the last line of nbgrader's first traceback, which names the cause."""

    cause = ""

    def emit(self, record: logging.LogRecord) -> None:
        if not self.cause and (message := record.getMessage().strip()).startswith("Traceback"):
            self.cause = message.splitlines()[-1]


def _convert(course: Course, root: Path, assignment: str, edition: str) -> None:
    log, complaints = logging.Logger("build"), _Complaints()
    log.addHandler(complaints)
    steps = editions.steps(self_study=edition == "notebooks")
    converter = GenerateAssignment(
        CourseDirectory(root=str(root), assignment_id=assignment, release_directory=edition),
        no_database=True,
        preprocessors=[step for step in steps if step != editions.SAVE_CELLS],
        log=log,
        config=Config({"ForStudents": {"root": str(course.root.resolve())}}),
    )
    try:
        converter.start()
    except NbGraderException as error:
        cause = complaints.cause or error
        raise AuroraError(f"O nbgrader não conseguiu gerar source/{assignment}: {cause}") from None
