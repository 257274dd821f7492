"""Class lists as teachers save them, and who on them handed in."""

import pytest
from openpyxl import Workbook

from aurora.errors import AuroraError
from autograder.grading.intake import Origin, Student
from autograder.grading.intake.roster import Person, match, read_roster
from tests.autograder import classroom as room

PEOPLE = [("007", "João d'Ávila"), ("12", "Silva, Ana")]


@pytest.mark.parametrize(
    "content",
    [
        'Matrícula,Nome\n007,João d\'Ávila\n12,"Silva, Ana"\n'.encode(),
        "Turma B\r\n\r\nNome do aluno;RA\r\nJoão d'Ávila;007\r\n;\r\nSilva, Ana;12".encode(
            "cp1252"
        ),
        "NOME\tNº de matrícula\n João d'Ávila \t007\nSilva, Ana\t12.0\nTotal\t2\n".encode("utf-16"),
        'sep=;\nid;name\n="007";João d\'Ávila\nid;name\n12;Silva, Ana\n'.encode("utf-8-sig"),
        'Student,ID,Section\n  Points Possible,,\nJoão d\'Ávila,007,A\n"Silva, Ana",12,A'.encode(),
    ],
)
def test_csv_dialects(tmp_path, content):
    (path := tmp_path / "lista.csv").write_bytes(content)
    assert [(person.id, person.name) for person in read_roster(path)] == PEOPLE


def test_a_workbook_with_a_cover_sheet_and_a_title(tmp_path):
    book = Workbook()
    book.active.append(["Diário de classe"])
    sheet = book.create_sheet()
    for row in [
        ["Turma B"],
        [],
        [None, "Nome", "Sobrenome", "Matrícula"],
        [1, "Ana", "Silva", 12.0],
    ]:
        sheet.append(row)
    book.save(path := tmp_path / "lista.xlsx")
    assert read_roster(path) == [Person("Ana Silva", ("12",))]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"Ana\nBia\n", "cabeçalho"),
        (b"Nome\n", "ninguém"),
        (b"Nome;RA\nAna;2,03E+11\n", "como texto"),
        (b"PK\3\4", "CSV ou xlsx"),
    ],
)
def test_a_list_that_cannot_be_trusted_is_an_error(tmp_path, content, cause):
    (path := tmp_path / "lista.csv").write_bytes(content)
    with pytest.raises(AuroraError, match=cause):
        read_roster(path)


def test_matching_never_guesses():
    names = ["Ana Silva", "Ana Silva", "Bia de Souza", "Caio Reis", "Davi Luz"]
    people = [Person(name, (str(id),)) for id, name in enumerate(names, 1)]
    students = [
        Student("101", "Ana Silva", Origin.MOODLE, "101"),
        Student("5", "souzabia", Origin.CANVAS, "5", "souzabia"),
        Student("004", "004", Origin.FOLDER),
    ]
    assert match(people, students) == {1: 2, 2: 3}


def test_the_roster_shows_who_is_missing_and_is_remembered(tmp_path):
    course = room.new_course(tmp_path)
    (roster := tmp_path / "lista.csv").write_text("RA;Nome\n1;Ana Silva\n2;Bia Souza", "utf-8")
    files = room.under("1/", room.work()) | room.under("9/", room.work())
    rows = room.grade(course, files, roster=roster)
    assert {id: (row["name"], row["score"], row["notes"]) for id, row in rows.items()} == {
        "1": ("Ana Silva", 100, ""),
        "2": ("Bia Souza", 0, "Não entregou."),
        "9": ("9", 100, "Não achei este estudante na lista da turma."),
    }
    rows = room.grade(course, room.hand_in("Bia Souza", "2"), "atrasada.zip")
    assert [rows[id]["status"] for id in "129"] == ["ok", "ok", "attention"]
