"""What the site's kernel loads: the runtime, and the part of our code that the edition needs."""

import hashlib
import io
import json
import shutil
from collections.abc import Iterable
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

import aurora
import autograder
from aurora.catalog.content import PUBLIC, shipped, shipped_folder
from autograder.editions.local.outline import Edition
from autograder.editions.site.runtime import PYODIDE_FILES

FOLDER = "static/pyodide"

# JupyterLite fetches each of these unless it is preloaded. They are all in `libraries.zip`, save
# for jedi, which only completes code and would add seconds to every page.
_EXPECTED = ("comm", "ipykernel", "ipython", "jedi", "micropip", "piplite", "pyodide-kernel")
_PACKAGES = (*_EXPECTED, "libraries", "course")
_CHECKING = ("__init__.py", "study.py", "scoring")

SETTINGS = {
    "pyodideUrl": f"./{FOLDER}/pyodide.mjs",
    "disablePyPIFallback": True,
    "loadPyodideOptions": {"packages": list(_PACKAGES)},
}


def add_kernel(site: Path, runtime: Path, edition: Edition) -> None:
    folder = site / FOLDER
    folder.mkdir(parents=True)
    for name in (*PYODIDE_FILES, "python_stdlib.zip"):
        shutil.copyfile(runtime / name, folder / name)
    archives = {
        **dict.fromkeys(_EXPECTED, ("empty", _archive([]))),
        "libraries": ("libraries", (runtime / "libraries.zip").read_bytes()),
        "course": ("course", _archive(course_code(edition))),
    }
    lock = json.loads((runtime / "pyodide-lock.json").read_bytes())
    lock["packages"] = {name: _publish(folder, name, *archives[name]) for name in _PACKAGES}
    (folder / "pyodide-lock.json").write_text(json.dumps(lock, indent=1), encoding="utf-8")


def course_code(edition: Edition) -> list[tuple[str, Path]]:
    """List our files by their name in the kernel. Scoring holds hints, so grades go without it."""
    student, grader = Path(aurora.__file__).parent, Path(autograder.__file__).parent
    roots = [student, *(grader / name for name in _CHECKING if edition == "study")]
    files = [file for root in roots for file in [root, *sorted(root.rglob("*"))] if file.is_file()]
    patterns = (*PUBLIC, *(["exercises/*/*.toml"] if edition == "study" else []))
    content = {name for pattern in patterns for name in shipped().names(pattern)}
    return [(f"aurora/content/{name}", shipped_folder() / name) for name in sorted(content)] + [
        (file.relative_to(student.parent).as_posix(), file)
        for file in files
        if "__pycache__" not in file.parts
        and not file.name.startswith(".")
        and not file.is_relative_to(shipped_folder())
    ]


def _archive(files: Iterable[tuple[str, Path]]) -> bytes:
    buffer = io.BytesIO()
    with ZipFile(buffer, "w") as archive:
        for name, file in files:
            archive.writestr(ZipInfo(name), file.read_bytes(), ZIP_DEFLATED)
    return buffer.getvalue()


def _publish(folder: Path, package: str, stem: str, content: bytes) -> dict[str, object]:
    """Write an archive under a name that changes with it, and return its entry in the lock."""
    digest = hashlib.sha256(content).hexdigest()
    name = f"{stem}-{digest[:12]}.zip"
    (folder / name).write_bytes(content)
    return {
        "name": package,
        "version": "1",
        "file_name": name,
        "sha256": digest,
        "install_dir": "site",
        "package_type": "package",
        "depends": [],
        "imports": [],
    }
