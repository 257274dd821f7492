"""The site's files, by name. All but the few at the root sit in folders named after their content.

An address never changes its meaning, so no cache can give a student half of each of two builds.
"""

import hashlib
import json
from collections.abc import Sequence
from pathlib import Path

from aurora import look
from autograder.editions.local.frontend import extension_folder
from autograder.editions.local.home import HOME_STYLES, start_page
from autograder.editions.local.outline import Edition, Unit, about
from autograder.editions.local.scripts import joined
from autograder.editions.site import lessons, packages
from autograder.files import course_files

Files = dict[str, bytes]

_STYLES = (*HOME_STYLES, "notebook/text.css", "notebook/tinker.css", "site/lesson.css")
_ICONS = ("icon.svg", "site/icon-180.png", "site/icon-192.png", "site/icon-512.png")


def site_files(
    folder: Path, units: Sequence[Unit], edition: Edition, runtime: Path, *, lms: bool = False
) -> Files:
    """Make the site of the notebooks in a folder. `runtime` holds the browser's Python."""
    static = extension_folder() / "static"
    styles = [look.css().encode(), *((static / name).read_bytes() for name in _STYLES)]
    kernel = packages.archive(packages.kernel_files(edition, units))
    parts = {
        "app": {name: (static / name).read_bytes() for name in (*_ICONS, "site/python-worker.js")}
        | {"site.js": joined("site/main.js").encode(), "site.css": b"".join(styles)},
        "lessons": _lesson_files(folder, units, kernel),
        "course": {"course.zip": kernel},
        "python": {file.name: file.read_bytes() for file in course_files(runtime)},
    }
    folders = {part: f"{part}-{_digest(files)}/" for part, files in parts.items()}
    site = {folders[part] + name: data for part in parts for name, data in parts[part].items()}
    config = {
        "auroraStudent": "site",
        "auroraEdition": edition,
        "task": next((unit.task for unit in units if unit.task != unit.assignment), ""),
        "lms": lms,
        "folders": folders,
        "files": {name: len(data) for name, data in site.items()},
    }

    def page(root: str, build: str) -> bytes:
        app, own = root + folders["app"], {"baseUrl": root, "build": build}
        return start_page(units, config | own, app, f"{app}site.js", [f"{app}site.css"]).encode()

    build = _digest({"page": page("./", "")})
    site |= {"index.html": page("./", build), "notebooks/index.html": page("../", build)}
    if lms:
        return site
    return site | {
        "manifest.webmanifest": _manifest(units, folders["app"]),
        "service-worker.js": (static / "site/service-worker.js").read_bytes(),
        ".nojekyll": b"",  # or GitHub Pages would work on the course's files
    }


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
    files["notebooks.json"] = _json(notebooks)  # the start page reads them all, in one request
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
