"""Writing Moodle's Interactions report from answers, as the SCORM package would fill it."""

import base64
import csv
import io
import json
import zlib
from dataclasses import dataclass, field
from datetime import datetime

from aurora.notebook import cells

HEADINGS = {
    "en": ["Name", "Email address", "Attempt", "Started on", "Last accessed on", "Score"],
    "pt": ["Nome", "Endereço de e-mail", "Tentativa", "Iniciado em", "Último acesso em", "Nota"],
}


@dataclass
class Learner:
    """`work` maps assignments to answers, and is None for someone who never opened the package."""

    name: str
    login: str
    work: dict | None = None
    task: str = ""
    attempt: int = 1
    created: str = "2026-03-02T14:00:00.000Z"
    accessed: datetime = field(default_factory=lambda: datetime(2026, 3, 2, 11, 5))
    cut: int = 0  # characters lost from the end of the responses
    email: str = ""
    number: str = ""  # with any, the report has that column
    changed: dict = field(default_factory=dict)


def responses(learner, size=30_000):
    student = {"name": learner.name, "id": learner.login, "login": True}
    stamp = {"format": 1, "edition": "hand-in", "student": student, "created": learner.created}
    stamp |= {"task": learner.task} if learner.task else {}
    stamp |= {"changed": learner.changed} if learner.changed else {}
    notebooks = [
        {"nbformat": 4, "nbformat_minor": 5, "metadata": {"aurora": stamp | {"assignment": name}}}
        for name in learner.work
    ]
    code = {"cell_type": "code", "metadata": {}, "execution_count": None, "outputs": []}
    lines = [notebooks] + [
        [index, code | {"id": exercise, "source": cells.render(exercise, value)}]
        for index, answers in enumerate(learner.work.values())
        for exercise, value in answers.items()
    ]
    packed = zlib.compress("".join(f"{json.dumps(line)}\n" for line in lines).encode())
    text = base64.urlsafe_b64encode(packed).decode().rstrip("=")
    parts = [text[start : start + size] for start in range(0, len(text), size)]
    pieces = [f"aurora1.s1.{n}.{len(parts)}.{part}." for n, part in enumerate(parts)]
    return [*pieces[:-1], pieces[-1][: len(pieces[-1]) - learner.cut]]


def table(sent, language="en"):
    """Lay out (name, e-mail, attempt, time, responses) rows under Moodle's headings."""
    width = max(1, *(len(row[-1]) for row in sent))
    word = {"en": "Response", "pt": "Resposta"}[language]
    rows = [[*HEADINGS[language], "Curso", *(f"{word} {n}" for n in range(width))]]
    for name, email, attempt, accessed, pieces in sent:
        when = f"{accessed:%A, %d %B %Y, %I:%M %p}"
        track = [attempt, when, when, 0, "Incomplete"] if attempt else [*"----", "Not attempted"]
        rows.append([name, email, *track, *pieces, *[""] * (width - len(pieces))])
    return rows


def as_text(rows):
    text = io.StringIO()
    csv.writer(text, delimiter="\t", lineterminator="\n").writerows(rows)
    return text.getvalue().encode()


def report(learners, language="en", size=30_000):
    """The bytes of the report's text form. A learner's e-mail is <login>@example.invalid."""
    sent = [
        (
            each.name,
            each.email or f"{each.login}@example.invalid",
            0 if each.work is None else each.attempt,
            each.accessed,
            [] if each.work is None else responses(each, size),
        )
        for each in learners
    ]
    rows, numbers = table(sent, language), [each.number for each in learners]
    for row, number in zip(rows, ["ID number", *numbers], strict=True) if any(numbers) else ():
        row.insert(1, number)
    return as_text(rows)
