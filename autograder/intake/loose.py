"""Files that came with no folder or LMS name: whose they are, without guessing between people."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence

from aurora.folding import fold
from aurora.notebook.cells import is_blank
from autograder.course import Assignment
from autograder.facts.attempts import digest
from autograder.facts.names import alike, looks_like_a_name
from autograder.intake.lifting import cells_of
from autograder.intake.notebooks import Stamp
from autograder.intake.tree import File

_SUFFIXES = re.compile(r"(\.(ipynb|txt|json|zip|pdf|docx?|odt|html))+$")
_DOCUMENTS = ("pdf", "doc", "docx", "odt", "html")
_COPY_MARKS = re.compile(r"\(\d+\)|\b(copia de|copy of|copia|copy|checkpoint|entrega|caderno)\b")


def people(found: Iterable[Stamp]) -> list[list[Stamp]]:
    """Group the stamps that name one person: the same id, and names that don't disagree."""
    by_id: dict[str, list[list[Stamp]]] = defaultdict(list)
    for stamp in found:
        groups = by_id[f"id {stamp.id.casefold()}" if stamp.id else fold(stamp.name)]
        fitting = [group for group in groups if all(_agree(stamp, other) for other in group)]
        if len(fitting) == 1:
            fitting[0].append(stamp)
        else:
            groups.append([stamp])
    return [group for groups in by_id.values() for group in groups]


def _agree(first: Stamp, second: Stamp) -> bool:
    return not first.name or not second.name or alike(first.name, second.name)


def stamp_of(file: File, assignments: Sequence[Assignment]) -> Stamp | None:
    """Return what the student typed, or else what the name of a hand-in or a PDF says."""
    if file.notebook and file.notebook.stamp:
        return file.notebook.stamp
    if id := id_in_name(file, assignments):
        return Stamp("", id)
    stem, _, suffix = file.name.rpartition(".")
    if file.notebook or suffix.lower() not in _DOCUMENTS:
        return None
    if looks_like_a_name(stem):
        return Stamp(stem, "")
    return Stamp("", stem) if stem.isdigit() else None


def id_in_name(file: File, assignments: Sequence[Assignment]) -> str:
    names = "|".join(re.escape(name) for one in assignments for name in one.file_names)
    found = re.search(rf"(?:^|_)entrega-(?:{names})-(.+?)( ?\(\d+\))?(\.[a-z]+)+$", file.name)
    return found[1] if found else ""


def is_someones(file: File, assignments: Sequence[Assignment]) -> bool:
    """Tell an attempt, even a failed one, from a read-me or a list that came with the class."""
    if file.notebook:
        known = any(file.notebook.stem in assignment.notebooks for assignment in assignments)
        unknown = not file.notebook.cells and not file.notebook.stem
        return known or unknown or any(cells_of(file, a) for a in assignments)
    if "/" in file.name or "\\" in file.name:
        return False
    stem, _, suffix = file.name.rpartition(".")
    personal = re.search(r"\d{5}|^entrega", stem)
    return file.meant_as_work or (suffix.lower() in _DOCUMENTS and bool(personal))


def by_file_name(
    unstamped: Sequence[File], assignments: Sequence[Assignment]
) -> list[tuple[str, list[File]]]:
    """Group by what a file's name adds to the course's. Files that disagree are never joined."""
    groups: dict[str, list[File]] = defaultdict(list)
    for file in unstamped:
        groups[min((_addition(file.name, a) for a in assignments), key=len)].append(file)
    return [
        (addition, files)
        for addition, group in groups.items()
        for files in ([[file] for file in group] if _disagree(group) else [group])
    ]


def fingerprint(group: Sequence[File]) -> str:
    return digest([(file.name, file.content) for file in group], length=6)


def _addition(name: str, assignment: Assignment) -> str:
    text = _COPY_MARKS.sub(" ", fold(_SUFFIXES.sub("", name.lower())))
    stems = [fold(stem) for stem in assignment.notebooks]
    for known in (*stems, *(stem.split()[0] for stem in stems)):
        text, removed = re.subn(rf"\b{re.escape(known)}\b", " ", text, count=1)
        if removed:
            break
    return " ".join(word for word in re.findall(r"\w+", text) if word != assignment.name)


def _disagree(group: Sequence[File]) -> bool:
    seen: dict[str, object] = {}
    for file in group:
        found = file.notebook.cells if file.notebook else ()
        answers = {cell.exercise: cell.value for cell in found if not is_blank(cell.value)}
        if any(seen.setdefault(exercise, value) != value for exercise, value in answers.items()):
            return True
    return False
