"""Honest students with texts of their own, Moodle's sheets, and a teacher who accepts nothing."""

import csv
import io
import json
import os
import zipfile
from datetime import datetime
from functools import cache

from openpyxl import load_workbook

from aurora.catalog import shipped
from autograder import cases
from autograder.rules.policy import FILE
from autograder.scoring import score
from tests.autograder import classroom as room
from tests.autograder.classroom import KEY

NAMES = ["Ana Exemplo", "Bia Fictícia", "Caio Amostra", "Dora Inventada", "Edu Ausente"]
NAMES += ["Fábio de Teste", "Gil Maquete", "Hana Faz de Conta"]
ANA, BIA, CAIO, DORA, EDU, FABIO, GIL, HANA = PEOPLE = [
    (name, str(2026001 + n)) for n, name in enumerate(NAMES)
]
SENT = "Enviado para avaliação"
HEADER = ["Identificador", "Nome completo", "Endereço de email", "Status", "Nota", "Nota máxima"]


@cache
def sure_texts(exercise):
    """Labelled answers that earn full marks with no doubt, one for each of `PEOPLE` and a spare."""
    rows = map(json.loads, shipped().text(f"exercises/{exercise}/answers.jsonl").splitlines())
    right = [row["text"] for row in rows if row["kind"] == "correct" and len(row["text"]) > 300]
    results = ((text, score(exercise, text, KEY[exercise])) for text in right[::3])
    sure = (text for text, result in results if result.fraction == 1 and not result.review)
    return [text for text, _ in zip(sure, range(len(PEOPLE) + 1), strict=False)]


def texts(person):
    n = PEOPLE.index(person) if person in PEOPLE else -1
    return {name: sure_texts(name)[n] for name in ("relato", "correcao")}


def lessons(person, day="2026-11-01", task="", steps="1234567", **answers):
    """A hand-in with full marks but for `answers`. A task's has only its steps."""
    files = room.hand_in(*person, day, **texts(person) | answers)
    (notebook,) = files.values()
    kept = [room.HOME[name][1] in steps for name in KEY]
    notebook["cells"] = [cell for cell, keep in zip(notebook["cells"], kept, strict=True) if keep]
    notebook["metadata"]["aurora"] |= {"task": task} if task else {}
    return files


def solved(course, id):
    questions = course.assignment("plantao").questions
    return {q.exercise: cases.solution(course, q, id) for q in questions}


def duty(person, answers, day="2026-11-01", **about):
    notebook = cases.hand_in("plantao", *person, answers)
    notebook["metadata"]["aurora"] |= {"created": f"{day}T12:00:00.000Z", **about}
    return {f"entrega-plantao-{person[1]}.ipynb": notebook}


def moodle(person, files, first=100):
    return room.moodle(person[0], first + PEOPLE.index(person), files)


def email(person):
    return f"p{PEOPLE.index(person)}@example.org"


def worksheet(path, statuses, first=100, comments=None):
    """Write Moodle's worksheet. `statuses` and `comments` go by person."""
    rows = [
        [
            f"Participante{first + PEOPLE.index(p)}",
            p[0],
            email(p),
            status,
            "",
            "10,00",
            (comments or {}).get(p, ""),
        ]
        for p, status in statuses.items()
    ]
    with path.open("w", encoding="utf-8-sig", newline="") as file:
        csv.writer(file).writerows([[*HEADER, "Comentários de feedback"], *rows])
    return path


def roster(course, classes):
    lines = ["Nome;Matrícula;Turma", *(f"{n};{id};{c}" for (n, id), c in classes.items())]
    (path := course.root / "lista.csv").write_text("\n".join(lines), encoding="utf-8")
    return path


def rules(course, text):
    (course.root / FILE).write_text(f"format = 1\n{text}\n", encoding="utf-8")


def download(path, files, day):
    """Write a zip as an LMS does, with the time of the download on it and on each entry."""
    time = datetime.fromisoformat(day)
    with zipfile.ZipFile(path, "w") as archive:
        for name, content in files.items():
            archive.writestr(zipfile.ZipInfo(name, time.timetuple()[:6]), room.as_bytes(content))
    os.utime(path, (time.timestamp(),) * 2)
    return path


def grade(course, files, name="turma.zip", *options, task="agentes", day=None):
    """Type `aurora grade`, and return each row's grade and holds."""
    path = course.root / name
    path = download(path, files, day) if day else room.deliver(path, files)
    room.aurora(course, "grade", path, *options)
    return outcome(course, task)


def outcome(course, task="agentes"):
    """Give each person's grade, or while it is held the reasons."""
    listed = table(course.root / "reports" / task / "grades.csv")
    assert not any(row["held"] and row["grade"] for row in listed)
    return {
        r["student_id"]: r["held"] or (float(r["grade"]) if r["grade"] else None) for r in listed
    }


def table(path):
    return list(csv.DictReader(io.StringIO(path.read_text("utf-8-sig"), newline="")))


def workbook(path):
    header, *rows = load_workbook(path)["Notas"].values
    return {row[1]: dict(zip(header, row, strict=True)) for row in rows}


def pages(path):
    with zipfile.ZipFile(path) as archive:
        return {name: archive.read(name).decode() for name in archive.namelist()}


def returned(course, sheet, *options, column="Nota"):
    """Export to a worksheet, and return one column of the result by name."""
    said = room.aurora(course, "export", "moodle", "--worksheet", sheet, *options)
    path = course.root / said.splitlines()[0].removeprefix("Gravei ")
    return {row["Nome completo"]: row[column] for row in table(path)}
