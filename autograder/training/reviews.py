"""A teacher's verdicts, kept as labelled answers apart from what teachers share."""

import json
import re
from collections.abc import Collection, Iterable
from pathlib import Path

from filelock import FileLock

from aurora.catalog.datafiles import read_text
from aurora.folding import fold
from autograder.course import Course
from autograder.files import write_whole
from autograder.training.answers import REVIEWED, Answer, read_answers

FORMAT = 1
FOLDER = "revisoes"
NAMELESS = "[nome]"
SHORTEST_NAME = 3

_WORD = re.compile(r"[\w.+-]{1,64}@[\w-]+(?:\.[\w-]+)+|[\w\u0300-\u036f]+")
_PARTICLES = frozenset({"das", "dos"})


def reviews_path(course: Course, exercise: str) -> Path:
    """Say where an exercise's verdicts are, after moving there any that `content/` holds."""
    path = course.root / FOLDER / exercise / REVIEWED
    stored = course.root / "content" / "exercises" / exercise / REVIEWED
    if stored.exists():
        texts = [read_text(file).strip() for file in (stored, path) if file.exists()]
        write_whole(path, "".join(f"{text}\n" for text in dict.fromkeys(texts) if text))
        stored.unlink()
    return path


def all_reviews(course: Course) -> list[Answer]:
    folders = (FOLDER, "content/exercises")
    names = {path.parent.name for f in folders for path in course.root.glob(f"{f}/*/{REVIEWED}")}
    paths = (reviews_path(course, name) for name in sorted(names))
    return [answer for path in paths for answer in read_answers(path, labelled=True)]


def keep_reviews(
    course: Course,
    exercise: str,
    verdicts: Iterable[tuple[str, str, bool | None]],
    names: Collection[str] = (),
) -> None:
    """Keep each text's verdict on a criterion, or forget it if that is None.

    Lines are sorted by text, so that their order tells nothing of who wrote them.
    """
    path = reviews_path(course, exercise)
    path.parent.mkdir(parents=True, exist_ok=True)
    hidden = _parts(names)
    with FileLock(path.with_name(f".{REVIEWED}.lock")):
        earlier = read_answers(path, labelled=True) if path.exists() else []
        kept = {answer.text: dict(answer.labels) for answer in earlier}
        for text, criterion, met in verdicts:
            labels = kept.setdefault(_anonymous(text, hidden), {})
            if met is None:
                labels.pop(criterion, None)
            else:
                labels[criterion] = met
        rows = (
            {"format": FORMAT, "exercise": exercise, "text": text, "labels": labels}
            for text, labels in sorted(kept.items())
            if labels and text
        )
        write_whole(path, "".join(json.dumps(row, ensure_ascii=False) + "\n" for row in rows))


def _parts(names: Collection[str]) -> set[str]:
    words = {word for name in names for word in re.findall(r"\w+", fold(name.split("@")[0]))}
    words |= {fold(name) for name in names}
    return {word for word in words if len(word) >= SHORTEST_NAME} - _PARTICLES


def _anonymous(text: str, names: Collection[str]) -> str:
    """The text without those names, or any e-mail address."""
    text = text.strip().encode("utf-8", "replace").decode()
    return _WORD.sub(lambda w: NAMELESS if "@" in w[0] or fold(w[0]) in names else w[0], text)
