"""Changes to a course's rules and questions, each kept with what it replaced, for undoing."""

import json
import time
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import asdict, dataclass
from pathlib import Path

from aurora.errors import AuroraError
from autograder.course import Course
from autograder.desk.deciding import StaleError
from autograder.editions.build import build
from autograder.files import write_whole
from autograder.gradebook import backups
from autograder.panel.replies import NotFoundError
from autograder.rules import policy
from autograder.rules.tasks import tasks_of

FORMAT = 1
FOLDER = Path(backups.FOLDER, "edicoes")

_AUTHORED = (policy.FILE, "content/**/*.toml", "content/**/*.txt", "source/*/*.ipynb")

Texts = Mapping[str, str | None]  # by path; None for a file that isn't there


@dataclass(frozen=True)
class Edit:
    number: int
    time: float
    what: str
    before: Texts
    after: Texts
    warnings: tuple[str, ...]


def change(root: Path, what: str, apply: Callable[[], Sequence[str]]) -> Edit | None:
    """Run `apply`, which returns warnings. If it fails, every file goes back to what it was."""
    before = _texts(root)
    try:
        warnings = tuple(apply())
    except BaseException:
        _put(root, _differing(before, _texts(root)))
        raise
    after = _texts(root)
    if before == after:
        return None
    number = max(_numbers(root), default=0) + 1
    edit = Edit(
        number, time.time(), what, _differing(before, after), _differing(after, before), warnings
    )
    write_whole(root / FOLDER / f"{number}.json", json.dumps({"format": FORMAT} | asdict(edit)))
    return edit


def undo(root: Path, number: int, check: Callable[[], None]) -> Edit | None:
    """Put back what an edit replaced, unless it has changed again or `check` then refuses.

    This is an edit too.
    """
    edit, now = read(root, number), _texts(root)
    if all(now.get(path) == text for path, text in edit.before.items()):
        return None
    if any(now.get(path) != text for path, text in edit.after.items()):
        raise StaleError("Isto mudou de novo depois. Desfaça antes a mudança mais recente.")

    def apply() -> list[str]:
        _put(root, edit.before)
        check()
        return build(Course(root)).warnings

    what = edit.what.removeprefix("Desfeito: ")
    return change(root, f"Desfeito: {what}" if what == edit.what else what, apply)


def working_rules(root: Path) -> str | None:
    """Give the rules as the panel last saved them, if they have since been broken by hand."""
    with suppress(AuroraError):
        tasks_of(Course(root))
        return None
    saved = next((e.after[policy.FILE] for e in listed(root) if policy.FILE in e.after), None)
    return saved if saved != _texts(root).get(policy.FILE) else None


def read(root: Path, number: int) -> Edit:
    with suppress(OSError, ValueError, KeyError, TypeError, AttributeError):
        stored = json.loads((root / FOLDER / f"{number}.json").read_bytes())
        paths = [(root / path).resolve() for path in (*stored["before"], *stored["after"])]
        if stored.pop("format") == FORMAT and all(p.is_relative_to(root) for p in paths):
            return Edit(**stored | {"warnings": tuple(stored["warnings"])})
    raise NotFoundError("Não achei o registro desta mudança, e por isso não dá para desfazê-la.")


def listed(root: Path) -> list[Edit]:
    """List the edits that can be read, the newest first."""
    found = []
    for number in sorted(_numbers(root), reverse=True):
        with suppress(AuroraError):
            found.append(read(root, number))
    return found


def _numbers(root: Path) -> list[int]:
    return [int(path.stem) for path in (root / FOLDER).glob("*.json") if path.stem.isdecimal()]


def _texts(root: Path) -> dict[str, str]:
    """Read the files byte for byte, whatever encoding they were saved in."""
    paths = (path for pattern in _AUTHORED for path in root.glob(pattern))
    return {
        path.relative_to(root).as_posix(): path.read_bytes().decode(errors="surrogateescape")
        for path in paths
    }


def _differing(these: Texts, others: Texts) -> Texts:
    return {
        path: these.get(path) for path in {*these, *others} if these.get(path) != others.get(path)
    }


def _put(root: Path, texts: Texts) -> None:
    for name, text in texts.items():
        if text is not None:
            write_whole(root / name, text.encode(errors="surrogateescape"))
            continue
        (root / name).unlink(missing_ok=True)
        with suppress(OSError):  # the folder has other files
            (root / name).parent.rmdir()
