"""The site's files, by name. All but the few at the root sit in folders named after their content.

An address never changes its meaning, so no cache can give a student half of each of two builds.
"""

import hashlib
import json
import posixpath
import re
from collections.abc import Iterable, Sequence
from pathlib import Path

from aurora import look
from autograder.editions.init import course_files
from autograder.editions.local.frontend import extension_folder
from autograder.editions.local.home import start_page
from autograder.editions.local.outline import Edition, Unit, about
from autograder.editions.site import lessons, packages

Files = dict[str, bytes]

_IMPORT = re.compile(r'^import (?:[^"]* from )?"(\.[^"]+)";', re.MULTILINE)
_STYLES = ("notebook/text.css", "notebook/tinker.css", "site/lesson.css")
_ICONS = ("icon.svg", "site/icon-180.png", "site/icon-192.png", "site/icon-512.png")


def site_files(folder: Path, units: Sequence[Unit], edition: Edition, runtime: Path) -> Files:
    """Make the site of the notebooks in a folder. `runtime` holds the browser's Python."""
    static = extension_folder() / "static"
    modules = _modules(static, ["site/main.js"])
    app = [*modules, *_STYLES, *_ICONS, "course.css", "home/home.css", "site/python-worker.js"]
    kernel = packages.archive(packages.kernel_files(edition, units))
    parts = {
        "app": {name: (static / name).read_bytes() for name in app}
        | {"look.css": look.css().encode()},
        "lessons": _lesson_files(folder, units, kernel),
        "course": {"course.zip": kernel},
        "python": {file.name: file.read_bytes() for file in course_files(runtime)},
    }
    folders = {part: f"{part}-{_digest(files)}/" for part, files in parts.items()}
    site = {folders[part] + name: data for part in parts for name, data in parts[part].items()}
    site["manifest.webmanifest"] = _manifest(units, folders["app"])
    site["service-worker.js"] = (static / "site/service-worker.js").read_bytes()

    listed = {folders[p] + name: len(data) for p in parts for name, data in parts[p].items()}
    config = {
        "auroraStudent": "site",
        "auroraEdition": edition,
        "folders": folders,
        "files": listed,
    }

    def page(root: str, build: str) -> bytes:
        assets, own = root + folders["app"].rstrip("/"), {"baseUrl": root, "build": build}
        return start_page(units, assets, config | own, modules, _STYLES).encode()

    build = _digest({"page": page("./", "")})
    site |= {"index.html": page("./", build), "notebooks/index.html": page("../", build)}
    return {**site, ".nojekyll": b""}  # or GitHub Pages would work on the course's files


def _modules(static: Path, entries: Iterable[str]) -> list[str]:
    """Name some scripts and all that they import, for the page to ask for at once."""
    found = list(entries)
    for name in found:  # grows as the loop finds imports
        for relative in _IMPORT.findall((static / name).read_text(encoding="utf-8")):
            imported = posixpath.normpath(posixpath.join(posixpath.dirname(name), relative))
            if imported not in found:
                found.append(imported)
    return found


def _lesson_files(folder: Path, units: Sequence[Unit], kernel: bytes) -> Files:
    files = {
        path.relative_to(folder).as_posix(): path.read_bytes() for path in course_files(folder)
    }
    paths = [lesson.path for unit in units for lesson in unit.lessons]
    notebooks = {path: json.loads(files[path]) for path in paths}
    for path, notebook in notebooks.items():
        for number, cell in enumerate(notebook["cells"]):
            cell.setdefault("id", f"celula-{number}")  # notebooks older than nbformat 4.5 have none
        notebook["nbformat_minor"] = max(5, notebook["nbformat_minor"])
        files[path] = _json(notebook)
    drawn = lessons.drawn(notebooks, kernel)
    return files | {f"{path}.json": _json(lesson) for path, lesson in drawn.items()}


def _manifest(units: Sequence[Unit], app: str) -> bytes:
    """What a phone needs in order to put the course on its home screen."""
    course = about(units)
    icons = [
        {"src": f"{app}site/icon-{side}.png", "sizes": f"{side}x{side}", "purpose": "any maskable"}
        for side in (192, 512)
    ]
    names = {"name": course.name, "description": course.title, "lang": "pt-BR", "icons": icons}
    colours = {"background_color": "#241b57", "theme_color": "#241b57"}
    return _json({**names, **colours, "start_url": "./", "scope": "./", "display": "standalone"})


def _json(value: object) -> bytes:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":")).encode()


def _digest(files: Files) -> str:
    digests = sorted((name, hashlib.sha256(data).hexdigest()) for name, data in files.items())
    return hashlib.sha256(repr(digests).encode()).hexdigest()[:12]
