"""The files of `content/` by name, before anything is made of them."""

from collections.abc import Mapping
from dataclasses import dataclass
from fnmatch import fnmatchcase
from pathlib import Path, PurePosixPath
from typing import Any

from aurora.catalog.datafiles import parse_toml, read_text


@dataclass(frozen=True, eq=False)
class Shelf:
    """`files` maps a name such as "scenarios/aurora.toml" to its path, or else to its text."""

    files: Mapping[str, Path | str]

    def names(self, pattern: str) -> list[str]:
        """List the files that fit a pattern such as "exercises/*/rubric.toml"."""
        deep = (name for name in self.files if name.count("/") == pattern.count("/"))
        return sorted(name for name in deep if fnmatchcase(name, pattern))

    def where(self, name: str) -> str:
        """Name a file for a message."""
        file = self.files.get(name)
        return str(file) if isinstance(file, Path) else f"content/{name}"

    def text(self, name: str) -> str:
        file = self.files[name]
        return read_text(file) if isinstance(file, Path) else file

    def toml(self, name: str, newest: int = 1) -> dict[str, Any]:
        return parse_toml(self.text(name), self.where(name), newest)

    def scenario_names(self) -> list[str]:
        return [PurePosixPath(name).stem for name in self.names("scenarios/*.toml")]
