"""One task's hand-out: its steps alone, marked with its name, and with its own cases."""

import io
import json
import re
from collections.abc import Mapping
from pathlib import Path
from urllib.parse import unquote
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from aurora.shifts.draws import turma_of
from autograder.course import Course, cell_sources
from autograder.files import write_whole
from autograder.gradebook import draws
from autograder.publishing import sources
from autograder.publishing.attachments import attachments
from autograder.publishing.carrying import preparing, public_content
from autograder.publishing.converting import generated
from autograder.publishing.seeds import reseeded
from autograder.rules.tasks import Task

FOLDER = "tarefas"  # where `build` keeps `<task>/<assignment>/` for each declared task

_LINK = re.compile(r"\[([^\[\]]*)\]\((?![a-z]+://)([^()#]+\.ipynb)(?:#[^()]*)?\)")
_NEXT = re.compile(rf"^\*\*A seguir:\*\* {_LINK.pattern}$", re.MULTILINE)
_THE_END = "**Esta tarefa termina aqui.** Falta só entregar as suas respostas."


def write_hand_out(course: Course, task: Task, folder: Path) -> None:
    """Fill a new folder as `release/` is filled: `<assignment>/` with notebooks and images."""
    for path, content in hand_out(course, task).items():
        write_whole(folder / path, content)


def hand_out_zip(course: Course, task: Task) -> bytes:
    buffer = io.BytesIO()
    with ZipFile(buffer, "w") as zipped:
        for path, content in sorted(hand_out(course, task).items()):
            entry = ZipInfo(path.as_posix())
            entry.external_attr = 0o100644 << 16
            zipped.writestr(entry, content, ZIP_DEFLATED)
    return buffer.getvalue()


def hand_out(
    course: Course, task: Task, release: Mapping[Path, bytes] | None = None
) -> dict[Path, bytes]:
    """Cut the assignment's `release` down to the task. It is generated anew unless given."""
    if release is None:
        draws.remember(course)
    release = release or generated(course, task.assignment, "release")
    steps = {f"{stem}.ipynb": json.loads(release[Path(f"{stem}.ipynb")]) for stem in task.notebooks}
    for name, notebook in steps.items():
        _mend_links(name, steps)
        _reseed(notebook, course, task.turma(course))
        if task.declared:
            notebook["metadata"]["aurora"]["task"] = task.name
    files = {Path(name): sources.as_json(notebook).encode() for name, notebook in steps.items()}
    files |= {file: release[file] for file in attachments(course, task.assignment, steps.values())}
    return {task.assignment / path: content for path, content in files.items()}


def _mend_links(name: str, steps: Mapping[str, sources.Json]) -> None:
    """Keep the words of a link to a step that isn't here, and lead on to the next that is."""
    later = [other for other in steps if other > name]
    onward = f"**A seguir:** [{_title(steps[later[0]])}]({later[0]})" if later else _THE_END

    def is_here(link: re.Match[str]) -> bool:
        return unquote(link[2]).removeprefix("./") in steps

    for cell in steps[name]["cells"]:
        if cell["cell_type"] == "markdown" and "nbgrader" not in cell["metadata"]:
            text = _NEXT.sub(lambda m: m[0] if is_here(m) else onward, "".join(cell["source"]))
            text = _LINK.sub(lambda m: m[0] if is_here(m) else m[1], text)
            cell["source"] = text.splitlines(keepends=True)


def _title(notebook: sources.Json) -> str:
    heading = re.search(r"^# (.+)", "\n".join(cell_sources(notebook, "markdown")), re.MULTILINE)
    return heading[1] if heading else "o próximo passo"


def _reseed(notebook: sources.Json, course: Course, turma: str) -> None:
    if turma != turma_of(course.catalog):
        asked = sources.answer_cells(notebook)
        catalog = course.catalog.overlaid(reseeded(course.catalog, turma))
        before, after = (preparing(public_content(c, asked)) for c in (course.catalog, catalog))
        sources.replace_code(notebook, before, after)
