"""Finding the level of a tree at which each entry belongs to one student."""

from collections.abc import Collection, Sequence

from aurora.folding import fold
from autograder.intake import lms
from autograder.intake.loose import people
from autograder.intake.tree import File, Folder, Node, files, stamps

_CLASS_NAMES = {"entregas", "submissions", "submitted", "turma"}
_COURSE_IMAGES = "imagens"


def class_level(root: Node, assignments: Collection[str]) -> tuple[str, list[Node]]:
    """Take off the folders and zips that only wrap a class. The label is the last one's name."""
    if isinstance(root, File) or lms.account(root):
        return root.name, [root]
    label, nodes = root.stem, _opened(root.children, assignments)
    while len(work := [node for node in nodes if _counts(node)]) == 1:
        (only,) = work
        if isinstance(only, File) or lms.account(only):
            break
        named_so = fold(only.stem) in {fold(label), *_CLASS_NAMES}
        if not (named_so or _holds_a_class(only, assignments)):
            break
        label = only.stem
        nodes = [node for node in nodes if node is not only] + _opened(only.children, assignments)
    return label, nodes


def _opened(nodes: Sequence[Node], assignments: Collection[str]) -> list[Node]:
    """Replace by their contents the folders that can't be a student's."""
    opened: list[Node] = []
    for node in nodes:
        if isinstance(node, File) or lms.account(node):
            opened.append(node)
        elif node.stem in assignments or len({*filter(None, map(lms.account, node.children))}) > 1:
            opened.extend(_opened(node.children, assignments))
        elif node.name != _COURSE_IMAGES or _holds_work(node):
            opened.append(node)
    return opened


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
