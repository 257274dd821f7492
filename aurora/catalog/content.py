"""The catalog: a course's own files laid over the shipped ones, file by file."""

from collections.abc import Callable, Hashable, Mapping
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path, PurePosixPath
from typing import TYPE_CHECKING, Any, TypeVar, cast

from aurora.catalog.about import About
from aurora.catalog.checking import read
from aurora.catalog.datafiles import parse_toml, read_text
from aurora.catalog.exercises import Exercise, load_exercise

if TYPE_CHECKING:
    from aurora.simulation import Scenario

T = TypeVar("T")

# What a student may have. All else (hints, rubrics, labelled answers) stays with the teacher.
PUBLIC = ("course.toml", "exercises/*/exercise.toml", "scenarios/*.toml", "workplaces/*.toml")


@dataclass(frozen=True, eq=False)
class Catalog:
    """`files` maps a name such as "scenarios/aurora.toml" to its path, or else to its text."""

    files: Mapping[str, Path | str]
    _loaded: dict[Hashable, object] = field(default_factory=dict, repr=False)

    def overlaid(self, own: Path | Mapping[str, Path | str]) -> "Catalog":
        """Return this catalog with a folder's files, or a notebook's, in place of its own."""
        files: Mapping[str, Path | str] = _listed(own) if isinstance(own, Path) else own
        if not files:
            return self
        alone = Catalog(files)
        if "course.toml" in files and alone.about.standalone:
            return alone
        return Catalog({**self.files, **files})

    def names(self, pattern: str) -> list[str]:
        """List the files that fit a pattern such as "exercises/*/rubric.toml"."""
        return sorted(name for name in self.files if PurePosixPath("/", name).match(f"/{pattern}"))

    def where(self, name: str) -> str:
        """Name a file for a message."""
        file = self.files.get(name)
        return str(file) if isinstance(file, Path) else f"content/{name}"

    def text(self, name: str) -> str:
        file = self.files[name]
        return read_text(file) if isinstance(file, Path) else file

    def toml(self, name: str, newest: int = 1) -> dict[str, Any]:
        return parse_toml(self.text(name), self.where(name), newest)

    def once(self, load: Callable[..., T], *arguments: Hashable) -> T:
        """Return `load(catalog, *arguments)`, which runs once for each catalog."""
        if (key := (load, arguments)) not in self._loaded:
            self._loaded[key] = load(self, *arguments)
        return cast(T, self._loaded[key])

    @property
    def about(self) -> About:
        return self.once(_about)

    def exercise(self, name: str) -> Exercise:
        return self.once(load_exercise, name)

    def exercise_names(self) -> list[str]:
        return [name.split("/")[1] for name in self.names("exercises/*/exercise.toml")]

    def scenario(self, name: str) -> "Scenario":
        from aurora.catalog.scenarios import load_scenario

        return self.once(load_scenario, name)

    def scenario_names(self) -> list[str]:
        return [PurePosixPath(name).stem for name in self.names("scenarios/*.toml")]


def shipped_folder() -> Path:
    """Find the content that ships with the package: inside it, or else in the checkout."""
    package = Path(__file__).resolve().parents[1]
    return package / "content" if (package / "content").is_dir() else package.parent / "content"


@cache
def shipped() -> Catalog:
    return Catalog(_listed(shipped_folder()))


def _about(catalog: Catalog) -> About:
    return read(About, catalog.toml("course.toml"), catalog.where("course.toml"))


def _listed(folder: Path) -> dict[str, Path]:
    """List a folder's files, without checkpoints and other hidden ones."""
    named = {path.relative_to(folder).as_posix(): path for path in folder.rglob("*.*")}
    return {name: path for name, path in named.items() if "/." not in f"/{name}" and path.is_file()}
