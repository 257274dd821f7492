"""A term whose work comes in the package's reports, which Moodle gives as often as it is asked."""

import os
from dataclasses import replace
from datetime import datetime

import pytest

from autograder.desk.desk import Desk
from autograder.desk.sources import sources
from tests.autograder import classroom as room
from tests.autograder import school
from tests.autograder.classroom import KEY, aurora
from tests.autograder.moodle_report import Learner, report
from tests.autograder.school import ANA, BIA, CAIO, DORA, EDU, outcome

A, B, C, D = (person[1] for person in school.PEOPLE[:4])
STEPS = {"um": "123", "dois": "45"}
ONE = '[tasks.um]\nassignment = "agentes"\nsteps = [1, 2, 3]\ndue = 2026-03-10\n'
TWO = ONE + '[tasks.dois]\nassignment = "agentes"\nsteps = [4, 5]\ndue = 2026-03-17\n'
HALF = "[late]\npercent = 50\n"
WRONG = {"barreiras": dict.fromkeys(KEY["barreiras"], "executar")}


def login(person):
    return person[0].split()[0].lower()[:3] + ".x"


def noon(day):
    return datetime(2026, 3, day, 12)


def iso(day):
    return noon(day).astimezone().isoformat()


def did(person, task="um", day=9, **answers):
    work = {name: v for name, v in (KEY | answers).items() if room.HOME[name][1] in STEPS[task]}
    return Learner(person[0], login(person), {"agentes": work}, task, 1, iso(day), noon(day))


def idle(person):
    return Learner(person[0], login(person))


def download(course, day, *learners, name=""):
    (path := course.root / f"{name or day}.txt").write_bytes(report(learners, "pt"))
    os.utime(path, (noon(day).timestamp() + 60,) * 2)
    aurora(course, "grade", path)


def listed(course, *people, classroom="A"):
    aurora(course, "grade", "--roster", school.roster(course, dict.fromkeys(people, classroom)))


def final(course):
    aurora(course, "export", "final")
    return outcome(course, "final")


def imported(course):
    rows = school.table(course.root / "reports/final/moodle-livro-de-notas.csv")
    return {next(iter(row.values())).partition("@")[0]: float(row["Nota final"]) for row in rows}


def take_out(course, name):
    Desk(course.root).decide(lambda term: [s.removal for s in sources(term) if s.name == name])


@pytest.fixture
def course(course):
    school.rules(course, ONE)
    return course


def test_a_shorter_name_in_moodle_holds_both_rows_until_they_are_joined(course):
    listed(course, ("Ana Maria Exemplo", A), BIA)
    download(course, 11, did(ANA), did(BIA))
    assert final(course) == {A: "owner;missing", "ana.x": "owner", B: 10}
    aurora(course, "people", "join", A, "ana.x")
    assert (final(course), imported(course)) == ({A: 10, B: 10}, {"ana.x": 10, "bia.x": 10})


@pytest.mark.parametrize(("address", "number"), [("ana.x@example.invalid", ""), ("", A)])
def test_moodles_address_or_number_links_another_surname(course, address, number):
    (path := course.root / "l.csv").write_text(f"Nome;RA;E-mail\nAna Casada;{A};{address}")
    aurora(course, "grade", "--roster", path)
    download(course, 11, replace(did(ANA), number=number))
    assert final(course) == {A: 10}


@pytest.mark.parametrize("number", ["", A])
def test_a_new_address_under_one_login_is_one_person_and_is_the_one_imported(course, number):
    school.rules(course, TWO)
    listed(course, ANA)
    download(course, 11, replace(did(ANA), number=number))
    download(course, 18, replace(did(ANA, "dois"), number=number, email="nova@example.invalid"))
    assert (final(course), imported(course)) == ({A: 10}, {"nova": 10})


def test_a_report_from_before_someones_deadline_isnt_their_last_word(course):
    listed(course, ANA, BIA)
    download(course, 4, did(ANA, day=3, barreiras=None), idle(BIA))
    assert final(course) == {A: "missing", B: "missing"}
    download(course, 11, did(ANA), idle(BIA))
    assert final(course) == {A: 10, B: 0}
    aurora(course, "people", "extend", B, "2026-03-20", "--task", "um")
    assert final(course) == {A: 10, B: "missing"}


def test_only_those_whom_a_report_lists_get_a_zero_and_the_import_goes_by_address(course):
    listed(course, ANA, BIA, CAIO, DORA, classroom="")
    download(course, 11, did(ANA), idle(BIA))
    assert final(course) == {A: 10, B: 0, C: "missing", D: "missing"}
    aurora(course, "holds", "accept", "--all")
    final(course)
    assert imported(course) == {"ana.x": 10, "bia.x": 0}


@pytest.mark.parametrize("number", ["", "2025777"])
def test_a_namesake_in_another_course_doesnt_take_an_absentees_row(course, number):
    listed(course, ANA, BIA)
    download(course, 11, replace(idle(ANA), number=number and A), did(BIA))
    download(course, 12, replace(did(DORA), name=ANA[0], number=number), did(EDU))
    assert final(course).get(A) != 10


def test_between_two_listed_namesakes_no_join_is_suggested(course):
    download(course, 11, did(ANA), replace(did(DORA), name=ANA[0]))
    both = school.roster(course, {ANA: "A", (ANA[0], D): "A"})
    said = aurora(course, "grade", "--roster", both)
    assert (f"pode ser {A} ou {D}" in said, f"join {A}" in said) == (True, False)


def test_only_the_answer_that_was_changed_late_pays(course):
    school.rules(course, HALF + ONE)
    times = dict.fromkeys(KEY, iso(9)) | {"barreiras": iso(12)}
    download(course, 13, replace(did(ANA, day=12), changed=times))
    assert final(course) == {"ana.x": "late"}  # only the device says that the rest came in time
    aurora(course, "holds", "accept", "--all")
    assert final(course) == {"ana.x": 7.69}


def test_where_the_first_attempt_counts_a_look_midway_freezes_nothing(course):
    school.rules(course, 'attempts = "primeira"\n' + ONE)
    download(course, 5, did(ANA, day=4, **WRONG))
    download(course, 11, did(ANA))
    assert final(course) == {"ana.x": 10}


def test_a_backup_file_with_a_matricula_parts_nobody_from_their_work_in_moodle(course):
    listed(course, ANA, BIA, CAIO)
    (backup,) = school.lessons(ANA, "2026-03-10", "um", "123").values()
    (path := course.root / "copia.ipynb").write_bytes(room.as_bytes(backup))
    aurora(course, "grade", path)
    assert final(course) == {A: 10, B: "missing", C: "missing"}
    download(course, 11, did(ANA, **WRONG), did(BIA), did(CAIO))
    assert final(course) == {A: "owner", B: 10, C: 10}


def test_taking_a_report_out_leaves_what_another_has_and_the_marks_on_it(course):
    listed(course, ANA, BIA)
    download(course, 10, did(ANA), did(BIA), name="velho")
    aurora(course, "people", "mark", B, "0", "--exercise", "barreiras", "--task", "um")
    download(course, 11, did(ANA), did(BIA, day=10))
    download(course, 12, replace(did(DORA), number=D), name="errado")
    take_out(course, "velho.txt")
    take_out(course, "errado.txt")
    assert final(course) == {A: 10, B: 5.38}


def test_splitting_keeps_what_was_decided_before_the_mistaken_join(course):
    school.rules(course, TWO)
    listed(course, ("Ana Maria Exemplo", A), BIA)
    for task in STEPS:
        download(course, 18, did(ANA, task), did(BIA, task, **WRONG), name=task)
    aurora(course, "people", "join", A, "ana.x")
    aurora(course, "people", "rename", A, "--id", "2026999")
    aurora(course, "people", "join", "2026999", B)
    aurora(course, "people", "split", "2026999")
    assert final(course) == {"2026999": 10, B: 8.27}


def for_gradebook(course):
    said = aurora(course, "export", "gradebook")
    (path,) = course.root.glob("reports/*/moodle-livro-de-notas.csv")
    return {row["Nome"]: float([*row.values()][3]) for row in school.table(path)}, said


def test_an_absentees_zero_reaches_the_gradebook_and_whoever_moodle_lacks_is_named(course):
    school.rules(course, ONE)
    listed(course, ANA, BIA, CAIO)
    download(course, 9, did(ANA), idle(BIA))
    grades, said = for_gradebook(course)
    assert not grades
    assert BIA[0] in said
    download(course, 11, did(ANA), idle(BIA))
    grades, said = for_gradebook(course)
    assert grades == {ANA[0]: 10, BIA[0]: 0}
    assert CAIO[0] in said
    aurora(course, "people", "exempt", B, "--task", "um", "--reason", "Atestado.")
    grades, said = for_gradebook(course)
    assert grades == {ANA[0]: 10}
    assert f"Apague-a lá: {BIA[0]}" in " ".join(said.split())


def test_with_no_deadline_an_absentee_is_named_and_sent_no_zero(course):
    school.rules(course, ONE.replace("due = 2026-03-10\n", ""))
    listed(course, ANA, BIA)
    download(course, 11, did(ANA), idle(BIA))
    grades, said = for_gradebook(course)
    assert grades == {ANA[0]: 10}
    assert f"não tem prazo: {BIA[0]}" in " ".join(said.split())


@pytest.mark.parametrize(("day", "zero"), [("09", "missing"), ("11", 0), ("99", 0)])
def test_a_late_copy_of_an_early_report_is_still_early(course, day, zero):
    school.rules(course, ONE)
    listed(course, ANA, BIA)
    download(course, 12, did(ANA), idle(BIA), name=f"Lições-202603{day}_1800-tab_separated (1)")
    assert outcome(course, "um")[B] == zero


def test_an_absentee_is_told_of_every_namesake_whose_work_may_be_theirs(course):
    school.rules(course, ONE)
    listed(course, ANA, (ANA[0], "2026577"))
    download(course, 11, did(ANA), replace(did(ANA, **WRONG), login="ana.y"))
    rows = school.table(course.root / "reports/um/grades.csv")
    (said,) = (" ".join(row.values()) for row in rows if row["student_id"] == A)
    assert "ana.x" in said
    assert "ana.y" in said
