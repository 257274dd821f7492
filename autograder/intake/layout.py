"""Telling the folders that hold a class from those that hold one student's work."""

import re
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, replace

from aurora.folding import fold
from autograder.facts.names import alike, words
from autograder.intake import lms
from autograder.intake.loose import people
from autograder.intake.notebooks import HAND_IN
from autograder.intake.tree import RECEIPTS, File, Folder, Node, files, stamps

_WRAPPERS = {"entregas", "submissions", "submitted", "turma"}
_CLASS = re.compile(
    r"(turma|classe|class|sala)( \w{1,3}( \w+)?| 20\d\d.*|\d\w?|[a-e])|\d(o|°| ano| serie) ?[a-z]"
)
_SHIFT = re.compile(r"(turma (da )?)?(manha|tarde|noite|matutin.|vespertin.|noturn.|diurn.)")
_PILE = re.compile(
    r"entrega|submi|e ?mail|anexo|atrasad|semana|tarefa|download|lote|msg|pasta|\d{3}"
)
_COURSE_IMAGES = "imagens"


@dataclass(frozen=True)
class Level:
    """Entries that each belong to one student, and the name of what they came in."""

    label: str
    nodes: Sequence[Node]
    classroom: str = ""


def levels(root: Node, assignments: Collection[str]) -> list[Level]:
    """Take off the folders and zips that only wrap a class, and open those that hold one."""
    if isinstance(root, File) or _is_an_account(root):
        return [Level(root.name, [root])]
    label, nodes = root.stem, _opened(root.children, assignments)
    classroom = label if _names_a_class(label) else ""
    while (only := _only_folder(nodes)) and not _is_an_account(only):
        named_so = fold(only.stem) in {fold(label), *_WRAPPERS}
        if not (named_so or _holds_a_class(only, assignments) or _wraps(only, assignments)):
            break
        label = only.stem
        classroom = label if _names_a_class(label) else classroom
        nodes = [node for node in nodes if not _counts(node)] + _opened(only.children, assignments)
    return list(_levels(Level(label, nodes, classroom), assignments))


def _levels(level: Level, assignments: Collection[str]) -> Iterator[Level]:
    students = []
    for node in level.nodes:
        if isinstance(node, Folder) and _holds_a_class(node, assignments):
            by_hand = not node.archive and not any(map(lms.account, node.children))
            named = _names_a_class(node.stem) or (by_hand and not _PILE.search(fold(node.stem)))
            inside = _opened(node.children, assignments)
            classroom = node.stem if named else level.classroom
            yield from _levels(Level(node.stem, inside, classroom), assignments)
        else:
            students.append(node)
    yield replace(level, nodes=students)


def _only_folder(nodes: Sequence[Node]) -> Folder | None:
    """Return the folder that holds all the work. A zip and its extracted copy count as one."""
    work = [node for node in nodes if _counts(node)]
    folders = [node for node in work if isinstance(node, Folder)]
    if len(folders) < len(work) or len({folder.stem for folder in folders}) != 1:
        return None
    return replace(folders[0], children=tuple(c for folder in folders for c in folder.children))


def _opened(nodes: Sequence[Node], assignments: Collection[str]) -> list[Node]:
    """Replace by their contents the folders that are named after the course's own."""
    opened: list[Node] = []
    for node in nodes:
        if isinstance(node, File) or _is_a_download(node):
            opened.append(node)
        elif node.stem in assignments:
            opened.extend(_opened(node.children, assignments))
        elif node.name != _COURSE_IMAGES or _holds_work(node):
            opened.append(node)
    return opened


def _is_an_account(folder: Folder) -> bool:
    """A download's own name may happen to fit a rule, as "Tarefa - Maria Professora.zip" does."""
    found = lms.account(folder)
    return found is not None and (found.certain or found.lms == "Canvas" or not _is_shared(folder))


def _is_shared(folder: Folder) -> bool:
    return _is_a_download(folder) or len(people(stamps(folder))) > 2


def _is_a_download(folder: Folder) -> bool:
    accounts = [lms.account(node) for node in folder.children if _counts(node)]
    named = [account for account in accounts if account]
    if any(account.certain for account in named):
        return True
    if 2 * len(named) <= len(accounts) or len({account.name for account in named}) < 2:
        return False
    typed = stamps(folder)  # one student's "Aula - Primeiro Dia.ipynb" names nobody
    return len(people(typed)) != 1 or any(alike(a.name, typed[0].name) for a in named)


def _holds_a_class(folder: Folder, assignments: Collection[str]) -> bool:
    """A folder is one student's unless its name or the people in it say otherwise."""
    if _is_an_account(folder) or any(file.name in RECEIPTS for file in _own(folder, assignments)):
        return False
    if _is_a_download(folder) or (_names_a_class(folder.stem) and any(files(folder))):
        return True
    typed, named = stamps(folder), {*words(folder.stem)} - {"turma"}
    theirs = any(named & {fold(stamp.id), *words(stamp.name)} for stamp in typed)
    # Two people's lessons in one folder are likelier one student's, with a borrowed notebook.
    lessons = any(file.notebook and file.notebook.edition != HAND_IN for file in files(folder))
    return len(people(typed)) > (2 if theirs or (lessons and not _is_split(folder)) else 1)


def _is_split(folder: Folder) -> bool:
    return sum(isinstance(node, Folder) and _holds_work(node) for node in folder.children) > 1


def _own(folder: Folder, assignments: Collection[str]) -> list[File]:
    return [node for node in _opened(folder.children, assignments) if isinstance(node, File)]


def _wraps(folder: Folder, assignments: Collection[str]) -> bool:
    """Judge a folder that stands alone: it may wrap students' folders that give no names."""
    if any(map(lms.account, folder.children)):
        return True
    work = [node for node in folder.children if _holds_work(node)]
    inner = [node for node in work if isinstance(node, Folder) and node.stem not in assignments]
    if len(inner) < len(work):
        return False
    if len(inner) == 1:
        return _holds_a_class(inner[0], assignments) or _wraps(inner[0], assignments)
    return len(inner) > 1 and not all(len(stamps(node)) == 1 for node in inner)


def _names_a_class(name: str) -> bool:
    return bool(_CLASS.fullmatch(fold(name)) or _SHIFT.fullmatch(fold(name)))


def _counts(node: Node) -> bool:
    return isinstance(node, Folder) or node.meant_as_work or lms.account(node) is not None


def _holds_work(node: Node) -> bool:
    return any(file.meant_as_work for file in files(node))
