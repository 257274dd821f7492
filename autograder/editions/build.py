"""Keeping `release/`, `notebooks/` and `tarefas/` in step with `source/` and `content/`."""

import shutil
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import count
from pathlib import Path

from aurora.errors import AuroraError
from aurora.notebook import cells
from autograder.course import Assignment, Course
from autograder.editions import handout
from autograder.editions.mirroring import mirrored
from autograder.editions.proofing import proofread
from autograder.files import course_files, write_whole
from autograder.gradebook import draws
from autograder.invocation import command_for
from autograder.publishing import sources
from autograder.publishing.attachments import beside, is_listed
from autograder.publishing.converting import EDITIONS, content_of, generated
from autograder.rules.policy import FILE
from autograder.rules.tasks import Task, left_out, tasks_of
from autograder.training.reviews import reviews_path

Files = Mapping[Path, bytes]


@dataclass(frozen=True)
class Built:
    """`changed` is relative to the course folder, and `warnings` are for the teacher to read."""

    changed: list[Path]
    warnings: list[str]


def build(course: Course, check: bool = False) -> Built:
    """Bring what is generated up to date. With `check`, write nothing: drift is an error."""
    if not check:
        draws.remember(course)  # before the hand-out that has the last seed is replaced
        for exercise in course.catalog.exercise_names():
            reviews_path(course, exercise)  # takes students' texts out of `content/`
    empty = not course.has_source and (course.root / "content").is_dir()
    assignments = [] if empty else [course.assignment(name) for name in course.assignments()]
    warnings = proofread(course, assignments)
    if empty:
        adding = command_for("new choice primeiro", course.root)
        warnings.append(f"O curso ainda não tem exercícios. Crie um com “{adding}”.")
    tasks = [] if empty else tasks_of(course)
    warnings += [
        f"O exercício {question.exercise}, de {question.notebook}, não vale nota em nenhuma "
        f"tarefa. Ponha o passo dele em steps, em {course.root / FILE}."
        for question in left_out(tasks)
    ]
    fresh = _fresh(course, assignments, tasks)
    warnings += _unsent(course, assignments, fresh)
    present = _present(course, fresh)
    stale = sorted(
        path
        for path in fresh.keys() | present
        if path not in present or content_of(course.root / path) != fresh.get(path)
    )
    mirrors, notes = mirrored(course, assignments)
    if check and (drift := [*mirrors, *stale]):
        listing = "".join(f"\n  {path.as_posix()}" for path in drift)
        building = command_for("build", course.root)
        raise AuroraError(f"Há arquivos em desacordo com source/. Rode “{building}”.{listing}")
    for path, content in mirrors.items():
        write_whole(course.root / path, content)
    for path in stale:
        notes += _set_answers_aside(course.root, path)
        _replace(course.root, path, fresh.get(path))
    return Built([*mirrors, *stale], warnings + notes)


def _fresh(course: Course, assignments: Sequence[Assignment], tasks: Sequence[Task]) -> Files:
    made = {
        Path(edition, assignment.name): generated(course, assignment.name, edition)
        for assignment in assignments
        for edition in EDITIONS
    }
    for task in (task for task in tasks if task.declared):
        release = made[Path("release", task.assignment)]
        made[Path(handout.FOLDER, task.name)] = handout.hand_out(course, task, release)
    return {folder / path: files[path] for folder, files in made.items() for path in files}


def _present(course: Course, fresh: Files) -> set[Path]:
    """List the files in each generated folder, and in those whose source is gone."""
    current = {course.root / path.parent for path in fresh if path.suffix == ".ipynb"}
    return {
        path.relative_to(course.root)
        for place in (*EDITIONS, f"{handout.FOLDER}/[!.]*")
        for folder in course.root.glob(f"{place}/[!.]*/")
        if folder in current or any(map(_is_generated, folder.glob("*.ipynb")))
        for path in course_files(folder)
    }


def _is_generated(path: Path) -> bool:
    try:
        about = sources.read_notebook(path).get("metadata", {}).get("aurora", {})
    except AuroraError:
        return False
    in_place = path.parents[1].name in (*EDITIONS, about.get("task"))
    ours = about.get("assignment") == path.parent.name and about.get("edition") != "source"
    return bool(in_place and ours)


def _unsent(course: Course, assignments: Sequence[Assignment], fresh: Files) -> Iterator[str]:
    """Name the files that students don't get, and the entries of `hand_out` that name none."""
    where = course.catalog.where("course.toml")
    files = [Path(a.name, file) for a in assignments for file in beside(course, a.name)]
    for file in files:
        if "release" / file not in fresh:
            yield (
                f"source/{file.as_posix()} não vai para os estudantes: nenhum caderno o usa. Para "
                f'enviá-lo, escreva hand_out = ["{file.as_posix()}"] no começo de {where}.'
            )
    for pattern in course.catalog.about.hand_out:
        if not any(is_listed(file, pattern) for file in files):
            yield f"{where}, chave “hand_out”: não há “{pattern}” dentro de source/."


def _set_answers_aside(root: Path, path: Path) -> Iterator[str]:
    """Save a generated notebook that someone answered by mistake."""
    if (target := root / path).exists() and _holds_answers(target):
        (folder := root / "respostas-guardadas").mkdir(exist_ok=True)
        copies = (folder / f"{target.stem}-{n}.ipynb" for n in count(1))
        copy = target.rename(next(copy for copy in copies if not copy.exists()))
        yield f"{path.as_posix()} tinha respostas. Guardei uma cópia em {copy}."


def _replace(root: Path, path: Path, content: bytes | None) -> None:
    if content is not None:
        write_whole(root / path, content)
        return
    (root / path).unlink(missing_ok=True)
    for folder in (root / parent for parent in path.parents[:-2]):
        if not course_files(folder):
            shutil.rmtree(folder)


def _holds_answers(path: Path) -> bool:
    """Tell whether a generated notebook was answered. One that can't be read may have been."""
    if path.suffix != ".ipynb":
        return False
    try:
        texts = ["".join(cell["source"]) for cell in sources.read_notebook(path)["cells"]]
    except (AuroraError, KeyError, TypeError):
        return True
    found = (answer for text in texts for answer in cells.find(text))
    return any(not isinstance(one, cells.AnswerCell) or one.value is not None for one in found)
