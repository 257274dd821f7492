"""Deciding whose each file is: by the LMS's name for it, by its folder, or by what was typed."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from autograder.course import Assignment
from autograder.grading.intake import lms, loose
from autograder.grading.intake.notebooks import Stamp
from autograder.grading.intake.submission import Origin, Student
from autograder.grading.intake.text import alike, alike_squashed
from autograder.grading.intake.tree import File, Folder, Node, stamps

_HOW_TO_NAME = "Ponha tudo o que é dessa pessoa em uma pasta com a matrícula e corrija de novo."


@dataclass
class Parcel:
    """One student's files."""

    student: Student
    nodes: list[Node]
    problems: list[str] = field(default_factory=list)


def parcels(label: str, nodes: Sequence[Node], assignment: Assignment) -> list[Parcel]:
    """Share out the entries of a class. `label` names the folder that they came in."""
    accounts: dict[lms.Account, list[Node]] = defaultdict(list)
    folders: dict[str, list[Node]] = defaultdict(list)
    unowned: list[File] = []
    for node in nodes:
        if account := lms.account(node):
            accounts[account].append(node)
        elif isinstance(node, Folder):
            folders[node.stem].append(node)
        elif node.name.lower().endswith(".zip"):
            folders[node.name[:-4]].append(node)
        else:
            unowned.append(node)
    owned = [_from_lms(account, group) for account, group in accounts.items()]
    _keep_ids_apart(owned)
    owned += [from_folder(name, group) for name, group in folders.items()]
    unstamped = _add_stamped(owned, unowned, assignment)
    groups = loose.by_file_name(unstamped, assignment)
    if not owned and len(groups) == 1 and not groups[0][0] and len(unstamped) > 1:
        return [from_folder(label, [*unstamped])]
    return owned + [_unidentified(addition, group) for addition, group in groups]


def _from_lms(account: lms.Account, nodes: list[Node]) -> Parcel:
    """The LMS says who handed in. The typed id is used only if the typed name agrees with it."""
    agrees = alike if account.origin is Origin.MOODLE else alike_squashed
    student = Student(
        account.id, account.name or account.id, account.origin, account.id, account.name
    )
    typed = [] if account.anonymous else stamps(*nodes)
    others = [stamp for stamp in typed if stamp.name and not agrees(account.name, stamp.name)]
    if others:
        return Parcel(student, nodes, [f"Há caderno em nome de outra pessoa: {_listed(others)}."])
    if len(loose.people(typed)) == 1 and typed[0].name:
        name = account.name if account.origin is Origin.MOODLE else typed[0].name
        student = replace(student, id=typed[0].id or student.id, name=name, declared_id=typed[0].id)
    return Parcel(student, nodes)


def _keep_ids_apart(owned: list[Parcel]) -> None:
    """Go back to the LMS's id wherever a typed one is also someone else's."""
    uses = Counter(id for parcel in owned for id in {parcel.student.id, parcel.student.lms_id})
    for parcel in owned:
        if uses[parcel.student.id] > 1:
            parcel.student = replace(parcel.student, id=parcel.student.lms_id)


def from_folder(name: str, nodes: list[Node]) -> Parcel:
    student, typed = Student(name, name, Origin.FOLDER), stamps(*nodes)
    if len(loose.people(typed)) > 1:
        problem = (
            f"A pasta tem cadernos de mais de uma pessoa: {_listed(typed)}. "
            "Se ela reúne uma turma, corrija-a separadamente."
        )
        return Parcel(student, nodes, [problem])
    if typed:
        student = replace(student, name=typed[0].name or name, declared_id=typed[0].id)
    return Parcel(student, nodes)


def _add_stamped(owned: list[Parcel], unowned: list[File], assignment: Assignment) -> list[File]:
    """Give each file that says whose it is to that student, and return the other files."""
    by_stamp: dict[Stamp | None, list[File]] = defaultdict(list)
    for file in unowned:
        by_stamp[loose.stamp_of(file, assignment)].append(file)
    declared: dict[str, list[Parcel]] = defaultdict(list)
    for parcel in owned:
        declared[parcel.student.declared_id.casefold()].append(parcel)
    groups = loose.people(sorted(filter(None, by_stamp), key=lambda stamp: -len(stamp.name)))
    claims = Counter(group[0].id.casefold() for group in groups)
    for group in groups:
        name, id = group[0].name, group[0].id
        nodes: list[Node] = [file for stamp in group for file in by_stamp[stamp]]
        known = [p for p in declared[id.casefold()] if id and alike(p.student.name, name)]
        if len(known) == 1:
            known[0].nodes.extend(nodes)
            continue
        parcel = Parcel(Student(id or name, name or id, Origin.NOTEBOOK, declared_id=id), nodes)
        if not id:
            parcel.problems.append("Os cadernos trazem o nome, mas não a matrícula.")
        elif claims[id.casefold()] > 1:
            parcel.problems.append(f"Outra pessoa também informou a matrícula “{id}”.")
        owned.append(parcel)
    return by_stamp[None]


def _unidentified(addition: str, group: list[File]) -> Parcel:
    id = f"{addition or 'sem-nome'}-{loose.fingerprint(group)}"
    names = ", ".join(f"“{file.name}”" for file in group)
    problem = f"Não há nome nem matrícula em {names}. {_HOW_TO_NAME}"
    return Parcel(Student(id, addition or group[0].name, Origin.UNKNOWN), [*group], [problem])


def _listed(found: Sequence[Stamp]) -> str:
    shown = [f"{stamp.name} ({stamp.id})" if stamp.id else stamp.name for stamp in found[:4]]
    return ", ".join(shown) + (" e outras" if len(found) > 4 else "")
