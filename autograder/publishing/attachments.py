"""Which of the files beside an assignment's notebooks go along with them."""

import re
from collections.abc import Iterable, Iterator
from fnmatch import fnmatchcase
from pathlib import Path
from unicodedata import normalize
from urllib.parse import unquote

from autograder.course import Course
from autograder.files import course_files
from autograder.publishing.sources import Json

_TARGET = re.compile(
    r"""\]\(\s*<([^>\n]+)>|\]\(\s*((?:[^\s()]|\([^\s()]*\))+)|^ *\[[^\]\n]+\]: *(\S+)"""
    r"""|\b(?:src|href|data|poster) *= *["']([^"'\n]+)""",
    re.MULTILINE,
)
_QUOTED = re.compile(r"""(?=["']([^"'\n]+)["'])""")
_IMPORTED = re.compile(r"^ *(?:from|import) +(\w+)", re.MULTILINE)


def beside(course: Course, assignment: str) -> list[Path]:
    """List an assignment's files other than notebooks, relative to its folder."""
    folder = course.root / "source" / assignment
    return [file.relative_to(folder) for file in course_files(folder) if file.suffix != ".ipynb"]


def attachments(course: Course, assignment: str, notebooks: Iterable[Json]) -> list[Path]:
    """List those that the notebooks link to, open or import, and those that `hand_out` names."""
    named = {name for notebook in notebooks for cell in notebook["cells"] for name in _named(cell)}
    listed = course.catalog.about.hand_out
    return [
        file
        for file in beside(course, assignment)
        if {_spelled(name) for name in (file.as_posix(), file.name, _module(file))} & named
        or any(is_listed(Path(assignment, file), pattern) for pattern in listed)
    ]


def is_listed(file: Path, pattern: str) -> bool:
    """Tell whether an entry of `hand_out` names a file of `source/`, or a folder above it."""
    wanted = _spelled(pattern).removeprefix("source/").rstrip("/")
    return any(fnmatchcase(_spelled(part.as_posix()), wanted) for part in (file, *file.parents))


def _named(cell: Json) -> Iterator[str]:
    text = "".join(cell["source"])
    if cell["cell_type"] == "code":
        yield from map(_spelled, _QUOTED.findall(text))
        yield from (f"import {name}" for name in _IMPORTED.findall(text))
    else:
        for target in map("".join, _TARGET.findall(text)):
            yield _spelled(unquote(re.split("[#?]", target)[0]))


def _module(file: Path) -> str:
    is_code = file.suffix == ".py"
    return f"import {file.parts[0].removesuffix('.py')}" if is_code else file.as_posix()


def _spelled(name: str) -> str:
    return normalize("NFC", re.sub(r"\\+", "/", name)).removeprefix("./")
