"""Zips and grade sheets as Moodle and Canvas give them, and what goes back."""

import csv
import io
import zipfile
from functools import cache
from pathlib import Path

import pytest
from openpyxl import load_workbook

from aurora.errors import AuroraError
from autograder.intake.downloads import seconds_late
from autograder.rules.policy import DAY, FILE
from tests.autograder import classroom as room
from tests.autograder.classroom import HOME, KEY, export_class, grade_class, hand_in, under

CASES = Path(__file__).parents[2] / "fixtures" / "office"
REAL = CASES / "moodle-4.4"
HEADER = "Identificador,Nome completo,Status,Nota,Nota máxima,Nota pode ser alterada"


@pytest.fixture(scope="module")
def graded(tmp_path_factory):
    @cache
    def course_with(archive):
        course = room.new_course(tmp_path_factory.mktemp("curso"))
        grade_class(archive, course, accept=("copy", "review"))
        return course

    return course_with


def read(content):
    text = content.decode("utf-8-sig")
    delimiter = ";" if ";" in text.splitlines()[0] else ","
    return list(csv.reader(io.StringIO(text, newline=""), delimiter=delimiter))


def filled(course, lms, worksheet, **options):
    """Export, and return the rows under the header. A worksheet may be given as its text."""
    if isinstance(worksheet, str):
        text, worksheet = worksheet, course.root / "baixada.csv"
        worksheet.write_text(text, "utf-8")
    out = course.root / "preenchida.csv"
    export_class(lms, course, worksheet=worksheet, out=out, **options)
    return read(out.read_bytes())[1:]


def pages(course):
    with zipfile.ZipFile(course.root / "moodle-devolutivas.zip") as archive:
        return {name: archive.read(name).decode() for name in archive.namelist()}


def settle(course, text):
    (course.root / FILE).write_text(f"format = 1\n{text}", "utf-8")


def moodle(name, id, **answers):
    return under(f"{name}_{id}_assignsubmission_file/", hand_in(name, f"m{id}", **answers))


@pytest.mark.parametrize(
    ("case", "column", "grades"),
    [
        ("plain", 4, ["10.00", "9.60", "8.60", "9.50", ""]),
        ("blind", 4, ["10.00", "9.60", "8.60", "9.50", ""]),
        ("group", 5, ["10.00", "10.00", "8.60", "8.60", "8.60"]),
    ],
)
def test_a_real_moodle_gets_its_worksheet_back_with_only_the_grades_changed(
    graded, case, column, grades
):
    course, worksheet = graded(REAL / f"{case}.zip"), REAL / f"{case}.csv"
    rows, (_, *expected) = filled(course, "moodle", worksheet), read(worksheet.read_bytes())
    for row, grade in zip(expected, grades, strict=True):
        row[column] = grade
    assert rows == expected
    by_id = {name.split("_", 1)[1]: page for name, page in pages(course).items()}
    numbers = {row[4 if case == "group" else 0].split()[1]: row for row in rows if row[column]}
    for number, row in numbers.items():
        page = by_id.pop(f"{number}_assignsubmission_file_devolutiva.html")
        assert f"<strong>{float(row[column]):g}</strong> de 10".replace(".", ",") in page
    assert not by_id


def test_a_scale_of_words_is_refused(graded):
    with pytest.raises(AuroraError, match="escala de conceitos"):
        filled(graded(REAL / "plain.zip"), "moodle", REAL / "scale.csv")


@pytest.mark.parametrize(("archive", "worksheet"), [("group", "plain"), ("plain", "group")])
def test_another_assignments_worksheet_is_refused_though_numbers_coincide(
    graded, archive, worksheet
):
    with pytest.raises(AuroraError, match="desta turma e atividade"):
        filled(graded(REAL / f"{archive}.zip"), "moodle", REAL / f"{worksheet}.csv")


def test_the_school_office_gets_a_groups_members_once_moodle_has_named_them(course, capsys):
    (roster := course.root / "lista.csv").write_text("RA;Nome\n9;Edu Ausente\n8;Ivo Gil", "utf-8")
    grade_class(REAL / "group.zip", course, roster=roster)
    export_class("xlsx", course)
    assert "Edu Ausente (9): quem está no grupo" in capsys.readouterr().out
    filled(course, "moodle", REAL / "group.csv")
    export_class("xlsx", course)
    assert "retidas" not in capsys.readouterr().out
    _, *rows = load_workbook(course.root / "reports/agentes/notas.xlsx")["Notas"].values
    assert [row[:3] for row in rows] == [
        (None, "Ana Exemplo", 10),
        (None, "Bia Fictícia", 10),
        (None, "Caio D'Amostra", 8.6),
        (None, "Dora de Mentirinha", 8.6),
        ("9", "Edu Ausente", 8.6),
        ("8", "Ivo Gil", 0),
    ]


def test_a_groups_number_is_never_a_participants(course):
    files = under("Os Incríveis_7_assignsubmission_file/", hand_in("Ana Luz", "1"))
    room.grade(course, files)
    sheet = "Identifier,Full name,Group,Grade,Maximum Grade\nParticipant 7,Rui Sá,Outros,,10\n"
    sheet += "Participant 8,Ana Luz,Os Incríveis!,,10\nParticipant 9,Eva Paz,Os Incríveis!,,10"
    assert [row[3] for row in filled(course, "moodle", sheet)] == ["", "10.00", "10.00"]


@pytest.mark.parametrize("name", ["moodle-three-decimals.csv", "moodle-mac-roman.csv"])
def test_the_maximum_is_read_as_moodle_wrote_it(graded, capsys, name):
    rows = filled(graded(CASES / "moodle.zip"), "moodle", CASES / name)
    assert "9,00" in [row[4] for row in rows]
    assert all(float(row[4].replace(",", ".")) <= 10 for row in rows[:4])
    assert [(row[1], row[4]) for row in rows[4:]] == [
        ("Érica Lima Nóbrega", ""),
        ("Fábio Brandão Falcão", ""),
    ]
    said = capsys.readouterr().out
    assert "envie primeiro a planilha" in said
    assert "Permitir a atualização" in said


def test_rows_that_we_did_not_grade_stay_as_they_came(course):
    files = moodle("Ana Luz", 1) | moodle("Bia Reis", 2) | moodle("Rui Sá", 3)
    room.grade(course, files)
    room.mark(course, room.rows(course)["m1"]["gradebook_id"], "ciclo", 50)
    sheet = f"""{HEADER},Comentários de feedback
Participante1,Ana Luz,Enviado,,"7,125",Sim,- bom
Participante2,Bia Reis,Enviado,"3,00","10,00",Não,
Participante33,Ivo Gil,Nenhum envio,,"10,00",Sim," - faltou;=1 "
Participante3,Eva Paz,Enviado,"4,00","10,00",Sim,"-a
+b"
"""
    (ana, *others), (_, _, *before) = filled(course, "moodle", sheet), read(sheet.encode())
    assert (ana[3], ana[6]) == ("7,12500", "- bom")  # 145 points stop at the maximum
    assert others == before
    assert list(pages(course)) == ["Ana Luz_1_assignsubmission_file_devolutiva.html"]


def test_work_by_email_goes_to_one_certain_row_or_to_none(course, capsys):
    files = hand_in("Ana Luz", "11") | hand_in("Bia Reis", "22") | hand_in("Rui Sá", "33")
    room.grade(course, files | hand_in("Eva Paz", "44"))
    people = ["Ana M. Luz,11", "Bia Reis,", "Bia Reis,", "Rui Sá,77", "Ivo Gil,33", "Eva Paz,"]
    sheet = "Identifier,Full name,ID number,Grade,Maximum grade\n"
    sheet += "".join(f"Participant {n},{who},,10\n" for n, who in enumerate(people, 1))
    assert [row[3] for row in filled(course, "moodle", sheet)] == ["10.00", "", "", "", "", "10.00"]
    assert "Bia Reis (22); Rui Sá (33)" in capsys.readouterr().out


@pytest.mark.parametrize(
    ("name", "cause"),
    [("canvas-other-column.csv", r"--column.*Prova \(1\)"), ("canvas-zero-points.csv", "vale 0")],
)
def test_canvas_refuses_a_column_that_is_not_fit(graded, name, cause):
    with pytest.raises(AuroraError, match=cause):
        filled(graded(CASES / "canvas.zip"), "canvas", CASES / name)


def test_canvas_fills_a_named_column_and_a_sorted_sheet(graded):
    course = graded(CASES / "canvas.zip")
    named = filled(course, "canvas", CASES / "canvas-other-column.csv", column="Prova")
    resorted = filled(course, "canvas", CASES / "canvas-resorted.csv")
    scores = {row["lms_id"]: f"{row['score'] / 10:.2f}" for row in room.rows(course).values()}
    assert len(scores) == 4
    for rows, untouched in ((named, "7.50"), (resorted, "")):
        assert (rows[0][0].strip(), rows[0][5]) == ("Points Possible", "10.00")
        assert {row[1]: row[5] for row in rows[1:]} == scores | {"105": untouched, "106": untouched}


def test_canvas_anonymous_grading_goes_by_what_was_typed(course):
    files = under("anon_Xk3pQ_900_", hand_in("Ana Silva Rocha", "202600000"))
    files |= under("LATE_anon_12345_901_", hand_in("Érica Lima Nóbrega", "202600124", ciclo=None))
    room.grade(course, files)
    rows = filled(course, "canvas", CASES / "canvas-resorted.csv")
    assert {row[1]: row[5] for row in rows[1:] if row[5]} == {"101": "10.00", "105": "9.50"}


@pytest.mark.parametrize(
    ("status", "seconds"),
    [
        ("Submitted for grading - 2 days late", 2 * DAY),
        ("Enviado para avaliação - 1 dia 3 horas atrasado - Avaliado", DAY + 3 * 3600),
        ("Submitted for grading - 5 mins 2 secs late -  - ", 302),
        ("No submission - Assignment is overdue by: 2 days", 0),
        ("Nenhum envio - A tarefa está atrasada há: 2 dias", 0),
    ],
)
def test_moodles_words_for_lateness(status, seconds):
    assert seconds_late(status) == seconds


def test_a_worksheets_lateness_reaches_every_export_until_it_is_forgiven(course):
    room.grade(course, moodle("Ana Luz", 1) | moodle("Bia Reis", 2) | moodle("Rui Sá", 3))
    settle(course, '[late]\npercent_per_day = 10\nexcused = ["m3"]')
    late = "Enviado para avaliação - 1 dia 2 horas atrasado"
    sheet = f"{HEADER}\nParticipante1,Ana Luz,Enviado,,10,Sim\n"
    sheet += f"Participante2,Bia Reis,{late},,10,Sim\nParticipante3,Rui Sá,{late},,10,Sim"
    assert [row[3] for row in filled(course, "moodle", sheet)] == ["10.00", "8.00", "10.00"]
    assert (
        "desconto de 20 pontos" in pages(course)["Bia Reis_2_assignsubmission_file_devolutiva.html"]
    )
    grade_class(None, course)
    bia = room.rows(course)["m2"]
    assert (bia["score"], bia["grade"], bia["status"]) == (80, "8.0", "ok")
    assert "Atraso de 1 dia e 2 horas, com desconto de 20." in bia["notes"]
    assert filled(course, "moodle", sheet.replace(late, "Enviado"))[1][3] == "10.00"


def test_in_canvas_only_the_answers_that_came_late_pay(course):
    settle(course, "[late]\npercent = 20")
    files = under("luzana_1_900_", hand_in("Ana Luz", "m1", ciclo=None))
    room.grade(course, files | under("reisbia_LATE_2_901_", hand_in("Bia Reis", "m2")))
    rows = room.grade(course, under("luzana_LATE_1_902_", hand_in("Ana Luz", "m1")), "mais.zip")
    assert (rows["m1"]["score"], rows["m2"]["score"]) == (99, 80)


def test_the_steps_of_a_weekly_hand_in_are_worth_the_whole_grade(course):
    later = {name: None for name in KEY if HOME[name] > "04"}
    room.grade(course, moodle("Ana Luz", 1, **later))
    sheet = f'{HEADER}\nParticipante1,Ana Luz,Enviado,,"10,00",Sim'
    assert filled(course, "moodle", sheet)[0][3] == "2,60"
    settle(course, "[steps]\nagentes = [1, 2, 3]")
    assert filled(course, "moodle", sheet)[0][3] == "10,00"
    assert (room.rows(course)["m1"]["status"], room.rows(course)["m1"]["notes"]) == ("ok", "")


def test_two_classes_and_the_workbook_for_the_school_office(course):
    for name, people in {"a": "1;Ana Luz;A\n2;Bia Reis;A", "b": "3;Rui Sá;Turma B"}.items():
        (course.root / f"{name}.csv").write_text(f"RA;Nome;Turma\n{people}", "utf-8")
    room.grade(course, hand_in("Ana Luz", "1", ciclo=None), roster=course.root / "a.csv")
    rows = room.grade(course, hand_in("Rui Sá", "3"), "b.zip", roster=course.root / "b.csv")
    assert {id: row["class"] for id, row in rows.items()} == {"1": "A", "2": "A", "3": "Turma B"}
    for format in ("xlsx", "report", "csv"):
        export_class(format, course, classroom="turma a")
    folder = course.root / "reports" / "agentes"
    header, ana, bia = load_workbook(folder / "notas-turma-a.xlsx")["Notas"].values
    titles = [course.catalog.exercise(name).title for name in KEY]
    assert header == ("Matrícula", "Nome", "Nota", "Nota máxima", "Turma", "Situação", *titles)
    assert ana[:6] == ("1", "Ana Luz", 9.5, 10, "A", "Entregou")
    assert sum(ana[6:]) == pytest.approx(9.5)
    assert bia[:6] == ("2", "Bia Reis", 0, 10, "A", "Não entregou")
    for name in ("relatorio-turma-a.html", "grades-turma-a.csv"):
        text = (folder / name).read_text("utf-8")
        assert "Bia Reis" in text
        assert "Rui" not in text
    assert len(room.rows(course)) == 3
    with pytest.raises(AuroraError, match="As turmas são: A, Turma B"):
        export_class("xlsx", course, classroom="C")
