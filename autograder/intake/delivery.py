"""A whole delivery: its attempts, the assignments that they answer, and what fitted nobody."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from aurora.errors import AuroraError
from aurora.notebook.cells import is_blank
from autograder.course import Assignment
from autograder.facts.attempts import Attempt, Origin, Sender, file_key
from autograder.facts.names import tidy
from autograder.facts.rosters import Listing
from autograder.facts.worksheets import Seat
from autograder.intake import lms
from autograder.intake.answers import attempts_of
from autograder.intake.layout import levels
from autograder.intake.lifting import cells_of
from autograder.intake.notebooks import HAND_IN
from autograder.intake.owners import Parcel, parcels
from autograder.intake.reading import Reader
from autograder.intake.routing import routed, wrong_task
from autograder.intake.scorm import attempts_in, listings_in, read_responses, seats_in
from autograder.intake.tree import RECEIPTS, File, Folder, Node, files
from autograder.rules.tasks import Task

_SHEET = " A planilha de avaliação do Moodle vai em --worksheet, e a lista da turma em --roster."


@dataclass(frozen=True)
class Delivery:
    """`listed` are those whom the delivery gives a matrícula, and `seats` a report's rows."""

    attempts: tuple[Attempt, ...] = ()
    warnings: tuple[str, ...] = ()
    listed: tuple[Listing, ...] = ()
    seats: tuple[Seat, ...] = ()


def receive(
    path: Path,
    root: Path,
    tasks: Sequence[Task],
    wanted: Sequence[Task] = (),
    on_file: Callable[[], None] = lambda: None,
) -> Delivery:
    """Read a zip, a folder or one file for the course at `root`, and give each attempt its task.

    With no `wanted` tasks to choose from, each answer goes to its own assignment.
    """
    known = [
        replace(whole, tasks=tuple(task.name for task in tasks if task.assignment == name))
        for name, whole in {task.assignment: task.whole for task in tasks}.items()
    ]
    assignments = [a for a in known if any(t.assignment == a.name for t in wanted)] or known
    if (responses := read_responses(path)) is not None:
        attempts, warnings = attempts_in(responses, known, assignments, path), list[str]()
    else:
        reader = Reader(root.resolve(), on_file, any(a.given for a in assignments))
        attempts, warnings = _from_files(_read(path, root, reader), path, known, assignments)
    placed, strays = routed(attempts, tasks, wanted, path.name)
    rows = responses or ()
    key = key_of(path)
    placed = tuple(replace(attempt, files=(key,)) for attempt in placed)
    return Delivery(placed, (*warnings, *strays), listings_in(rows), seats_in(rows))


def key_of(path: Path) -> str:
    return file_key(str(path.resolve()), 0 if path.is_dir() else path.stat().st_mtime)


def receive_student(folder: Path, student: str, tasks: Sequence[Task], name: str) -> Delivery:
    """Read one folder that is known to be this student's, for the assignment of that name."""
    wanted = [task for task in tasks if task.assignment == name]
    node = Reader(whole=bool(wanted[0].whole.given)).read(folder.resolve())
    parcel = Parcel(Sender(Origin.FOLDER, tidy(student), lasting=True), [node])
    attempts = _seen(attempts_of(parcel, [*files(node)], wanted[0].whole), folder)
    return Delivery(*routed(attempts, tasks, wanted, student))


def _from_files(
    top: Node, path: Path, known: Sequence[Assignment], assignments: Sequence[Assignment]
) -> tuple[tuple[Attempt, ...], list[str]]:
    names = [assignment.name for assignment in known]
    if path.resolve().name in names and isinstance(top, Folder):  # one student's ana/agentes
        top = replace(top, name=tidy(path.resolve().parent.name))
    likeliest = _likeliest([*files(top)], assignments) or assignments[0]
    attempts: list[Attempt] = []
    warnings = []
    for level in levels(top, names):
        owned, strays = parcels(level, assignments)
        usual = (level.nodes and _likeliest([*files(*level.nodes)], assignments)) or likeliest
        attempts += [a for parcel in owned for a in _attempts(parcel, usual, assignments, names)]
        warnings += [_left_out(file) for file in strays if file.name not in RECEIPTS]
    if not any(attempt.notebooks for attempt in attempts):
        other = _likeliest([*files(top)], known)
        if other and other not in assignments:
            raise wrong_task(path.name, f"a atividade {other.name}", likeliest.name)
    if not attempts:
        raise AuroraError(
            " ".join([f"Não encontrei entregas de {likeliest.name} em {path}.", *warnings[:5]])
        )
    _refuse_our_own(attempts, path)
    return _seen(attempts, path), warnings


def _refuse_our_own(attempts: Sequence[Attempt], path: Path) -> None:
    """A hand-out or a zip of feedback lies in the same downloads folder as the class's work."""
    ours = {"devolutivas": "as devolutivas", "-cadernos": "os cadernos em branco"}
    for ending, what in ours.items():
        if ending in path.name.lower() and not any(attempt.answers for attempt in attempts):
            raise AuroraError(f"“{path.name}” tem {what}, e não entregas. Nada foi alterado.")


def _read(path: Path, course: Path, reader: Reader) -> Node:
    target, home = path.resolve(), course.resolve()
    if not target.exists():
        raise AuroraError(f"{path} não existe. Indique o zip ou a pasta com as entregas.")
    generated = [home / name for name in ("autograded", "feedback", "reports")]
    if target == home or (target.is_dir() and any(map(target.is_relative_to, generated))):
        raise AuroraError(f"{path} é do próprio curso. Indique o zip ou a pasta com as entregas.")
    root = reader.read(target)
    if isinstance(root, File) and root.fault:
        signed = root.name.startswith("entrega-") or lms.account(root)
        if root.refused or root.name.lower().endswith(".zip") or not signed:
            hint = _SHEET * (path.suffix.lower() in (".csv", ".xlsx"))
            raise AuroraError(f"O arquivo {path} {root.fault}.{hint}")
    return root


def _likeliest(received: Sequence[File], assignments: Sequence[Assignment]) -> Assignment | None:
    """Name the assignment that most of these files answer, or failing that are copies of."""
    if len(assignments) == 1:
        return assignments[0]
    answered: dict[int, float] = defaultdict(float)
    blank: dict[int, float] = defaultdict(float)
    for file in received[:: 1 + len(received) // 500]:
        whole = file.notebook and file.notebook.edition == HAND_IN  # however few steps its task has
        for n, assignment in enumerate(assignments):
            found = cells_of(file, assignment) if _is_for(file, assignment, assignments) else ()
            for cell in found:
                share = 1 / len(found if whole else assignment.questions)
                (blank if is_blank(cell.value) else answered)[n] += share
    shares = answered or blank
    return assignments[max(sorted(shares), key=lambda n: round(shares[n], 6))] if shares else None


def _is_for(file: File, assignment: Assignment, assignments: Sequence[Assignment]) -> bool:
    """Go by the answers, or where two assignments ask the same, by what the file says it is."""
    if file.notebook is None:
        said = (a for a in assignments if any(f"entrega-{n}-" in file.name for n in a.file_names))
    else:
        said = (a for a in assignments if a.name == file.notebook.assignment and cells_of(file, a))
    if (named := max(said, key=lambda a: len(a.name), default=None)) is None:
        return bool(cells_of(file, assignment))
    shared = {q.exercise for q in named.questions} & {q.exercise for q in assignment.questions}
    return named is assignment or (not shared and bool(cells_of(file, assignment)))


def _attempts(
    parcel: Parcel, usual: Assignment, assignments: Sequence[Assignment], names: Sequence[str]
) -> Iterator[Attempt]:
    """Give each assignment its files. What can't be placed goes with the class's usual one."""
    if exchange := _by_assignment(parcel, names):
        for assignment in (a for a in assignments if a.name in exchange):
            nodes = exchange[assignment.name]
            filed = replace(parcel, sender=replace(parcel.sender, lasting=True), nodes=nodes)
            yield from attempts_of(filed, [*files(*nodes)], assignment)
        return
    received = list(files(*parcel.nodes))
    own = {a.name: [f for f in received if _is_for(f, a, assignments)] for a in assignments}
    placed = {id(file) for found in own.values() for file in found}
    rest = [file for file in received if id(file) not in placed]
    begun = [a for a in assignments if any(_is_begun(file, a) for file in own[a.name])]
    # An LMS's download is of one assignment: whoever sent another's file has a row in it too.
    if not begun or (parcel.sender.lms and parcel.sender.account and usual not in begun):
        begun.insert(0, usual)
    home = usual if usual in begun else begun[0]
    for assignment in begun:
        found = own[assignment.name] + (rest if assignment is home else [])
        strange = not any(cells_of(file, assignment) for file in received)
        if len(assignments) < len(names) and strange and _is_anothers(parcel, received):
            continue
        yield from attempts_of(parcel, found or received, assignment)


def _is_begun(file: File, assignment: Assignment) -> bool:
    found = cells_of(file, assignment)
    return not file.notebook or any(cell.damage or not is_blank(cell.value) for cell in found)


def _is_anothers(parcel: Parcel, received: Sequence[File]) -> bool:
    """Tell loose answers to an assignment that the teacher left out of this run."""
    loose = parcel.sender.origin is Origin.NOTEBOOK
    return loose and all(file.notebook and file.notebook.cells for file in received)


def _by_assignment(parcel: Parcel, names: Sequence[str]) -> dict[str, list[Node]]:
    """Open nbgrader's `<student>/<assignment>/`. Any other layout gives nothing."""
    match parcel.nodes:
        case [Folder(archive=False, children=children)] if not parcel.sender.lms:
            work = [c for c in children if isinstance(c, Folder) or c.meant_as_work or c.refused]
            if all(isinstance(child, Folder) and child.name in names for child in work):
                beside = [child for child in children if child not in work]
                return {child.name: [child, *beside] for child in work}
    return {}


def _seen(attempts: Sequence[Attempt], path: Path) -> tuple[Attempt, ...]:
    """Note where these came from. A zip's own time breaks ties between its entries and others."""
    status, where = path.stat(), str(path.resolve())
    seen = [(a.first[0], a.first[0] if path.is_dir() else status.st_mtime) for a in attempts]
    return tuple(
        replace(attempt, path=where, first=sighting, last=sighting)
        for attempt, sighting in zip(attempts, seen, strict=True)
    )


def _left_out(file: File) -> str:
    cause = file.complaint if file.fault else f"O caderno “{file.name}” é de outra atividade."
    return f"{cause} Ele não entrou na nota de ninguém."
