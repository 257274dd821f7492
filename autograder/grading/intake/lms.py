"""The names that Moodle and Canvas give to the files in their zips."""

import re
from dataclasses import dataclass

from autograder.grading.intake.submission import Origin
from autograder.grading.intake.tree import Folder, Node

_MOODLE = re.compile(r"(.*?)_(\d+)_assignsubmission_[a-z]+(?:_.*)?")
_TERM = r"20\d\d_\d\d?_"  # "ana_2026_1_final.zip" holds a year and a term, not Canvas's two ids
_CANVAS = re.compile(rf"([^\sA-Z.]*?)(_LATE|_late)?_(?!{_TERM})([1-9]\d*)_[1-9]\d*_.+")
_ANONYMOUS = ("", "Participant", "Participante")


@dataclass(frozen=True)
class Account:
    origin: Origin
    id: str
    name: str

    @property
    def anonymous(self) -> bool:
        return self.name.removesuffix(self.id).strip() in _ANONYMOUS


def account(node: Node) -> Account | None:
    if found := _MOODLE.fullmatch(node.name):
        return Account(Origin.MOODLE, found[2], found[1])
    plain_folder = isinstance(node, Folder) and not node.archive
    if not plain_folder and (found := _CANVAS.fullmatch(node.name)):
        return Account(Origin.CANVAS, found[3], found[1])
    return None


def is_late(node: Node) -> bool:
    return bool((found := _CANVAS.fullmatch(node.name)) and found[2])
