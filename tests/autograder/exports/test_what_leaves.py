"""Exports reach only whom they are for, follow a withdrawal, and keep the teacher's files."""

import io
import zipfile

import pytest

from aurora.errors import AuroraError
from autograder.desk import deciding, lag
from autograder.desk.desk import Desk
from autograder.intake.roster import read_roster
from tests.autograder import classroom as room
from tests.autograder import school
from tests.autograder.classroom import aurora
from tests.autograder.moodle_report import Learner, report
from tests.autograder.school import ANA, BIA, CAIO, DORA, SENT, grade, lessons, moodle, outcome

LMS = room.FIXTURES / "office" / "lms"
COMMENTS = "Comentários de feedback"
A, B, C, D = (person[1] for person in (ANA, BIA, CAIO, DORA))


def comment(course, id, text):
    def acts(term):
        standing = term.standing(term.task("agentes"), term.survey.people[id])
        return deciding.comment(standing, standing.exercise("relato"), text)

    Desk(course.root).decide(acts)


@pytest.mark.parametrize(
    "as_downloaded",
    [
        lambda sent: sent,
        lambda sent: (
            sent.replace("<p>", '<p dir="ltr">').replace("&#x27;", "'").replace("<br>", "<br />")
        ),
        lambda sent: (
            sent.replace("<p>", "").replace("</p>", "").replace("<br>", "\n").replace("&#x27;", "'")
        ),
    ],
)
def test_a_withdrawn_comment_leaves_moodle_and_the_teachers_own_stays(course, as_downloaded):
    def upload(comments):
        sheet = school.worksheet(course.root / "p.csv", {ANA: SENT, BIA: SENT}, comments=comments)
        return school.returned(course, sheet, column=COMMENTS)

    grade(course, moodle(ANA, lessons(ANA)) | moodle(BIA, lessons(BIA)))
    comment(course, A, "Você copiou d'outro.\nVenha conversar.")
    first = upload({BIA: "<p>Parabéns!</p>"})
    assert ("Você copiou" in first[ANA[0]], first[BIA[0]]) == (True, "<p>Parabéns!</p>")
    there = {ANA: as_downloaded(first[ANA[0]]) + "<p>Falo com você na terça.</p>"}
    assert upload(there)[ANA[0]].count("Você copiou") == 1
    comment(course, A, "")
    assert upload(there)[ANA[0]] == "<p>Falo com você na terça.</p>"
    assert "copiou" not in "".join(
        school.pages(course.root / "reports/agentes/moodle-devolutivas.zip").values()
    )


def test_no_export_replaces_another_classs_file_the_main_report_or_the_teachers_edits(course):
    grade(course, moodle(ANA, lessons(ANA)) | moodle(BIA, lessons(BIA)))
    folder = course.root / "reports/agentes"
    for person in (ANA, BIA, ANA, BIA):
        school.returned(course, school.worksheet(course.root / "p.csv", {person: SENT}))
    found = [
        [row["Nome completo"] for row in school.table(p)]
        for p in sorted(folder.glob("moodle-*.csv"))
    ]
    assert (sorted(found), len([*folder.glob("moodle-*.zip")])) == ([[ANA[0]], [BIA[0]]], 2)
    assert "relatorio-sem-links.html" in aurora(course, "export", "report")
    assert "devolutiva.html" in (folder / "relatorio.html").read_text("utf-8")
    aurora(course, "export", "xlsx")
    (folder / "notas.xlsx").write_bytes(b"anotada")
    assert "notas-2.xlsx" in aurora(course, "export", "xlsx")
    aurora(course, "export", "xlsx", "--out", folder / "notas.xlsx")
    assert (folder / "notas-anterior.xlsx").read_bytes() == b"anotada"


def test_someone_who_moves_is_on_the_new_classs_sheet_and_a_namesake_there_is_not(course):
    grade(
        course,
        moodle(ANA, lessons(ANA)) | moodle(CAIO, lessons(CAIO)) | moodle(BIA, lessons(BIA), 200),
    )
    school.returned(course, school.worksheet(course.root / "a.csv", {ANA: SENT, CAIO: SENT}))
    sheet = school.worksheet(
        course.root / "b.csv", {BIA: SENT, ANA: "Nenhum envio", CAIO: "Nenhum envio"}, 200
    )
    sheet.write_bytes(sheet.read_bytes().replace(b"p2@", b"outro.caio@"))
    assert school.returned(course, sheet) == {BIA[0]: "10,00", ANA[0]: "10,00", CAIO[0]: ""}


def test_files_that_lag_behind_a_decision_say_so(course):
    grade(course, lessons(ANA))
    aurora(course, "export", "xlsx")
    note = course.root / "reports/agentes" / lag.FILE
    assert not note.exists()
    comment(course, A, "Bom.")  # and the process dies here
    assert "antes da sua última decisão" in note.read_text("utf-8")
    aurora(course, "grade")
    assert "notas.xlsx" in note.read_text("utf-8")
    aurora(course, "export", "xlsx")
    assert not note.exists()


def graded(course, name, *options):
    aurora(course, "grade", LMS / name, *options)
    aurora(course, "holds", "accept", "--kind", "copy")
    return outcome(course)


def test_each_page_carries_its_groups_number(course):
    graded(course, "moodle-groups.zip")
    grades = school.returned(course, LMS / "moodle-groups.csv")
    pages = school.pages(course.root / "reports/agentes/moodle-devolutivas.zip")
    assert [name.split("_")[:2] for name in pages] == [["Grupo 1", "1"], ["Grupo 2", "2"]]
    assert all(f"Devolutiva de {name.split('_')[0]}" in page for name, page in pages.items())
    assert grades[ANA[0]] == grades[BIA[0]] != grades[CAIO[0]] == grades[DORA[0]]


def test_moodles_default_group(course):
    assert graded(course, "moodle-default-group.zip").keys() == {"Grupo 1", "Grupo padrão"}
    sheet = LMS / "moodle-default-group.csv"
    grades = school.returned(course, sheet)
    assert grades[CAIO[0]] == grades[DORA[0]] != ""
    assert "à parte a devolutiva de: Caio Amostra; Dora" in aurora(
        course, "export", "moodle", "--worksheet", sheet
    )


def test_two_classes_each_have_a_group_of_that_name(course):
    files = room.moodle("Grupo 1", 1, lessons(ANA)) | room.moodle(
        "Grupo 1", 9, lessons(CAIO, ciclo=None)
    )
    grade(course, files)
    for first, people, expected in ((10, (ANA, BIA), "10.00"), (20, (CAIO, DORA), "9.50")):
        rows = "".join(
            f"Participant {first + n},{p[0]},Grupo 1,,10\n" for n, p in enumerate(people)
        )
        (sheet := course.root / "p.csv").write_text(
            f"Identifier,Nome completo,Group,Nota,Maximum grade\n{rows}", "utf-8"
        )
        assert [*school.returned(course, sheet).values()] == [expected] * 2


def test_canvas_names_one_member_and_the_teacher_the_others(course):
    found = graded(course, "canvas-groups.zip", "--roster", LMS / "canvas-na.csv")
    assert [found[id] for id in (A, B, C, D)] == [
        found["grupo1"],
        "group",
        "group",
        found["grupo2"],
    ]
    aurora(course, "people", "group", "grupo1", A, B)
    aurora(course, "people", "group", "grupo2", C, D)
    aurora(course, "export", "xlsx")
    rows = school.workbook(course.root / "reports/agentes/notas.xlsx").values()
    assert [row["Nota"] for row in rows] == [found["grupo1"]] * 2 + [found["grupo2"]] * 2
    assert found["grupo1"] == 10


def test_a_matricula_beats_a_login_and_a_draft_is_held(course):
    found = graded(
        course, "moodle.zip", "--roster", LMS / "moodle.csv", "--worksheet", LMS / "moodle.csv"
    )
    assert {id: held for id, held in found.items() if isinstance(held, str)} == {B: "draft"}
    assert found.keys() == {A, B, C, D}
    assert school.returned(course, LMS / "moodle.csv")[BIA[0]] == ""


@pytest.mark.parametrize(
    "listed",
    [
        "Student,ID,SIS User ID,SIS Login ID,Section\nPoints Possible,,,,\n"
        '"Exemplo, Ana",55,,ana.x,A',
        "Nome,Sobrenome,Nome de usuário\nAna,Exemplo,ana2",
        "OrgDefinedId,Username,Last Name,First Name\n#2026001,#ana.x,Exemplo,Ana",
        "Last Name,First Name,Username,Student ID\nExemplo,Ana,ana.x,2026001",
    ],
)
def test_in_every_lmss_list(course, listed):
    (path := course.root / "lista.csv").write_text(listed, encoding="utf-8")
    assert grade(
        course, room.under("exemploana_55_9_", lessons(ANA)), "t.zip", "--roster", path
    ) == {A: 10}
    assert not room.rows(course)[A]["notes"]


def test_a_mark_in_words_stays_in_canvas(course):
    graded(course, "renamed.zip")
    aurora(course, "export", "canvas", "--worksheet", LMS / "canvas-na.csv")
    _, ana, bia, *_ = school.table(course.root / "reports/agentes/canvas-notas.csv")
    assert (ana["Agentes (77)"], bia["Agentes (77)"]) == ("10,00", "N/A")


@pytest.mark.parametrize(
    "listed",
    [
        'Student,ID\n"Exemplo, Ana",1\n"Student, Test",2\n'
        '"teste, Aluno de",3\nEstudante de teste,4',
        "Nome completo,Sobrenome\nAna Exemplo,Exemplo",
        "Nome,Sobrenome\nAna Exemplo,Exemplo",
        "Nome,Sobrenome,Nome completo\nAna,Exemplo,Ana Exemplo",
    ],
)
def test_a_roster_has_no_test_student_and_no_doubled_surname(tmp_path, listed):
    (path := tmp_path / "lista.csv").write_text(listed, encoding="utf-8")
    assert [person.name for person in read_roster(path)] == [ANA[0]]


def test_a_roster_with_formatting_far_out_and_far_down(tmp_path):
    from openpyxl import Workbook

    (book := Workbook()).active.append(["Nome"])
    book.active.append([ANA[0]])
    book.save(small := io.BytesIO())
    rows = "".join(f'<row r="{n}"><c r="XFD{n}"/></row>' for n in range(3, 80_000))
    with zipfile.ZipFile(small) as parts:
        files = {name: parts.read(name) for name in parts.namelist()}
    name = "xl/worksheets/sheet1.xml"
    files[name] = files[name].replace(b"</sheetData>", f"{rows}</sheetData>".encode())
    (path := tmp_path / "lista.xlsx").write_bytes(room.zipped(files))
    assert [person.name for person in read_roster(path)] == [ANA[0]]


@pytest.mark.parametrize("setting", [f"scale = {'9' * 401}", f"scale = {'[' * 5000}"])
def test_absurd_settings_are_refused_with_the_cause(course, setting):
    school.rules(course, setting)
    with pytest.raises(AuroraError, match=r"avaliacao\.toml"):
        grade(course, lessons(ANA))


def test_the_packages_report_goes_back_through_the_gradebooks_import(course):
    def work(person, login, **changes):
        return {
            "agentes": room.KEY | school.texts(person) | changes,
            "plantao": school.solved(course, login),
        }

    learners = [
        Learner(ANA[0], "ana", work(ANA, "ana")),
        Learner(ANA[0], "ana2", work(BIA, "ana2", ciclo=None)),
        Learner(CAIO[0], "caio", work(CAIO, "caio"), cut=9000),
        Learner(DORA[0], "dora", work(DORA, "ana")),
        Learner("Paula de Teste", "professora"),
    ]
    (path := course.root / "relatorio.txt").write_bytes(report(learners, "pt"))
    for _ in range(2):
        aurora(course, "grade", path)
    assert outcome(course, "plantao") == {"ana": 10, "ana2": 10, "caio": "altered", "dora": "owner"}
    assert {row["attempts"] for row in room.rows(course).values()} == {"1"}
    aurora(course, "export", "gradebook", "--task", "agentes")
    rows = school.table(course.root / "reports/agentes/moodle-livro-de-notas.csv")
    grades = {row["Endereço de email"].split("@")[0]: row["Os sete passos"] for row in rows}
    assert grades == {"ana": "10.00", "ana2": "9.50", "dora": "10.00"}
    assert "0 de 5.<br>Sem resposta." in rows[1]["Feedback"]
