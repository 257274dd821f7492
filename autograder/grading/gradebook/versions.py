"""Digests of all that scores and pages depend on, so that only what changed is done again."""

import hashlib
from collections.abc import Iterable
from functools import cache
from pathlib import Path

import aurora
import autograder
from autograder.grading.gradebook.settings import Settings
from autograder.grading.intake.submission import digest

_CODE = (".py", ".toml", ".json", ".html", ".css", ".sql")


def course_version(settings: Settings, assignment: str) -> str:
    """Cover the notebooks, the content less its labelled answers, the model and the policy."""
    course = settings.course
    files = course.catalog.files
    content = [(name, files[name]) for name in sorted(files) if name.endswith(".toml")]
    notebooks = sorted((course.root / "source" / assignment).glob("[!.]*.ipynb"))
    others = [(path.name, path) for path in (*notebooks, course.model) if path]
    return digest(_contents([*content, *others]), settings.policy.attempts)


@cache
def code_version() -> str:
    """Cover our own code, templates and shipped model."""
    found = []
    for package in (Path(aurora.__file__).parent, Path(autograder.__file__).parent):
        named = ((path.relative_to(package).as_posix(), path) for path in package.rglob("*.*"))
        found += [(n, p) for n, p in named if p.suffix in _CODE and not n.startswith("bundled/")]
    return _contents(sorted(found))


def _contents(files: Iterable[tuple[str, Path | str]]) -> str:
    total = hashlib.sha256()
    for name, file in files:
        total.update(name.encode(errors="replace"))
        total.update(file.read_bytes() if isinstance(file, Path) else file.encode())
    return total.hexdigest()[:24]
