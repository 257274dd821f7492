"""Sharing out a class's files: by the LMS's name for each, by its folder, or by what was typed."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace

from aurora.folding import fold
from autograder.course import Assignment
from autograder.facts.attempts import Origin, Sender
from autograder.facts.names import agrees, words
from autograder.intake import lms, loose
from autograder.intake.layout import Level
from autograder.intake.notebooks import Stamp
from autograder.intake.tree import File, Folder, Node, stamps


@dataclass(frozen=True)
class Parcel:
    """What came from one sender, before anything that was typed in it is considered."""

    sender: Sender
    nodes: Sequence[Node]
    account: lms.Account = field(default=lms.Account(""))
    classroom: str = ""
    twins: tuple[str, ...] = ()


def parcels(level: Level, assignments: Sequence[Assignment]) -> tuple[list[Parcel], list[File]]:
    """Return each sender's parcel, and the loose files that are nobody's work."""
    siblings = {node.name: node for node in level.nodes}
    accounts: dict[tuple[lms.Account, tuple[Stamp, ...]], list[Node]] = defaultdict(list)
    folders: dict[str, list[Node]] = defaultdict(list)
    unowned: list[File] = []
    for node in level.nodes:
        if account := lms.account(node, siblings):
            typed = () if account.id else tuple(stamps(node))  # a bare name may be two people's
            accounts[replace(account, receipt=False), typed] += [] if account.receipt else [node]
        elif isinstance(node, Folder):
            folders[node.stem].append(node)
        elif node.name.lower().endswith(".zip"):
            folders[node.name[:-4]].append(node)
        else:
            unowned.append(node)
    owned = _with_twins([Parcel(sender_of(a), nodes, a) for (a, _), nodes in accounts.items()])
    owned += [from_folder(name, nodes, level.classroom) for name, nodes in folders.items()]
    by_stamp: dict[Stamp | None, list[File]] = defaultdict(list)
    for file in unowned:
        by_stamp[loose.stamp_of(file, assignments)].append(file)
    unstamped = by_stamp.pop(None, [])
    owned += [
        Parcel(Sender(Origin.NOTEBOOK, "", "", stamp.name, stamp.id), found)
        for stamp, found in by_stamp.items()
        if stamp
    ]
    work = [file for file in unstamped if loose.is_someones(file, assignments)]
    groups = loose.by_file_name(work, assignments)
    whole = len(work) > 1 or any(_is_all_of(a, work, level) for a in assignments)
    if not owned and len(groups) == 1 and not groups[0][0] and whole:
        owned = [from_folder(level.label, work)]  # one student's folder, given directly
    else:
        owned += [_unidentified(addition, group) for addition, group in groups]
    strays = [file for file in unstamped if not loose.is_someones(file, assignments)]
    return [replace(parcel, classroom=level.classroom) for parcel in owned], strays


def sender_of(account: lms.Account) -> Sender:
    origin = {"Moodle": Origin.MOODLE, "Canvas": Origin.CANVAS}.get(account.lms, Origin.LMS)
    flags = account.lasting, account.anonymous, account.group
    return Sender(origin, account.id, account.name, "", "", account.lms, *flags)


def from_folder(name: str, nodes: Sequence[Node], within: str = "") -> Parcel:
    return Parcel(Sender(Origin.FOLDER, name, within=within), nodes)


def _is_all_of(assignment: Assignment, work: Sequence[File], level: Level) -> bool:
    """Tell the one notebook of an assignment that has no other, inside a folder."""
    names = [f"{stem}.ipynb" for stem in assignment.notebooks]
    return [file.name for file in work] == names and level.label not in names


def _with_twins(owned: Sequence[Parcel]) -> list[Parcel]:
    """Two accounts of one download are two people, whatever names and matrículas they give."""
    claims: dict[str, set[str]] = defaultdict(set)
    claimed = [list(_claims(parcel)) for parcel in owned]
    for parcel, keys in zip(owned, claimed, strict=True):
        for key in keys:
            claims[key].add(parcel.sender.account)
    return [
        replace(parcel, twins=_others((claims[key] for key in keys), parcel.sender.account))
        for parcel, keys in zip(owned, claimed, strict=True)
    ]


def _claims(parcel: Parcel) -> Iterator[str]:
    sender = parcel.sender
    typed = [s for s in stamps(*parcel.nodes) if sender.anonymous or agrees(sender, s.name)]
    yield from (fold(stamp.id) or " ".join(words(stamp.name)) for stamp in typed)
    if not sender.anonymous:
        yield " ".join(words(sender.name))


def _others(groups: Iterable[set[str]], own: str) -> tuple[str, ...]:
    return tuple(sorted(set().union(*groups) - {own})[:50])


def _unidentified(addition: str, group: list[File]) -> Parcel:
    label = f"{addition or 'sem-nome'}-{loose.fingerprint(group)}"
    return Parcel(Sender(Origin.UNKNOWN, label, addition or group[0].name), group)
