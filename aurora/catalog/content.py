"""The catalog: a course's own files laid over the shipped ones, file by file."""

from collections.abc import Callable, Hashable, Mapping
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar, cast

from aurora.catalog.about import About
from aurora.catalog.checking import mistake, one_of, read
from aurora.catalog.exercises import Wording, read_wording
from aurora.catalog.plugins import module as kind_module
from aurora.catalog.plugins import names as kind_names
from aurora.catalog.shelf import Shelf
from aurora.errors import AuroraError

if TYPE_CHECKING:
    from aurora.simulation import Scenario

T = TypeVar("T")

# What a student may have. All else (hints, rubrics, labelled answers) stays with the teacher.
PUBLIC = ("course.toml", "exercises/*/exercise.toml", "scenarios/*.toml", "workplaces/*.toml")


@dataclass(frozen=True, kw_only=True)
class Exercise(Wording):
    """`catalog` is the course that it came from, which has its scenario, hints and rubric."""

    id: str
    catalog: "Catalog" = field(repr=False)
    extra: Mapping[str, Any] = field(default_factory=dict, compare=False)

    def mistake(self, key: str, remedy: str) -> AuroraError:
        return mistake(self.catalog.where(f"exercises/{self.id}/exercise.toml"), key, remedy)


@dataclass(frozen=True, eq=False)
class Catalog(Shelf):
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

    def once(self, load: Callable[..., T], *arguments: Hashable) -> T:
        """Return `load(catalog, *arguments)`, which runs once for each catalog."""
        if (key := (load, arguments)) not in self._loaded:
            self._loaded[key] = load(self, *arguments)
        return cast(T, self._loaded[key])

    @property
    def about(self) -> About:
        return self.once(_about)

    def exercise(self, name: str) -> Exercise:
        return self.once(_exercise, name)

    def exercise_names(self) -> list[str]:
        return [name.split("/")[1] for name in self.names("exercises/*/exercise.toml")]

    def scenario(self, name: str) -> "Scenario":
        from aurora.catalog.scenarios import load_scenario

        return self.once(load_scenario, name, shipped())


def shipped_folder() -> Path:
    """Find the content that ships with the package: inside it, or else in the checkout."""
    package = Path(__file__).resolve().parents[1]
    return package / "content" if (package / "content").is_dir() else package.parent / "content"


@cache
def shipped() -> Catalog:
    return Catalog(_listed(shipped_folder()))


def _about(catalog: Catalog) -> About:
    return read(About, catalog.toml("course.toml"), catalog.where("course.toml"))


def _exercise(catalog: Catalog, name: str) -> Exercise:
    if (file := f"exercises/{name}/exercise.toml") not in catalog.files:
        raise AuroraError(f"O exercício “{name}” não existe neste curso: falta content/{file}.")
    data, where = catalog.toml(file), catalog.where(file)
    if "kind" in data and data["kind"] not in kind_names():
        raise mistake(where, "kind", one_of(data["kind"], kind_names()))
    kind = kind_module(data["kind"]) if "kind" in data else None
    extra = {key: data.pop(key) for key in getattr(kind, "KEYS", ()) if key in data}
    wording = read_wording(data, where, catalog.scenario_names())
    exercise = Exercise(id=name, catalog=catalog, extra=extra, **vars(wording))
    if check := getattr(kind, "check", None):
        check(exercise)
    return exercise


def _listed(folder: Path) -> dict[str, Path]:
    """List a folder's files, without checkpoints and other hidden ones."""
    named = {path.relative_to(folder).as_posix(): path for path in folder.rglob("*.*")}
    return {name: path for name, path in named.items() if "/." not in f"/{name}" and path.is_file()}
