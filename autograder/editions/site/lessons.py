"""Each lesson as the site's page draws it: its text as HTML, and what its cells first show."""

import json
import subprocess
import sys
import tempfile
from io import BytesIO
from typing import Any
from zipfile import ZipFile

from markdown_it import MarkdownIt

from aurora.errors import AuroraError
from aurora.notebook.cells import exercise_of
from autograder.editions.site import verdicts
from autograder.invocation import COMMAND

Json = dict[str, Any]

_UNSEEN = ("setup", "how-to-run")
_MARKDOWN = MarkdownIt("commonmark").enable(["table", "strikethrough"])


def drawn(notebooks: dict[str, Json], kernel: bytes) -> dict[str, Json]:
    """Draw each notebook. `kernel` is the archive that the students' browsers will run."""
    lessons = {path: _lesson(notebook) for path, notebook in notebooks.items()}
    live = [
        (path, cell)
        for path, lesson in lessons.items()
        for cell in lesson["cells"]
        if cell["role"] in ("answer", "example")
    ]
    requests = [
        {"do": "show", "lesson": path, "setup": lessons[path]["setup"], "source": cell["source"]}
        for path, cell in live
    ]
    exercises = []
    for (path, cell), show, record in zip(live, requests, _record(requests, kernel), strict=True):
        cell["outputs"] = outputs = record["outputs"]
        if "failure" in record or (cell["role"] == "answer" and "widget" not in outputs[0]):
            cause = record.get("failure", {}).get("message", "o exercício não está no curso")
            raise AuroraError(
                f"Uma célula de {path} não pôde ser mostrada: {cause}. Rode “{COMMAND} build” e "
                f"tente de novo. A célula começa com: {cell['source'].splitlines()[0]}"
            )
        for widget in (output["widget"] for output in outputs if "widget" in output):
            for part in ("script", "style"):
                widget[part] = _place(lessons[path]["code"], widget[part])
        if cell["role"] == "answer":
            exercises.append((show, outputs[0]["widget"]))
    _add_verdicts(exercises, kernel)
    return lessons


def _add_verdicts(widgets: list[tuple[Json, Json]], kernel: bytes) -> None:
    """Press "Conferir" on each closed exercise's widget, given the request that shows it."""
    trials = [verdicts.trials(widget["state"]["exercise"]) for _, widget in widgets]
    presses = [
        show
        | {"do": "tell", "cell": str(n), "widget": 0, "content": {"ticket": "", "answer": answer}}
        for n, (show, _) in enumerate(widgets)
        for answer in trials[n]
    ]
    replies = (record["replies"][0] for record in (_record(presses, kernel) if presses else ()))
    for (_, widget), answers in zip(widgets, trials, strict=True):
        if answers:
            widget["verdicts"] = verdicts.tabulated(answers, [next(replies) for _ in answers])


def _lesson(notebook: Json) -> Json:
    cells = [_cell(cell) for cell in notebook["cells"]]
    setup = [cell["source"] for cell in cells if cell["role"] == "setup"]
    return {"setup": setup, "code": [], "cells": [c for c in cells if c["role"] not in _UNSEEN]}


def _cell(cell: Json) -> Json:
    source = "".join(cell["source"])
    role = cell["metadata"].get("aurora", {}).get("role")
    if cell["cell_type"] != "markdown":
        role = "answer" if exercise_of(source) else role
        return {"id": cell["id"], "role": role, "source": source}
    html = _MARKDOWN.render(source)
    for name, forms in cell.get("attachments", {}).items():  # pictures pasted into the cell
        for kind, data in forms.items():
            address = _MARKDOWN.normalizeLink(f"attachment:{name}")
            html = html.replace(f'"{address}"', f'"data:{kind};base64,{"".join(data)}"')
    return {"id": cell["id"], "role": role, "html": html}


def _place(code: list[str], text: str) -> int:
    """Keep one copy of a script or style sheet that several widgets share, and give its number."""
    if text not in code:
        code.append(text)
    return code.index(text)


def _record(requests: list[Json], kernel: bytes) -> list[Json]:
    """Run the kernel with nothing else in reach, so that no key or hint can get into a record."""
    with tempfile.TemporaryDirectory(prefix="aurora-", ignore_cleanup_errors=True) as scratch:
        with ZipFile(BytesIO(kernel)) as archive:
            archive.extractall(scratch)
        done = subprocess.run(
            [sys.executable, "-X", "utf8", "-E", "-S", "-B", "site_kernel.py"],
            cwd=scratch,
            input=json.dumps(requests),
            capture_output=True,
            encoding="utf-8",
            check=False,
        )
    if done.returncode:
        said = "\n".join(done.stderr.strip().splitlines()[-6:])
        raise AuroraError(f"Não foi possível preparar as lições do site. O Python disse:\n{said}")
    records: list[Json] = json.loads(done.stdout)
    return records
