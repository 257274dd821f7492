"""The archive that the site's kernel imports: the part of our code that the edition needs."""

import io
from collections.abc import Iterator, Sequence
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

import traitlets

import aurora
import autograder
from aurora.catalog.content import PUBLIC, shipped, shipped_folder
from autograder.editions.local.outline import Edition, Unit
from autograder.publishing.carrying import CHECKING, without_comments
from autograder.scoring.text.model import Model, dumps

_SCORING = ("__init__.py", "invocation.py", "study.py", "scoring")
_UNUSED = ("traitlets/config/", "traitlets/tests/")
# Code that tells the shipped lessons' stories. A course on another subject goes without it.
_SHIPPED_LESSONS = ("aurora/labs/", "aurora/explorers/", "autograder/scoring/labs/")
_MODEL = "autograder/scoring/text/model.json"
_ALWAYS = ("aurora/explorers/__init__.py",)


def kernel_files(edition: Edition, units: Sequence[Unit]) -> dict[str, bytes]:
    """List the files by their name in the kernel. Scoring holds hints, so grades go without it.

    A course's own content isn't among them, since its notebooks carry it.
    """
    grader = Path(autograder.__file__).parent
    files = {"site_kernel.py": Path(__file__).with_name("kernel.py")}
    files |= _named(Path(aurora.__file__).parent, "aurora")
    files |= _named(Path(traitlets.__file__).parent, "traitlets")
    for name in _SCORING if edition == "study" else ():
        files |= _named(grader / name, f"autograder/{name}")
    standalone = all(unit.about.standalone for unit in units)
    left_out = (*_UNUSED, *(_SHIPPED_LESSONS if standalone else ()))
    code = {
        n: f.read_bytes() for n, f in files.items() if n in _ALWAYS or not n.startswith(left_out)
    }
    if standalone and _MODEL in code:
        code[_MODEL] = dumps(Model({})).encode()  # the shipped one holds the shipped rubrics
    patterns = () if standalone else (*PUBLIC, *(CHECKING if edition == "study" else ()))
    return code | {
        f"aurora/content/{name}": without_comments(shipped().text(name)).encode()
        for pattern in patterns
        for name in shipped().names(pattern)
    }


def archive(files: dict[str, bytes]) -> bytes:
    """Zip files so that the same files always give the same bytes."""
    buffer = io.BytesIO()
    with ZipFile(buffer, "w") as zipped:
        for name, content in sorted(files.items()):
            zipped.writestr(ZipInfo(name), content, ZIP_DEFLATED)
    return buffer.getvalue()


def _named(root: Path, name: str) -> Iterator[tuple[str, Path]]:
    for file in [root] if root.is_file() else root.rglob("*"):
        inside = file.relative_to(root)
        hidden = any(part.startswith(".") or part == "__pycache__" for part in inside.parts)
        if file.is_file() and not hidden and not file.is_relative_to(shipped_folder()):
            yield (name / inside).as_posix(), file
