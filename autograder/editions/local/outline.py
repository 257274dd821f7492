"""What a folder of course notebooks holds: assignments, lessons and exercises, in order."""

import json
import re
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Literal

from aurora.catalog import Catalog, shipped
from aurora.catalog.about import About
from aurora.catalog.carried import catalog_of
from aurora.errors import AuroraError
from aurora.notebook.cells import exercise_of
from aurora.notebook.course_calls import course_calls
from autograder.course import cell_sources

Edition = Literal["study", "release"]

_ENABLE = "autograder.study.enable"
_LESSON_NAME = re.compile(r"\d\d_\w+")
_TITLE = re.compile(r"^# +(.+)", re.MULTILINE)
_HEADING = re.compile(r"^#{2,} +(.+?) *$", re.MULTILINE)


@dataclass(frozen=True)
class Lesson:
    """A notebook. One that can't be read has a path and a title alone."""

    path: str  # from the student's folder, with forward slashes
    title: str
    exercises: tuple[str, ...] = ()
    sections: tuple[str, ...] = ()
    student: Any = None  # the name and id that the start page stamped on it
    catalog: Catalog | None = field(default=None, compare=False)
    keys: dict[str, Any] = field(default_factory=dict, compare=False)  # what "Conferir" goes by


@dataclass(frozen=True)
class Unit:
    """One assignment's notebooks, which sit in one folder."""

    assignment: str
    edition: str
    folder: str
    lessons: tuple[Lesson, ...]
    task: str = ""  # the term's task that these steps were handed out for
    title: str = ""  # to show in place of the assignment's

    @property
    def about(self) -> About:
        """What the course that these notebooks came from says of itself."""
        return next(lesson.catalog for lesson in self.lessons if lesson.catalog).about


@dataclass(frozen=True)
class _Notebook:
    lesson: Lesson
    stem: str  # the name it was published under, whatever its file is called now
    assignment: str
    edition: str
    task: str


def outline(root: Path) -> list[Unit]:
    """Find the assignments in a folder itself and in the folders directly under it."""
    folders = [root, *sorted(path for path in root.glob("[!.]*") if path.is_dir())]
    units = [unit for folder in folders if (unit := _unit(root, folder))]
    order = [*about(units).assignments, *(unit.assignment for unit in units)]
    return sorted(units, key=lambda unit: order.index(unit.assignment))


def about(units: Sequence[Unit]) -> About:
    """Say which course a folder holds. A teacher's own account goes before the shipped one."""
    return next((unit.about for unit in units if unit.about != shipped().about), shipped().about)


def _unit(root: Path, folder: Path) -> Unit | None:
    paths = sorted(folder.glob("[!.]*.ipynb"))
    found = {path: notebook for path in paths if (notebook := _read(root, path))}
    if not found:
        return None
    [((assignment, edition, task), _)] = Counter(
        (notebook.assignment, notebook.edition, notebook.task) for notebook in found.values()
    ).most_common(1)
    # A damaged notebook keeps its place, so that the start page can say that it is damaged.
    lessons = {
        path.stem: Lesson(path.relative_to(root).as_posix(), path.stem)
        for path in paths
        if path not in found and _LESSON_NAME.fullmatch(path.stem)
    }
    for path, notebook in found.items():
        # Of several copies of a lesson, the one that still has its own name counts.
        wanted = path.stem == notebook.stem or notebook.stem not in lessons
        if wanted and notebook.assignment == assignment:
            lessons[notebook.stem] = notebook.lesson
    ordered = tuple(lessons[stem] for stem in sorted(lessons))
    return Unit(assignment, edition, folder.relative_to(root).as_posix(), ordered, task)


def _read(root: Path, path: Path) -> _Notebook | None:
    """Read a course notebook. Any other file, a hand-in included, gives None."""
    try:
        notebook = json.loads(path.read_bytes())
        stamp = notebook["metadata"]["aurora"]
        prose = "\n".join(cell_sources(notebook, "markdown"))
        title = _TITLE.search(prose)
        catalog = catalog_of(notebook)
        _ = catalog.about  # a notebook that carries a damaged one is damaged
        # One key in Jupyter turns a cell into Markdown, and the answer is still in it.
        retyped = (
            text for text in cell_sources(notebook, "markdown") if text.startswith("# Exerc")
        )
        exercises = filter(None, map(exercise_of, [*cell_sources(notebook, "code"), *retyped]))
        lesson = Lesson(
            path.relative_to(root).as_posix(),
            title[1].strip() if title else path.stem,
            tuple(dict.fromkeys(exercises)),
            tuple(_HEADING.findall(prose)),
            stamp.get("student"),
            catalog,
            _keys(notebook),
        )
        stem, assignment, edition = (str(stamp[k]) for k in ("notebook", "assignment", "edition"))
        return _Notebook(lesson, stem, assignment, edition, str(stamp.get("task") or ""))
    except (OSError, ValueError, KeyError, TypeError, AttributeError, RecursionError, AuroraError):
        return None


def _keys(notebook: dict[str, Any]) -> dict[str, Any]:
    """Find each exercise's reference, and its rubric if the notebook carries it."""
    setups = (text for text in cell_sources(notebook, "code") if f"\n{_ENABLE}(" in text)
    with suppress(AuroraError):
        for function, arguments in course_calls(next(setups, "")):
            if function == _ENABLE:
                carried = arguments[1] if arguments[1:] else {}
                return {
                    name: [reference, carried.get(f"exercises/{name}/rubric.toml")]
                    for name, reference in arguments[0].items()
                }
    return {}
