"""The names that each LMS gives to the files in its downloads. A new LMS is one more `@rule`."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass

from aurora.folding import fold
from autograder.facts.names import alike, alike_squashed, looks_like_a_name
from autograder.intake.times import seconds, spelled_seconds
from autograder.intake.tree import File, Folder, Node, stamps

DEFAULT_GROUP = "0"

Siblings = Mapping[str, Node]

_TEAM = re.compile(r"(default )?(grupo|group|equipe|time|team|dupla|trio)(\b|\d).*")


@dataclass(frozen=True)
class Account:
    """Who sent a file or a folder, by its name.

    `lasting` says that `id` is the same in every assignment. `certain` says that nobody would
    name a file so by chance. `receipt` is for a file that the LMS wrote about the hand-in.
    """

    lms: str
    id: str = ""
    name: str = ""
    time: float = 0
    late: bool = False
    lasting: bool = True
    anonymous: bool = False
    group: bool = False
    certain: bool = True
    receipt: bool = False


Rule = Callable[[Node, Siblings], Account | None]
RULES: list[Rule] = []


def rule(function: Rule) -> Rule:
    RULES.append(function)
    return function


def account(node: Node, siblings: Siblings | None = None) -> Account | None:
    """Try each rule in turn on a file or a folder."""
    return next(filter(None, (naming(node, siblings or {}) for naming in RULES)), None)


@rule
def moodle(node: Node, _: Siblings) -> Account | None:
    """`Ana Exemplo_101_assignsubmission_file`. A group's name and id stand in the same places.

    The default group, of those who are in none, has no id.
    """
    if not (found := re.fullmatch(r"(.*?)(?:_(\d+))?_assignsubmission_[a-z]+(?:_.*)?", node.name)):
        return None
    name, id = found.groups()
    if id is None:
        return Account("Moodle", DEFAULT_GROUP, name, lasting=False, group=True)
    hidden = name.removesuffix(id).strip() in ("", "Participant", "Participante")
    member = any(alike(name, stamp.name) for stamp in stamps(node))  # "Grupo 1-Ana Exemplo"
    group = bool(_TEAM.fullmatch(fold(name))) and not re.search(r"\w-\w+ \w", name)
    return Account("Moodle", id, name, lasting=False, anonymous=hidden, group=group and not member)


@rule
def brightspace(node: Node, _: Siblings) -> Account | None:
    """`5501-77 - Ana Exemplo - Nov 1, 2026 900 AM`: the user, the assignment, a name, a time."""
    when = r"[^-]*?20\d\d[^-]*?\d\d?[_:h]?\d\d(?:\s?[AP]M)?"
    if not (found := re.fullmatch(rf"(\d+)-\d+ - (.+?) ?- ({when})(?: - .+|\.zip)?", node.name)):
        return None
    time = re.sub(r"(\d\d?)[_:h]?(\d\d)(\s?[AP]M)?$", r"\1:\2\3", found[3])
    return Account("Brightspace", found[1], found[2], spelled_seconds(time))


@rule
def blackboard(node: Node, siblings: Siblings) -> Account | None:
    """`Tarefa_bficticia_attempt_2026-11-02-09-00-00_e.pdf`, whose `.txt` receipt has the name."""
    pattern = r"(.+?_(.+)_(?:attempt|tentativa|intento)_(\d{4}(?:-\d\d){5}))(\.txt|_.+)?"
    if not (found := re.fullmatch(pattern, node.name)):
        return None
    receipt = siblings.get(f"{found[1]}.txt")
    said = re.match(r"\w+: (.+?) \((\S+)\)", receipt.text if isinstance(receipt, File) else "")
    # A title and a user name may both hold underscores, so only the receipt tells them apart.
    name, id = said.groups() if said and found[2].endswith(said[2]) else ("", found[2])
    time = seconds("{}-{}-{}T{}:{}:{}".format(*found[3].split("-")))
    return Account("Blackboard", id, name, time, receipt=found[4] == ".txt")


@rule
def canvas(node: Node, _: Siblings) -> Account | None:
    """`exemploana_LATE_55_9001_e.ipynb`, or under anonymous grading `LATE_anon_x7Kq2_9001_…`.

    A group's file has the group's name, and one member's id.
    """
    if isinstance(node, Folder) and not node.archive:
        return None
    entry = r"(?:text|link)\.html"
    if found := re.fullmatch(rf"(LATE_)?anon_([^\W_]{{5}})_(?:\d+_.+|{entry})", node.name):
        return Account("Canvas", found[2], late=bool(found[1]), lasting=False, anonymous=True)
    term = r"20\d\d_\d\d?_"  # "ana_2026_1_final.zip" holds a year and a term, not two ids
    named = rf"([^\sA-Z.]*?)(_LATE|_late)?_(?!{term})([1-9]\d*)_(?:[1-9]\d*_.+|{entry})"
    if found := re.fullmatch(named, node.name):
        group = bool(re.match(r"(grupo|equipe|dupla)\w|(group|team|time|trio)\d", fold(found[1])))
        group = group and not any(alike_squashed(found[1], s.name) for s in stamps(node))
        flags = {"late": bool(found[2]), "anonymous": not found[1], "group": group}
        return Account("Canvas", found[3], found[1], 0, **flags, lasting=not group, certain=False)
    return None


@rule
def drive(node: Node, _: Siblings) -> Account | None:
    """`entrega - Bia Fictícia.ipynb`: a Google form adds its sender's name to each upload."""
    if isinstance(node, Folder) and not node.archive:
        return None
    if not (found := re.fullmatch(r"(.+) - ([^()]+?) ?(?:\(\d+\))?(?:\.\w{2,5})+", node.name)):
        return None
    upload, name = found.groups()
    signed = any(alike(upload, s.name) and not alike(name, s.name) for s in stamps(node))
    if signed or not looks_like_a_name(name, 1 if upload.startswith("entrega-") else 2):
        return None
    return Account("Drive", name=name, lasting=False, certain=False)
