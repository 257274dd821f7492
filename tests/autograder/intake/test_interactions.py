"""Reading Moodle's Interactions report."""

import csv
import io
import json
from datetime import datetime
from pathlib import Path

import nbformat
import openpyxl
import pytest

from aurora.errors import AuroraError
from aurora.notebook import cells
from autograder.course import Course
from autograder.editions.init import init_course
from autograder.intake.interactions import read_report
from tests.autograder import classroom as room
from tests.autograder.moodle_report import Learner, as_text, report

# Downloaded from Moodle 4.4dev after the term in tests/browser/term.py.
DOWNLOADS = Path(__file__).parents[2] / "fixtures/scorm"
ANSWERS = {"execucao": "não executada", "relato": " ".join(f"{n**3} é" for n in range(300))}
# What the students of tests/browser/term.py earn in the lessons and in Plantão.
GRADES = {"ana": [10, 10], "joao": [9.6, 10], "ana2": [9.5, 10]}
ANA = Learner("Ana D'Ávila", "ana", {"agentes": ANSWERS})


def answers(response):
    notebook = nbformat.reads(response.hand_in.decode(), 4)
    nbformat.validate(notebook)
    found = [cell.source for cell in notebook.cells if cells.exercise_of(cell.source)]
    return {cell.exercise: cell.value for cell in map(cells.parse, found)}


def graded(data, folder, name="relatorio.txt"):
    """Grade a report, and read the gradebook's import: the grades of each e-mail."""
    init_course(folder / "curso", turma="turma 1")
    course, grades = Course(folder / "curso"), {}
    (path := folder / name).write_bytes(data)
    room.grade_class(path, course)
    for task in ("agentes", "plantao"):
        room.aurora(course, "export", "gradebook", "--task", task)
        text = (course.root / "reports" / task / "moodle-livro-de-notas.csv").read_text("utf-8-sig")
        for email, _, _, grade, _ in list(csv.reader(io.StringIO(text)))[1:]:
            grades.setdefault(email.partition("@")[0], []).append(float(grade))
    return grades


def rows_of(data):
    return list(csv.reader(io.StringIO(data.decode()), delimiter="\t"))


def as_workbook(rows):
    book, file = openpyxl.Workbook(), io.BytesIO()
    for row in rows:
        book.active.append(row)
    book.save(file)
    return file.getvalue()


def as_excel_csv(rows):
    text = io.StringIO()
    csv.writer(text, delimiter=";").writerows([["Turma A"], [], *rows, [], ["Total", "2"]])
    return text.getvalue().encode("cp1252")


@pytest.mark.parametrize("save", [as_text, as_workbook, as_excel_csv])
@pytest.mark.parametrize(("language", "size"), [("en", 30_000), ("pt", 200)])
def test_every_form_gives_the_same_hand_in(save, language, size):
    data = save(rows_of(report([ANA, Learner("Bia", "bia")], language, size)))
    ana, bia = read_report("relatorio", data)
    assert (ana.name, ana.email, ana.attempt) == ("Ana D'Ávila", "ana@example.invalid", 1)
    assert (ana.accessed, ana.damage, answers(ana)) == (datetime(2026, 3, 2, 11, 5), "", ANSWERS)
    assert (bia.attempt, bia.accessed, bia.hand_in, bia.damage) == (0, None, b"", "")


def test_moodles_own_downloads_agree():
    forms = [(DOWNLOADS / name).read_bytes() for name in ("pt_br.txt", "pt_br.xlsx", "en.ods")]
    text, *sheets = (read_report("r", data) for data in forms)
    assert sheets == [text, text]
    assert [each.attempt for each in text if each.name == "Paula de Teste"] == [0]
    assert all(each.accessed and not each.damage for each in text if each.attempt)


@pytest.mark.parametrize("name", ["pt_br.xlsx", "scormstandard.txt"])
def test_moodles_own_downloads_are_graded(name, tmp_path):
    """Plantão is left out: its cases there are those of the workplaces' wording of that day."""
    grades = graded((DOWNLOADS / name).read_bytes(), tmp_path, name)
    assert {login: own[0] for login, own in grades.items()} == {"ana": 10, "joao": 9.6, "ana2": 9.5}


def test_each_assignment_that_was_begun_is_one_hand_in():
    work = {"agentes": ANSWERS, "laboratorios": {"chave": None}, "plantao": {"turnos": {"a": "b"}}}
    looking = Learner("Paula", "professora", {"agentes": {"execucao": None}})
    *own, teacher = read_report("r", report([Learner("Ana", "ana", work), looking]))
    stamps = [json.loads(each.hand_in)["metadata"]["aurora"] for each in own]
    assert [stamp["assignment"] for stamp in stamps] == ["agentes", "plantao"]
    assert (teacher.attempt, teacher.hand_in, teacher.damage) == (1, b"", "")


def test_no_cut_or_changed_response_passes_for_an_answer():
    headings, row = rows_of(report([ANA], size=400))
    for column in range(7, len(row)):
        text = row[column]
        swapped = text[:40] + ("A" if text[40] != "A" else "B") + text[41:]
        for spoiled in ("", "#VALOR!", text[:5], text[:-9], swapped, text.upper()):
            [read] = read_report(
                "r", as_text([headings, [*row[:column], spoiled, *row[column + 1 :]]])
            )
            assert read.damage, (column, spoiled)
    [wiped] = read_report("r", as_text([headings, row[:7]]))
    assert "não traz as respostas" in wiped.damage


def test_the_answers_before_a_cut_are_kept():
    [read] = read_report("r", report([Learner("Ana", "ana", {"agentes": ANSWERS}, cut=200)]))
    assert "cortadas" in read.damage
    assert answers(read) == {"execucao": "não executada"}


@pytest.mark.parametrize(
    ("language", "printed", "expected"),
    [
        ("en", "Tuesday, 3 March 2026, 6:07 PM", datetime(2026, 3, 3, 18, 7)),
        ("en", "Friday, April 3, 2026, 12:07 AM", datetime(2026, 4, 3, 0, 7)),
        ("pt", "terça-feira, 3 mar. 2026, 18:07", datetime(2026, 3, 3, 18, 7)),
        ("pt", "segunda, 5 out 2026, 18:07 PM", datetime(2026, 10, 5, 18, 7)),
        ("pt", "3 de março de 2026, 18:07", datetime(2026, 3, 3, 18, 7)),
        ("pt", "03/04/2026 18:07", datetime(2026, 4, 3, 18, 7)),
        ("pt", "2026-04-03 18:07:00", datetime(2026, 4, 3, 18, 7)),
        ("en", "03/04/2026 18:07", None),
        ("en", "3 Brumaire 2026, 18:07", None),
    ],
)
def test_dates(language, printed, expected):
    headings, row = rows_of(report([ANA], language))
    row[4] = printed
    assert read_report("r", as_text([headings, row]))[0].accessed == expected


@pytest.mark.parametrize("data", [b"", b"PK\x03\x04", b'{"cells": []}', b"Nome,Tentativa\nAna,1"])
def test_other_files_are_not_reports(data):
    assert read_report("r", data) is None


def test_the_basic_report_is_named():
    with pytest.raises(AuroraError, match="Relatório de interações"):
        read_report("r", as_text([row[:7] for row in rows_of(report([ANA]))]))
