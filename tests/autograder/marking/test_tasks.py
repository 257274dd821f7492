"""A term of tasks, with deadlines, exceptions and a make-up, down to one final grade."""

import re

import pytest

from aurora.errors import AuroraError
from autograder.course import Course
from autograder.publishing.seeds import reseeded
from autograder.rules.tasks import task_named
from tests.autograder import classroom as room
from tests.autograder import school
from tests.autograder.classroom import aurora
from tests.autograder.school import (
    ANA,
    BIA,
    CAIO,
    DORA,
    EDU,
    FABIO,
    SENT,
    duty,
    grade,
    lessons,
    moodle,
    outcome,
    solved,
)

A, B, C, D, E, F = (person[1] for person in school.PEOPLE[:6])
RULES = """
[late]
percent_per_day = 10

[tasks.semana1]
assignment = "agentes"
steps = [1, 2, 3]
due = 2026-03-10T23:59:00-03:00
weight = 20

[tasks.semana2]
assignment = "agentes"
steps = [4, 5, 6, 7]
due = 2026-03-17T23:59:00-03:00
weight = 30

[tasks.plantao]
assignment = "plantao"
weight = 50

[tasks.recuperacao]
assignment = "plantao"
replaces = "plantao"
cap = 6
"""


def first(person, **answers):
    return lessons(person, "2026-03-09", "semana1", "123", **answers)


def second(person, **answers):
    return lessons(person, "2026-03-16", "semana2", "4567", **answers)


def late(days):
    return f"{SENT} - {days} dias atrasado"


def finals(course):
    aurora(course, "export", "final")
    return outcome(course, "final")


def make_up(course):
    turma = task_named(course, "recuperacao").turma(course)
    return Course(course.root, reseeded(course.catalog, turma))


@pytest.fixture
def course(course):
    school.rules(course, RULES.replace("percent_per_day = 10", ""))
    return course


def test_a_whole_term(course):
    def receive(task, number, work, statuses=None):
        """Each class is a Moodle course, and each of its assignments numbers people anew."""
        files = {
            n: f for person, own in work.items() for n, f in moodle(person, own, number).items()
        }
        statuses = dict.fromkeys(work, SENT) | (statuses or {})
        sheet = school.worksheet(course.root / f"{number}.csv", statuses, number)
        grade(course, files, f"{number}.zip", "--worksheet", sheet, task=task, day="2026-04-30")
        return sheet

    def plantao(person, source=course, task="plantao", **changes):
        return duty(person, solved(source, person[1]) | changes, task=task)

    school.rules(course, RULES)
    classes = {ANA: "A", BIA: "A", CAIO: "A", DORA: "B", EDU: "B", FABIO: "B"}
    aurora(course, "grade", "--roster", school.roster(course, classes))

    work = {ANA: first(ANA), BIA: first(BIA, permissoes=None), CAIO: first(CAIO)}
    week1 = receive("semana1", 100, work, {BIA: late(2), CAIO: late(3)})
    receive("semana1", 200, {DORA: first(DORA), FABIO: first(FABIO)}, {EDU: "Nenhum envio"})
    aurora(
        course, "people", "extend", C, "17/03/2026", "--task", "semana1", "--reason", "Atestado."
    )
    aurora(course, "people", "mark", E, "7,5", "--task", "semana1", "--reason", "Fez em papel.")
    assert school.returned(course, week1) == {ANA[0]: "10,00", BIA[0]: "5,23", CAIO[0]: "10,00"}

    aurora(course, "people", "move", B, "B")
    receive("semana2", 300, {ANA: second(ANA, paradas=None), CAIO: second(CAIO)}, {CAIO: late(1)})
    receive("semana2", 400, {BIA: second(BIA), DORA: second(DORA, execucao="x"), EDU: second(EDU)})
    aurora(course, "people", "exempt", F, "--task", "semana2", "--reason", "Internação.")
    aurora(course, "export", "feedback", "--task", "semana2")
    aurora(
        course,
        "people",
        "mark",
        D,
        2,
        "--task",
        "semana2",
        "--exercise",
        "execucao",
        "--reason",
        "Recurso.",
    )

    receive("plantao", 500, {ANA: plantao(ANA), CAIO: plantao(CAIO, turnos=None)}, {})
    receive(
        "plantao",
        600,
        {BIA: plantao(BIA), DORA: plantao(DORA, contrato=None), FABIO: plantao(FABIO)},
    )
    again = {p: plantao(p, make_up(course), "recuperacao") for p in (CAIO, DORA)}
    receive("recuperacao", 700, again)

    # semana1 has 26 points and semana2 74. The weights are 20, 30 and 50.
    assert finals(course) == {
        A: 9.43,  # 10; 60 of 74 = 8.11; 10
        B: 9.05,  # 17 of 26 less 20% = 5.23; 10; 10
        C: 7.7,  # 10, with the extension; 10 less 10% = 9; 3, made up to the cap of 6
        D: 8.42,  # 10; 72 of 74 on appeal = 9.73; 7, which the make-up's 6 doesn't lower
        E: 4.5,  # 7.5 on paper; 10; absent
        F: 10,  # 10; exempt; 10
    }
    folder = course.root / "reports/final"
    rows = school.table(folder / "grades.csv")
    assert [*rows[2].items()][:8] == [
        *[("student_id", C), ("name", CAIO[0]), ("grade", "7.7"), ("held", "")],
        *[("semana1", "10.0"), ("semana2", "9.0"), ("plantao", "3.0"), ("recuperacao", "6.0")],
    ]
    book = school.workbook(folder / "notas.xlsx")
    assert [(r["Nota"], r["Turma"]) for r in book.values()][:2] == [(9.43, "A"), (9.05, "B")]
    imported = school.table(folder / "moodle-livro-de-notas-turma-a.csv")
    assert [(r["Endereço de email"], r["Nota final"]) for r in imported] == [
        (school.email(ANA), "9.43"),
        (school.email(CAIO), "7.70"),
    ]
    assert (
        "(10 × 20 + 9 × 30 + 6 × 50) ÷ 100" in school.pages(folder / "devolutivas.zip")[f"{C}.html"]
    )
    time = r"\d\d/\d\d/\d{4}, \d\d:\d\d +"
    story = aurora(course, "decisions", "list", D)
    assert re.search(
        rf"(?s){time}Entrega de “semana2”.*{time}“semana2” saiu com 9,46.*"
        rf"{time}Dora.*2 de 4\. Recurso",
        story,
    )
    assert school.returned(course, week1)[BIA[0]] == "5,23"


def test_week_two_moves_nothing_of_week_one(course):
    grade(course, moodle(ANA, first(ANA, barreiras=None)), task="semana1")
    week1 = school.worksheet(course.root / "1.csv", {ANA: SENT})
    assert grade(
        course, moodle(ANA, lessons(ANA), 200), "2.zip", "--task", "semana2", task="semana2"
    ) == {A: 10}
    assert outcome(course, "semana1") == {A: 5.38}
    assert school.returned(course, week1) == {ANA[0]: "5,38"}
    files = moodle(ANA, lessons(ANA, "2026-11-09", "semana1", "123"), 200)
    files |= {n: f for p in (BIA, CAIO, DORA) for n, f in moodle(p, second(p), 200).items()}
    assert grade(course, files, "2.zip", task="semana1") == {A: 5.38}


def test_what_belongs_to_another_task_or_to_either_is_refused_and_changes_nothing(course):
    grade(course, moodle(ANA, first(ANA)), "1.zip", task="semana1")
    grade(course, moodle(ANA, second(ANA), 200), "2.zip", task="semana2")
    week1 = school.worksheet(course.root / "1.csv", {ANA: SENT})
    either = room.deliver(course.root / "tudo.zip", lessons(BIA))
    unnamed = room.deliver(course.root / "passos.zip", lessons(BIA, steps="123"))
    before = (course.root / "gradebook.db").read_bytes()
    for arguments, cause in {
        (
            "grade",
            course.root / "1.zip",
            "--task",
            "semana2",
        ): "da tarefa semana1, e não de semana2",
        ("grade", unnamed, "--task", "semana2"): "da tarefa semana1",
        ("grade", course.root / "1.zip", "--task", "plantao"): "da atividade agentes",
        ("grade", either): "--task: semana1 ou semana2",
        ("grade", either, "--task", "semana2", "--worksheet", week1): "da tarefa semana1",
        ("grade", either, "--task", "semana3"): "Valem: semana1, semana2",
        ("export", "moodle", "--worksheet", week1, "--task", "semana2"): "da tarefa semana1",
        ("export", "xlsx"): "--task: semana1 ou semana2",
        ("people", "exempt", A): "--task",
        ("people", "extend", A, "amanhã", "--task", "semana1"): "não é um prazo",
        ("people", "mark", A, "11", "--task", "semana1", "--reason", "x"): "de 0 a 10",
        ("people", "mark", A, "7", "--task", "semana1"): "motivo",
    }.items():
        with pytest.raises(AuroraError, match=cause):
            aurora(course, *arguments)
    assert (course.root / "gradebook.db").read_bytes() == before


def test_an_extension_is_for_one_person_and_one_task_and_can_be_undone(course):
    school.rules(course, RULES)
    for task, steps in (("semana1", "123"), ("semana2", "4567")):
        files = lessons(ANA, "2026-03-19", task, steps) | lessons(BIA, "2026-03-19", task, steps)
        grade(course, files, task=task, day="2026-03-19T12:30")
    aurora(course, "people", "extend", A, "2026-03-20", "--task", "semana1")
    assert (outcome(course, "semana1"), outcome(course, "semana2")) == ({A: 10, B: 1}, {A: 8, B: 8})
    aurora(course, "decisions", "undo", 1)
    assert outcome(course, "semana1") == {A: 1, B: 1}
    assert grade(course, first(CAIO), task="semana1", day="2026-03-15")[C] == "late"


def test_work_that_comes_after_a_grade_on_paper_is_held(course):
    aurora(course, "grade", "--roster", school.roster(course, {ANA: "A"}))
    aurora(course, "people", "mark", A, "6,67", "--task", "semana1", "--reason", "Papel.")
    assert school.returned(
        course, school.worksheet(course.root / "p.csv", {ANA: "Nenhum envio"})
    ) == {ANA[0]: "6,67"}
    assert grade(course, first(ANA), task="semana1") == {A: "changed"}
    aurora(course, "holds", "accept", A)
    assert outcome(course, "semana1") == {A: 6.67}


def test_a_make_up_has_cases_of_its_own(course):
    files = duty(ANA, solved(make_up(course), A)) | duty(BIA, solved(course, B))
    assert grade(course, files, "r.zip", "--task", "recuperacao", task="recuperacao") == {
        A: 6,
        B: "key",
    }
    assert aurora(course, "cases", C, "--task", "recuperacao") != aurora(course, "cases", C)


def test_the_final_grade_waits_for_its_parts_and_a_task_to_come_is_no_zero(course):
    school.rules(
        course, RULES.replace("percent_per_day = 10", "").replace("2026-03-17", "2099-03-17")
    )
    classes = dict.fromkeys([ANA, BIA, CAIO], "A") | dict.fromkeys([DORA, EDU, FABIO], "B")
    files = first(ANA, classificacao=None) | first(BIA, permissoes={"a": "b"})
    grade(course, files, "1.zip", "--roster", school.roster(course, classes), task="semana1")
    assert finals(course) == {A: 8.08, B: "altered", C: 0} | dict.fromkeys([D, E, F], "missing")
    assert (
        school.workbook(course.root / "reports/final/notas.xlsx")[ANA[0]]["Situação"] == "Parcial"
    )
    grade(course, second(ANA), task="semana2")
    aurora(course, "holds", "accept", "--kind", "missing")
    assert finals(course) == {A: 9.23, B: "altered"} | dict.fromkeys([C, D, E, F], 0)
    assert outcome(course, "semana2")[C] is None


def test_tasks_that_all_weigh_nothing_give_no_final_grade(course):
    school.rules(course, re.sub(r"weight = \d+", "weight = 0", RULES))
    grade(course, first(ANA), task="semana1")
    with pytest.raises(AuroraError, match="todas as tarefas têm peso 0"):
        finals(course)
    assert not (course.root / "reports/final").exists()


def test_work_and_marks_from_before_there_were_tasks_count_in_them(course):
    school.rules(course, "")
    grade(course, lessons(ANA))
    aurora(course, "people", "mark", A, 0, "--exercise", "paradas")
    school.rules(
        course, RULES.replace("percent_per_day = 10", "").replace("[4, 5, 6, 7]", "[4, 5, 6]")
    )
    assert "não valem nota: “Corrija o registro" in aurora(course, "grade")
    assert (outcome(course, "semana1"), outcome(course, "semana2")) == ({A: 10}, {A: 7.31})


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [
        ('"agentes"', '"agente"', "tasks.semana1.assignment.*Valem: agentes"),
        ("[1, 2, 3]", "[1, 9]", "tasks.semana1.steps.*1, 2, 3, 4, 5, 6, 7"),
        ("2026-03-10T23:59:00-03:00", '"sexta"', "tasks.semana1.due.*2027-03-10"),
        ("weight = 20", "weight = -1", "tasks.semana1.weight.*de 0 a 1000"),
        ("weight = 20", "", "tasks.semana1.weight.*têm peso"),
        ("weight = 20", "peso = 20", "tasks.semana1.peso.*weight"),
        (
            'replaces = "plantao"',
            'replaces = "prova"',
            "replaces.*Valem: semana1, semana2, plantao",
        ),
        ("cap = 6", "cap = 60", "cap.*até 10"),
        ("tasks.semana1", 'tasks."../x"', "só letras"),
        ("tasks.semana1", "tasks.final", "outro uso"),
    ],
)
def test_a_wrong_setting_names_the_file_the_key_and_the_valid_values(course, old, new, said):
    school.rules(course, RULES.replace(old, new, 1))
    with pytest.raises(AuroraError, match=rf"avaliacao\.toml.*{said}"):
        task_named(course, "semana2")


def test_a_cut_file_that_is_named_after_its_task_is_held_under_its_matricula(course):
    school.rules(course, RULES)
    files = first(ANA) | {f"entrega-semana1-{B}.ipynb": b'{"cells": [{"cell_ty'}
    found = grade(course, files, "turma.zip", "--task", "semana1", task="semana1", day="2026-03-10")
    assert (found[A], "altered" in found[B]) == (10, True)


def test_what_was_decided_before_there_were_tasks_is_asked_about_in_each(course):
    school.rules(course, "")
    listed = school.roster(course, {ANA: "", BIA: "", CAIO: ""})
    grade(course, lessons(ANA, "2026-03-09"), "turma.zip", "--roster", listed, day="2026-03-10")
    aurora(course, "people", "mark", A, "3", "--task", "agentes", "--reason", "Colou.")
    aurora(course, "people", "exempt", B, "--task", "agentes")
    school.rules(course, RULES)
    aurora(course, "grade")
    assert outcome(course, "semana1") == {A: "changed", B: "changed", C: 0}
    aurora(course, "holds", "accept", "--all", "--task", "semana1")
    assert outcome(course, "semana1") == {A: 3, B: None, C: 0}
    assert outcome(course, "semana2")[A] == "changed"


def test_an_earlier_delivery_that_comes_again_for_one_task_stays_in_the_other(course):
    school.rules(course, "")
    grade(course, lessons(ANA, "2026-03-09"), day="2026-03-10")
    school.rules(course, RULES)
    aurora(course, "grade", course.root / "turma.zip", "--task", "semana1")
    assert outcome(course, "semana1") == outcome(course, "semana2") == {A: 10}
    assert room.rows(course, "semana1")[A]["attempts"] == "1"


def test_one_file_of_another_assignment_doesnt_take_the_class_with_it(course):
    files = moodle(ANA, first(ANA)) | moodle(BIA, first(BIA))
    files |= moodle(EDU, duty(EDU, solved(course, E), task="plantao"))
    found = grade(course, files, task="semana1", day="2026-03-10")
    assert (found, [*outcome(course, "plantao")]) == ({A: 10, B: 10, E: "altered"}, [E])


@pytest.mark.parametrize(("first_sheet", "expected"), [(True, 10), (False, "late")])
def test_a_late_resend_doesnt_make_the_first_delivery_late(course, first_sheet, expected):
    def download(files, status, day):
        sheet = school.worksheet(course.root / "p.csv", {ANA: status})
        options = ("--worksheet", sheet) * (first_sheet or status != SENT)
        return grade(course, moodle(ANA, files), f"{day}.zip", *options, task="semana1", day=day)

    school.rules(course, RULES)
    download(first(ANA), SENT, "2026-03-12")
    again = lessons(ANA, "2026-03-13", "semana1", "123")
    assert download(again, late(3), "2026-03-15") == {A: expected}


def test_a_renamed_task_holds_the_final_grade_until_its_name_is_back(course):
    def finals(name):
        school.rules(course, f'[tasks.{name}]\nassignment = "agentes"\n{duty_task}')
        aurora(course, "export", "final")
        return outcome(course, "final")

    duty_task = '[tasks.plantao]\nassignment = "plantao"'
    school.rules(course, f'[tasks.um]\nassignment = "agentes"\n{duty_task}')
    listed = school.roster(course, {ANA: "", BIA: ""})
    grade(course, lessons(ANA), "turma.zip", "--roster", listed, task="um")
    aurora(course, "people", "mark", B, "6", "--task", "um", "--reason", "Em papel.")
    aurora(course, "people", "mark", A, "10", "--task", "plantao", "--reason", "Em papel.")
    assert finals("primeira") == {A: "changed", B: "changed"}
    assert "guardada em “um”" in aurora(course, "holds")
    assert finals("um") == {A: 10, B: 6}  # Plantão has no deadline, and only Ana has done it


def test_one_late_file_or_paper_doesnt_stand_for_a_class_whose_download_never_came(course):
    school.rules(course, RULES)
    listed = school.roster(course, {ANA: "A", BIA: "B", CAIO: "B", DORA: "B"})
    files, options = moodle(ANA, first(ANA)) | first(BIA), ("--task", "semana1", "--roster", listed)
    grade(course, files, "turma.zip", *options, task="semana1", day="2026-03-10")
    aurora(course, "people", "mark", C, "7", "--task", "semana1", "--reason", "Em papel.")
    assert outcome(course, "semana1") == {A: 10, B: 10, C: 7, D: "missing"}
