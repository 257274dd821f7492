"""Finding the level of a tree at which each entry belongs to one student."""

from collections.abc import Collection, Sequence
from dataclasses import replace

from aurora.folding import fold
from autograder.grading.intake import lms
from autograder.grading.intake.loose import people
from autograder.grading.intake.submission import Origin
from autograder.grading.intake.tree import File, Folder, Node, files, stamps

_CLASS_NAMES = {"entregas", "submissions", "submitted", "turma"}
_COURSE_IMAGES = "imagens"


def class_level(root: Node, assignments: Collection[str]) -> tuple[str, list[Node]]:
    """Take off the folders and zips that only wrap a class. The label is the last one's name."""
    if isinstance(root, File) or lms.account(root):
        return root.name, [root]
    label, nodes = root.stem, _opened(root.children, assignments)
    while (only := _only_folder(nodes)) and not lms.account(only):
        named_so = fold(only.stem) in {fold(label), *_CLASS_NAMES}
        if not (named_so or _holds_a_class(only, assignments)):
            break
        label = only.stem
        nodes = [node for node in nodes if not _counts(node)] + _opened(only.children, assignments)
    return label, nodes


def _only_folder(nodes: Sequence[Node]) -> Folder | None:
    """Return the folder that holds all the work. A zip and its extracted copy count as one."""
    work = [node for node in nodes if _counts(node)]
    folders = [node for node in work if isinstance(node, Folder)]
    if len(folders) < len(work) or len({folder.stem for folder in folders}) != 1:
        return None
    return replace(folders[0], children=tuple(c for folder in folders for c in folder.children))


def _opened(nodes: Sequence[Node], assignments: Collection[str]) -> list[Node]:
    """Replace by their contents the folders that can't be a student's."""
    opened: list[Node] = []
    for node in nodes:
        if isinstance(node, File) or lms.account(node):
            opened.append(node)
        elif node.stem in assignments or _is_lms_download(node):
            opened.extend(_opened(node.children, assignments))
        elif node.name != _COURSE_IMAGES or _holds_work(node):
            opened.append(node)
    return opened


def _is_lms_download(folder: Folder) -> bool:
    accounts = {lms.account(node) for node in folder.children if _counts(node)}
    names = {(a.name, a.id if a.origin is Origin.MOODLE else "") for a in accounts if a}
    return None not in accounts and len(names) > 1


def _holds_a_class(folder: Folder, assignments: Collection[str]) -> bool:
    """Judge a folder that stands alone: it is one student's unless it shows several people."""
    if any(map(lms.account, folder.children)) or len(people(stamps(folder))) > 1:
        return True
    work = [node for node in folder.children if _holds_work(node)]
    inner = [node for node in work if isinstance(node, Folder) and node.stem not in assignments]
    if len(inner) < len(work):
        return False
    if len(inner) == 1:
        return _holds_a_class(inner[0], assignments)
    return len(inner) > 1 and not all(len(stamps(node)) == 1 for node in inner)


def _counts(node: Node) -> bool:
    return isinstance(node, Folder) or node.meant_as_work or lms.account(node) is not None


def _holds_work(node: Node) -> bool:
    return any(file.meant_as_work for file in files(node))
