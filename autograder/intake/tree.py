"""What was received, as folders and files, with each zip opened into a folder."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from typing import TypeAlias

from autograder.intake.notebooks import Notebook, Stamp

RECEIPTS = ("timestamp.txt", "submission_secret.txt")


@dataclass(frozen=True)
class File:
    """A notebook, or something we can't use (`fault`). `text` is the start of a receipt."""

    name: str
    notebook: Notebook | None = None
    text: str = ""
    fault: str = ""
    refused: bool = False
    modified: float = 0

    @property
    def meant_as_work(self) -> bool:
        """Tell a notebook, even a broken one, from a picture or a note that came with it."""
        name = self.name.lower()
        return bool(self.notebook) or name.endswith((".ipynb", ".ipynb.txt", ".ipynb.json", ".zip"))

    @property
    def content(self) -> object:
        """What makes this the same work, under any name and from any download."""
        if (book := self.notebook) is None:
            return self.name, self.fault
        return book.created, book.cells, book.written

    @property
    def complaint(self) -> str:
        return f"O arquivo “{self.name}” {self.fault}."


@dataclass(frozen=True)
class Folder:
    name: str
    children: tuple["Node", ...]
    archive: bool = False

    @property
    def stem(self) -> str:
        return self.name[:-4] if self.archive and self.name.lower().endswith(".zip") else self.name


Node: TypeAlias = File | Folder


def files(*nodes: Node) -> Iterator[File]:
    for node in nodes:
        if isinstance(node, File):
            yield node
        else:
            yield from files(*node.children)


def stamps(*nodes: Node) -> list[Stamp]:
    """List each different name and id typed into these notebooks, the commonest first."""
    found = Counter(file.notebook.stamp for file in files(*nodes) if file.notebook)
    return [stamp for stamp, _ in found.most_common() if stamp]


def refusal(name: str, cause: object) -> File:
    return File(name, fault=f"foi recusado: {cause}", refused=True)


def is_clutter(name: str) -> bool:
    """Tell what operating systems and editors leave behind."""
    if name.startswith(".") and not name.startswith("._"):
        return name != ".." and "_assignsubmission_" not in name
    return name.startswith(("._", "~$")) or name.lower() in _CLUTTER


_CLUTTER = {"__macosx", "__pycache__", "desktop.ini", "node_modules", "site-packages", "thumbs.db"}
