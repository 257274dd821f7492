"""Next term's folder: the same course and rules, a new seed, and nobody's data."""

import re
import shutil
from collections.abc import Iterator
from pathlib import Path

import tomlkit

from aurora.catalog.content import PUBLIC
from aurora.catalog.datafiles import read_text
from aurora.errors import AuroraError
from autograder.course import MODEL_ANSWER, Course, bundled
from autograder.editions.build import build
from autograder.files import course_files, write_whole
from autograder.publishing import seeds, sources
from autograder.publishing.attachments import attachments
from autograder.publishing.carrying import CHECKING
from autograder.rules import policy
from autograder.rules.tasks import tasks_of

_CONFIG = "nbgrader_config.py"
# Settings that list a class, or that would lead back to its gradebook and files.
_LAST_TERMS = re.compile(r"^[^#\n]*\.(?:db_\w+|root|student_id\w*)\s*=", re.MULTILINE)


def start_next_term(last: Course, folder: Path) -> list[str]:
    """Fill a new folder from last term's, which stays as it is, and return `build`'s warnings."""
    if not last.has_source:
        raise AuroraError(f"{last.root} não é uma pasta de curso. Indique a da turma anterior.")
    tasks_of(last)  # refuses rules that can't be read
    if folder.is_file() or (folder.is_dir() and course_files(folder)):
        raise AuroraError(f"{folder} já existe e não está vazia. Escolha o nome de uma pasta nova.")
    if any(folder.resolve().is_relative_to(last.root.resolve() / d) for d in ("source", "content")):
        raise AuroraError(f"{folder} fica dentro do curso anterior. Escolha outra pasta.")
    config, warnings = _configuration(last)
    files: dict[Path, bytes | str] = {
        **{path.relative_to(last.root): path.read_bytes() for path in _authored(last)},
        **{
            Path("content", name): text
            for name, text in seeds.reseeded(last.catalog, seeds.new_seed()).items()
        },
        Path(policy.FILE): _rules(last),
        Path(_CONFIG): config,
    }
    there = set(folder.glob("*"))
    try:
        for path, content in files.items():
            write_whole(folder / path, content)
        return warnings + build(Course(folder)).warnings
    except BaseException:
        for path in set(folder.glob("*")) - there:
            shutil.rmtree(path) if path.is_dir() else path.unlink()
        raise


def _authored(course: Course) -> Iterator[Path]:
    """List what the teacher wrote. Whatever isn't known to be that stays behind."""
    for pattern in (*PUBLIC, *CHECKING, f"exercises/*/{MODEL_ANSWER}"):
        yield from (course.root / "content").glob(pattern.replace("*", "[!.]*"))
    for assignment in course.assignments():
        folder = course.root / "source" / assignment
        notebooks = sorted(folder.glob("[!.]*.ipynb"))
        used = attachments(course, assignment, map(sources.read_notebook, notebooks))
        yield from (*notebooks, *(folder / file for file in used))
    for name in ("header.ipynb", "footer.ipynb"):  # nbgrader's, for every notebook
        yield from course.root.glob(f"source/{name}")


def _rules(course: Course) -> str:
    path = course.root / policy.FILE
    rules = tomlkit.parse(read_text(path if path.is_file() else policy.TEMPLATE))
    if (late := rules.get("late", {})).get("excused"):
        late["excused"] = []
        late["excused"].trivia.comment = late["excused"].trivia.comment_ws = ""  # it may name them
    for task in rules.get("tasks", {}).values():
        task.pop("due", None)
    return rules.as_string()


def _configuration(course: Course) -> tuple[str, list[str]]:
    usual, path = read_text(bundled() / _CONFIG), course.root / _CONFIG
    own = read_text(path) if path.is_file() else usual
    if not _LAST_TERMS.search(own):
        return own, []
    return usual, [f"{path} aponta para os dados da turma anterior, e não foi copiado."]
