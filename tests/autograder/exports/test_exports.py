"""Grades going back to Moodle, Canvas and spreadsheets."""

import csv
import io
import zipfile

import pytest
from openpyxl import load_workbook

from aurora.errors import AuroraError
from autograder.reports.grades import inert
from tests.autograder import classroom as room
from tests.autograder.classroom import DOUBTFUL, export_class, hand_in, under, work

MOODLE = (
    '\ufeffIdentificador,"Nome completo",Nota,"Nota máxima","Última modificação (nota)",'
    '"Comentários de feedback"\r\n'
    'Participante102,"Ana Silva",,"10,00",-,Antigo\r\n'
    'Participante101,"Ana Silva",,"10,00",-,\r\n'
    'Participante103,"Davi Luz","4,00","10,00",-,\r\n'
    'Participante104,"Caio Reis",,"10,00",-,\r\n'
)
CANVAS = (
    "\ufeffStudent;ID;SIS User ID;SIS Login ID;Section;Prova (1);Os agentes (2);Final Score\n"
    ";;;;;Manual Posting;Manual Posting;\n"
    "    Points Possible;;;;;10,00;1.000,00;(read only)\n"
    "Souza, Bia;55;;bia;A;7,00;;70\n"
    "Reis, Caio A.;56;c3;caio;A;8,00;;80\n"
    "Luz, Davi;57;;davi;A;9,00;EX;90\n"
)


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    course = room.new_course(tmp_path_factory.mktemp("curso"))
    files = under("Ana Silva_101_assignsubmission_file/", work(relato=DOUBTFUL))
    files |= under("Ana Silva_102_assignsubmission_file/", work(relato=DOUBTFUL))
    files |= under("souzabia_55_900_", work(ciclo=None)) | hand_in("Caio Reis", "c3")
    room.grade(course, files | under("=1+1/", hand_in("@SUM(A1);=2", "x")))
    room.mark(course, "101", "relato", 7.5, "Use <b>a fonte</b>; -1.")
    return course


@pytest.fixture
def export(course, tmp_path):
    def run(format, worksheet=None, **options):
        if worksheet:
            (tmp_path / "baixada.csv").write_bytes(room.as_bytes(worksheet))
        path = worksheet and tmp_path / "baixada.csv"
        export_class(format, course, worksheet=path, **{"out": tmp_path} | options)

    return run


def table(path, delimiter=","):
    return list(csv.reader(io.StringIO(path.read_text("utf-8-sig")), delimiter=delimiter))


@pytest.mark.parametrize(
    "worksheet",
    [
        MOODLE,
        MOODLE[1:].replace('",', '";').replace(",", ";").replace(";00", ",00").encode("cp1252"),
    ],
)
def test_moodle(export, tmp_path, capsys, worksheet):
    export("moodle", worksheet)
    header, *rows = table(tmp_path / "moodle-notas.csv")
    assert header == next(csv.reader([MOODLE[1:].splitlines()[0]]))
    assert [row[2] for row in rows] == ["", "9,55", "4,00", "10,00"]
    assert rows[0][4:] == ["-", "Antigo"]
    assert "Use &lt;b&gt;a fonte&lt;/b&gt;; &#45;1." in rows[1][5]
    with zipfile.ZipFile(tmp_path / "moodle-devolutivas.zip") as archive:
        assert sorted(name.split("_")[1] for name in archive.namelist()) == ["101", "104"]
        assert (
            "95,5" in archive.read("Ana Silva_101_assignsubmission_file_devolutiva.html").decode()
        )
    said = capsys.readouterr().out
    assert "Ana Silva (102): critério em dúvida" in said
    assert "souzabia (55)" in said


@pytest.mark.parametrize("worksheet", [CANVAS, CANVAS.replace(";55;", ";55.0;").replace(";", " ;")])
def test_canvas_fills_one_column_in_the_downloads_own_format(export, tmp_path, worksheet):
    export("canvas", worksheet)
    rows = table(tmp_path / "canvas-notas.csv", ";")
    assert rows[0][:5] == ["Student", "ID", "SIS User ID", "SIS Login ID", "Section"]
    assert [row[5:] for row in rows] == [
        [cell]
        for cell in [
            "Os agentes (2)",
            "Manual Posting",
            "1.000,00",
            "950,00",
            "1000,00",
            "EX",
        ]
    ]


def test_exports_that_need_no_download(export, tmp_path, capsys):
    export("canvas")
    assert table(tmp_path / "canvas-notas.csv")[2:] == [["souzabia", "55", "", "", "95.00"]]
    export("moodle")
    assert "faltam as notas" in capsys.readouterr().out
    assert len(zipfile.ZipFile(tmp_path / "moodle-devolutivas.zip").namelist()) == 1


def test_spreadsheets_hold_marks_as_numbers_and_names_as_text(course, export, tmp_path):
    export("xlsx", out=tmp_path / "turma.xlsx")
    rows = {row[0].value: row for row in load_workbook(tmp_path / "turma.xlsx")["Notas"].rows}
    assert rows["Moodle 101"][2].value == 9.55
    assert [cell.data_type for cell in rows["=1+1"][:2]] == ["s", "s"]
    assert room.rows(course)["'=1+1"]["name"] == "'@SUM(A1);'=2"


@pytest.mark.parametrize("text", ["-", "-1,5", "Ana-Maria", "a@b.c"])
def test_harmless_cells_are_left_alone(text):
    assert inert(text) == text


@pytest.mark.parametrize(
    ("format", "worksheet", "options", "cause"),
    [
        ("moodle", CANVAS, {}, "Identificador"),
        ("moodle", MOODLE.replace(",Nota,", ",Pontos,"), {}, "--column"),
        ("moodle", MOODLE.replace("10,00", "Bom"), {}, "conceitos"),
        ("moodle", MOODLE.replace("te10", "te90").replace("Caio", "Rui"), {}, "desta turma"),
        ("canvas", CANVAS.replace("agentes", "IA"), {}, r"Prova \(1\)"),
        ("canvas", CANVAS.replace("Os agentes", "Prova sobre agentes"), {}, "--column"),
        ("canvas", CANVAS.replace("1.000,00", "1.000"), {}, "quanto a tarefa vale"),
        ("canvas", CANVAS, {"column": "Final Score"}, "--column"),
        ("moodle", MOODLE, {"column": "Nota máxima"}, "--column"),
        ("moodle", MOODLE.replace("Nota máxima", "Teto"), {}, "Nota máxima"),
        ("moodle", MOODLE.replace("Comentários de feedback", "Nota"), {}, "mais de uma coluna"),
        ("moodle", MOODLE.replace('"Ana Silva"', "Silva, Ana"), {}, "linha 2"),
        ("xlsx", None, {"classroom": "A"}, "Ninguém tem turma"),
        ("canvas", MOODLE, {}, "Section"),
        ("xlsx", None, {"assignment": "outra"}, "agentes"),
    ],
)
def test_a_wrong_download_is_explained(export, format, worksheet, options, cause):
    with pytest.raises(AuroraError, match=cause):
        export(format, worksheet, **options)


def test_the_teachers_download_is_never_overwritten(export, tmp_path):
    with pytest.raises(AuroraError, match="apagaria"):
        export("moodle", MOODLE, out=tmp_path / "baixada.csv")


def test_there_is_nothing_to_export_before_grading(tmp_path):
    with pytest.raises(AuroraError, match="aurora grade"):
        export_class("xlsx", room.new_course(tmp_path))
    assert not (tmp_path / "gradebook.db").exists()
