"""Class lists as teachers save them, and who on them handed in."""

from pathlib import Path

import pytest
from openpyxl import Workbook

from aurora.errors import AuroraError
from autograder.facts.rosters import Listing, merged
from autograder.intake.roster import read_roster
from tests.autograder import classroom as room

PEOPLE = [("007", "João d'Ávila"), ("12", "Ana Silva")]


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
    assert read_roster(path) == [Listing("Ana Silva", ("12",), "Turma B")]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"Ana\nBia\n", "cabeçalho"),
        (b"Nome\n", "ninguém"),
        (b"Nome;RA\nAna;2,03E+11\n", "como texto"),
        (b"RA,Nome\n1,Silva, Ana\n", "linha 2"),
        (b"PK\3\4", "CSV ou xlsx"),
    ],
)
def test_a_list_that_cannot_be_trusted_is_an_error(tmp_path, content, cause):
    (path := tmp_path / "lista.csv").write_bytes(content)
    with pytest.raises(AuroraError, match=cause):
        read_roster(path)


CASES = Path(__file__).parents[2] / "fixtures" / "office"
SIX = {
    "Ana Silva Rocha": "202600000",
    "Bruno Souza Magalhães": "202600031",
    "Cecília Araújo Assunção": "202600062",
    "Davi Gonçalves Pereira": "202600093",
    "Érica Lima Nóbrega": "202600124",
    "Fábio Brandão Falcão": "202600155",
}


@pytest.mark.parametrize(
    "path", [*sorted(CASES.glob("roster-*")), CASES / "canvas-resorted.csv"], ids=lambda p: p.name
)
def test_lists_from_school_systems_give_the_six_people(path):
    people = read_roster(path)
    assert sorted(person.name for person in people) == sorted(SIX)
    assert all(person.id == SIX[person.name] for person in people if person.ids)
    assert all(p.ids for p in people) or path.stem.endswith(("alunos", "surname-first"))


@pytest.mark.parametrize("encoding", ["cp1252", "mac_roman", "cp850", "utf-8"])
@pytest.mark.parametrize("case", [str, str.upper])
@pytest.mark.parametrize("name", ["José", "Fábio", "Gonçalves", "Érica", "Antônio", "Inês"])
def test_one_accent_tells_the_code_page(tmp_path, encoding, case, name):
    (path := tmp_path / "lista.csv").write_bytes(f"Nome\n{case(name)} Luz\n".encode(encoding))
    assert read_roster(path) == [Listing(f"{case(name)} Luz")]


@pytest.mark.parametrize(
    "text",
    [
        "Código;INF1;Nome;Cálculo\nNº;RA;Aluno(a);Papel\n1;1;Ana;Estudante\n2;;Bia;Estudante",
        "Nome:;Matrícula:\nAna;1\nBia;2\n\nMaria Diretora;\n",
        "Alunos\nAna\n\nBia\nTotal de alunos: 2\nProf. Rui\nPágina 1 de 1\n______",
        "RA;Nome\n1;Ana\nsem matrícula;Bia\nProfessor:;Rui\nDocumento sem valor legal",
    ],
)
def test_nobody_is_invented_or_missed(tmp_path, text):
    (path := tmp_path / "lista.csv").write_text(text, "utf-8")
    assert [person.name for person in read_roster(path)] == ["Ana", "Bia"]


@pytest.mark.parametrize(
    "text",
    [
        "Nome;Turma\nAna;A\nBia;B",
        "Turma: A\nNome\nAna\n\nTurma: B\nNome\nBia",
        "Curso:;IA;Turma:;A\nRA;Nome\n1;Ana\nTurma: B\n2;Bia",
    ],
)
def test_classes_come_from_a_column_or_a_heading(tmp_path, text):
    (path := tmp_path / "lista.csv").write_text(text, "utf-8")
    assert [(p.name, p.classroom) for p in read_roster(path)] == [("Ana", "A"), ("Bia", "B")]


def test_tabs_are_classes_unless_they_repeat_people_or_list_staff(tmp_path):
    tabs = read_roster(CASES / "roster-two-tabs.xlsx")
    assert [person.classroom for person in tabs] == ["Turma A"] * 3 + ["Turma B"] * 3
    book = Workbook()
    for title, name in (("Notas", "Ana"), ("Faltas", "Ana"), ("Monitores", "Rui")):
        sheet = book.create_sheet(title)
        sheet["A1"], sheet["A2"] = "Nome", name
    book.save(path := tmp_path / "lista.xlsx")
    assert read_roster(path) == [Listing("Ana")]


def test_a_formulas_error_is_no_matricula(tmp_path):
    (path := tmp_path / "lista.csv").write_text("Nome;RA\nAna Luz;#N/D\nRui Sá;#DIV/0!", "utf-8")
    assert read_roster(path) == [Listing("Ana Luz"), Listing("Rui Sá")]


def test_a_second_list_adds_to_the_first():
    first = [Listing("Ana Luz", ("1",), "A"), Listing("Bia Reis"), Listing("Rui Sá", ("3",), "A")]
    second = [Listing("Ana M. Luz", ("01",), "B"), Listing("Bia Reis", ("2",))]
    others = [Listing("Rui Sá", ("4",), "B"), Listing("Eva Paz", ("3",), "B")]
    both = merged(first, second + others)
    assert both == [Listing("Ana M. Luz", ("1", "01"), "B"), second[1], first[2], *others]
    assert merged(both, second + others) == both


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
