"""Read answers from JSON Lines: one `{id, exercise, text}` a line, with `labels` for training."""

import json
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path

from aurora.catalog.datafiles import read_text
from aurora.errors import AuroraError

REVIEWED = "reviewed.jsonl"  # the verdicts given in `aurora review`


@dataclass(frozen=True)
class Answer:
    id: object
    exercise: str
    text: str
    labels: Mapping[str, bool] = field(default_factory=dict)
    shows: tuple[str, ...] | None = None  # set on an example sentence: the signals that it shows
    kind: str = ""
    reviewed: bool = False  # labelled by the course's own teacher
    place: str = ""  # file and line, for error messages


def read_answers(path: Path, *, labelled: bool = False) -> list[Answer]:
    """Every answer in a file, or in the .jsonl files of a folder."""
    if path.is_dir():
        files = sorted(path.glob("*.jsonl"))
        if not files:
            raise AuroraError(f"{path}: a pasta não tem arquivos .jsonl.")
        return [answer for file in files for answer in read_answers(file, labelled=labelled)]
    # Not splitlines(): JSON allows U+2028 and the like inside a string.
    lines = read_text(path).split("\n")
    return [
        _answer(line.lstrip("\ufeff"), f"{path}, linha {number}", labelled, path.name == REVIEWED)
        for number, line in enumerate(lines, 1)
        if line.strip()
    ]


def _answer(line: str, place: str, labelled: bool, reviewed: bool) -> Answer:
    try:
        data = json.loads(line, strict=False)
    except (ValueError, RecursionError):
        data = None
    if not isinstance(data, dict):
        raise AuroraError(
            f"{place}: a linha não é um objeto JSON completo, "
            'como {"id": "1", "exercise": "relato", "text": "…"}.'
        )
    last = ("shows" if "shows" in data else "labels") if labelled else "id"
    for key in ("exercise", "text", last):
        if key not in data:
            raise AuroraError(f"{place}: falta o campo “{key}”.")
    text = "" if data["text"] is None else data["text"]
    for key, value in (("exercise", data["exercise"]), ("text", text)):
        if not isinstance(value, str):
            raise AuroraError(f"{place}: o campo “{key}” deve ser um texto entre aspas.")
    return Answer(
        id=data.get("id"),
        exercise=data["exercise"],
        text=text,
        labels=_labels(data["labels"], data.get("unsure"), place) if last == "labels" else {},
        shows=_shows(data["shows"], place) if last == "shows" else None,
        kind=str(data.get("kind", "")),
        reviewed=reviewed,
        place=place,
    )


def _shows(names: object, place: str) -> tuple[str, ...]:
    if not isinstance(names, list) or not all(isinstance(name, str) for name in names):
        raise AuroraError(f'{place}: “shows” deve ser uma lista, como ["criterio.sinal"].')
    return tuple(names)


def _labels(labels: object, unsure: object, place: str) -> dict[str, bool]:
    if not isinstance(labels, dict) or not labels:
        raise AuroraError(f'{place}: “labels” deve ser como {{"criterio": true}}.')
    for name, value in labels.items():
        if value not in (True, False):
            raise AuroraError(f"{place}: o rótulo “{name}” deve ser true ou false, sem aspas.")
    left_out = unsure if isinstance(unsure, list) else []
    return {name: bool(value) for name, value in labels.items() if name not in left_out}
