"""Bringing a teacher's changes into a folder that already holds answers to their course."""

import json
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any

from aurora.errors import AuroraError
from aurora.notebook.cells import exercise_of
from autograder.editions.local.outline import about, outline
from autograder.files import course_files, write_whole

Json = dict[str, Any]

ORIGINALS = ".originais"  # each file as the course last gave it, which tells work from lesson


def update(folder: Path, files: Mapping[Path, bytes], announce: Callable[[str], None]) -> None:
    """Replace what the course has changed, keeping every cell that the student has changed."""
    originals = folder / ORIGINALS
    given = {file.relative_to(originals): file.read_bytes() for file in course_files(originals)}
    if given and not given.keys() & files.keys():
        raise AuroraError(
            f"{folder} já guarda outro curso, “{about(outline(folder)).name}”, e nada foi "
            "alterado. Escolha outra pasta."
        )
    for name in sorted(given.keys() - files.keys()):
        if (folder / name).is_file() and (folder / name).read_bytes() != given[name]:
            announce(f"{name.as_posix()} saiu do curso, mas ficou na pasta porque foi alterado.")
        else:
            (folder / name).unlink(missing_ok=True)
        (originals / name).unlink()
    for name, new in files.items():
        if given.get(name) == new:
            continue
        if name in given and (folder / name).is_file():
            if (merged := _merged(given[name], (folder / name).read_bytes(), new)) is None:
                announce(f"{name.as_posix()} mudou no curso, mas o desta pasta ficou como estava.")
                continue
            write_whole(folder / name, merged)
            announce(f"{name.as_posix()} foi atualizado. As respostas continuam nele.")
        write_whole(originals / name, new)


def _merged(given: bytes, own: bytes, new: bytes) -> bytes | None:
    """Put the student's work into the new notebook. Any other file that they changed gives None."""
    if own == given:
        return new
    try:
        before, mine, notebook = (json.loads(content) for content in (given, own, new))
        untouched = {_key(cell): "".join(cell["source"]) for cell in before["cells"]}
        work = [c for c in mine["cells"] if untouched.get(_key(c)) != "".join(c["source"])]
        notebook["cells"] = [*{_key(cell): cell for cell in [*notebook["cells"], *work]}.values()]
        if student := mine["metadata"]["aurora"].get("student"):
            notebook["metadata"]["aurora"]["student"] = student
    except (ValueError, KeyError, TypeError, AttributeError):
        return None
    for cell in work:
        cell["metadata"].get("aurora", {}).pop("checked", None)  # the key may have changed too
    return json.dumps(notebook, ensure_ascii=False, indent=1).encode()


def _key(cell: Json) -> tuple[str, str]:
    source = "".join(cell["source"])
    exercise = exercise_of(source)
    return ("answer", exercise) if exercise else ("cell", cell.get("id", source))
