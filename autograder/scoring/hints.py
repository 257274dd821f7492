"""The explanation of each miss, read from `exercises/<id>/hints.toml`."""

from dataclasses import dataclass, field

from aurora.catalog import Catalog, Exercise
from aurora.catalog.checking import read
from autograder.scoring.results import Mark
from autograder.scoring.typed import means


@dataclass(frozen=True)
class Advice:
    hint: str = "Compare a sua resposta com a explicação da lição."
    reread: str = ""
    when: dict[str, str] = field(default_factory=dict)
    # Patterns for evidence, in files of the first release. They load, and `build` names them.
    requires: tuple[str, ...] = ()
    forbids: tuple[str, ...] = ()

    def hint_for(self, chosen: str) -> str:
        if not chosen.strip():
            return "Esta parte ficou sem resposta."
        return next((hint for value, hint in self.when.items() if means(chosen, value)), self.hint)


@dataclass(frozen=True)
class _Hints:
    marks: dict[str, Advice] = field(default_factory=dict)


def advice(exercise: Exercise, part: str) -> Advice:
    return exercise.catalog.once(load_hints, exercise.id).get(part) or Advice()


def explained(
    exercise: Exercise,
    part: str,
    label: str,
    met: bool,
    chosen: str,
    expected: str,
    given: str | None = None,
) -> Mark:
    """Make a mark, with the hint for this very mistake. `given` words `chosen` for a reader."""
    found = advice(exercise, part)
    hint = "" if met else found.hint_for(chosen)
    return Mark(part, label, met, chosen if given is None else given, expected, hint, found.reread)


def load_hints(catalog: Catalog, exercise: str) -> dict[str, Advice]:
    if (file := f"exercises/{exercise}/hints.toml") not in catalog.files:
        return {}
    return read(_Hints, catalog.toml(file), catalog.where(file)).marks
