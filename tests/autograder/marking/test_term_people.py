"""One person stays one row through a term, and two people stay two."""

import pytest

from aurora.errors import AuroraError
from autograder.desk.desk import Desk
from autograder.desk.sources import sources
from tests.autograder import classroom as room
from tests.autograder import school
from tests.autograder.classroom import KEY, aurora
from tests.autograder.moodle_report import Learner, report
from tests.autograder.school import ANA, BIA, CAIO, DORA, SENT, grade, lessons, moodle, outcome

A, B, C, D = (person[1] for person in (ANA, BIA, CAIO, DORA))
WEEKS = "".join(
    f'[tasks.{name}]\nassignment = "agentes"\nsteps = {steps}\ndue = 2026-03-10\n'
    for name, steps in {"um": [1, 2, 3], "dois": [4, 5]}.items()
)


def listed(course, *people):
    aurora(course, "grade", "--roster", school.roster(course, dict.fromkeys(people, "A")))


def in_the_package(course, *learners):
    (path := course.root / "relatorio.txt").write_bytes(report(learners, "pt"))
    aurora(course, "grade", path)


def learner(person, login, answered=True):
    return Learner(person[0], login, {"agentes": KEY | school.texts(person)} if answered else None)


@pytest.mark.parametrize("wrong", ["2026091", "2025777"])
def test_a_list_that_comes_again_with_a_matricula_corrected_adds_nobody(course, wrong):
    listed(course, (ANA[0], wrong), BIA, CAIO)
    grade(course, moodle(ANA, lessons(ANA)) | moodle(BIA, lessons(BIA)))
    listed(course, ANA, BIA, CAIO)
    assert outcome(course) == {A: 10, B: 10, C: 0}


def test_a_corrected_matricula_replaces_the_one_beside_the_same_address(course):
    for id in ("2026091", A):
        (path := course.root / "l.csv").write_text(f"Nome;RA;E-mail\n{ANA[0]};{id};a@example.org")
        aurora(course, "grade", "--roster", path)
    assert grade(course, moodle(ANA, lessons(ANA))) == {A: 10}


def test_a_lone_later_row_with_a_classmates_name_gets_no_zero_unasked(course):
    listed(course, (ANA[0], "2026091"), BIA)
    grade(course, moodle(ANA, lessons(ANA)) | moodle(BIA, lessons(BIA)))
    listed(course, ANA)
    assert outcome(course) == {A: 10, B: 10, "2026091": "owner"}
    aurora(course, "people", "join", A, "2026091")
    assert outcome(course) == {A: 10, B: 10}


def test_a_namesake_who_joins_the_class_replaces_nobody(course):
    listed(course, ANA, BIA)
    listed(course, (ANA[0], "2026091"), ANA, BIA)
    assert grade(course, moodle(ANA, lessons(ANA))).keys() == {A, B, "2026091"}


@pytest.mark.parametrize("blind", [("um",), ("dois",), ("um", "dois")])
def test_blind_marking_leaves_one_final_row_a_person(course, blind):
    school.rules(course, WEEKS)
    for task, steps, first in [("um", "123", 100), ("dois", "45", 200)]:
        files = {}
        for n, person in enumerate([ANA, BIA], first):
            work = lessons(person, "2026-03-09", task, steps)
            files |= room.moodle("Participante" if task in blind else person[0], n, work)
        grade(course, files, f"{task}.zip", task=task)
    aurora(course, "export", "final")
    assert [*outcome(course, "final").values()] == [10, 10]


def test_nameless_work_in_a_blind_task_gives_nobody_a_zero(course):
    school.rules(course, WEEKS)
    grade(course, moodle(ANA, lessons(ANA, "2026-03-09", "um", "123")), task="um")
    work = lessons(ANA, "2026-03-09", "dois", "45")
    for notebook in work.values():
        del notebook["metadata"]["aurora"]["student"]
    grade(course, room.moodle("Participante", 200, {"a.ipynb": notebook}), "b.zip", task="dois")
    aurora(course, "export", "final")
    assert outcome(course, "final") == {A: "owner", "200": "owner"}
    aurora(course, "people", "join", A, "200")
    aurora(course, "export", "final")
    assert outcome(course, "final") == {A: 10}


def test_whoever_never_opened_the_package_is_imported_by_address_like_the_rest(course):
    listed(course, ANA, BIA, CAIO)
    in_the_package(course, learner(ANA, "ana"), learner(BIA, "bia"), learner(CAIO, "caio", False))
    aurora(course, "export", "final")
    rows = school.table(course.root / "reports/final/moodle-livro-de-notas.csv")
    assert [(next(iter(row.values())), row["Nota final"]) for row in rows] == [
        ("ana@example.invalid", "10.00"),
        ("bia@example.invalid", "10.00"),
        ("caio@example.invalid", "0.00"),
    ]


def test_a_namesake_who_never_opened_the_package_keeps_a_name_from_proving_anything(course):
    listed(course, ANA, BIA)
    in_the_package(course, learner(ANA, "ana2"), learner(ANA, "ana", False), learner(BIA, "bia"))
    found = outcome(course)
    assert (found["ana2"], found[B], found.get(A, "owner")) == ("owner", 10, "owner")


def test_a_grade_that_only_a_name_takes_to_another_course_is_pointed_out(course):
    grade(course, moodle(ANA, lessons(ANA)) | moodle(DORA, lessons(DORA), 200))
    sheet = school.worksheet(course.root / "b.csv", {ANA: "Nenhum envio", DORA: SENT}, 200)
    said = aurora(course, "export", "moodle", "--worksheet", sheet)
    (line,) = (line for line in said.splitlines() if "outro curso" in line)
    assert (ANA[0] in line, DORA[0] in line) == (True, False)


def test_splitting_gives_back_people_and_never_a_row_for_each_task(course):
    school.rules(course, WEEKS)
    listed(course, ANA, BIA)
    for task, steps, first in [("um", "123", 100), ("dois", "45", 200)]:
        work = (moodle(p, lessons(p, "2026-03-09", task, steps), first) for p in (ANA, BIA))
        grade(course, {k: v for one in work for k, v in one.items()}, f"{task}.zip", task=task)
    with pytest.raises(AuroraError, match="Nada indica"):
        aurora(course, "people", "split", A)
    aurora(course, "people", "join", A, B)
    aurora(course, "people", "split", A)
    aurora(course, "export", "final")
    assert outcome(course, "final") == {A: 10, B: 10}


def test_two_rows_with_one_matricula_are_left_out_of_the_import(course):
    grade(course, moodle(ANA, lessons(ANA)) | moodle(BIA, lessons(BIA)))
    grade(course, lessons(ANA, "2026-11-02", ciclo=None), "b.zip")
    aurora(course, "people", "split", A)
    aurora(course, "holds", "accept", "--all")
    assert "uma nota apagaria a outra" in aurora(course, "export", "gradebook")
    rows = school.table(course.root / "reports/agentes/moodle-livro-de-notas.csv")
    assert [row["Nome"] for row in rows] == [BIA[0]]


def test_what_passed_for_a_slip_is_held_once_the_other_classs_list_comes(course):
    listed(course, ANA, BIA)
    files = school.duty(BIA, school.solved(course, C))
    assert grade(course, files, task="plantao")[B] == 10
    listed(course, CAIO, DORA)
    assert outcome(course, "plantao")[B] == "owner"


def test_an_e_mail_beside_unsigned_work_of_the_same_name_is_held_too(course):
    unsigned = lessons(BIA)
    (notebook,) = unsigned.values()
    del notebook["metadata"]["aurora"]["student"]
    grade(course, moodle(ANA, {"a.ipynb": notebook}))
    assert grade(course, lessons(ANA), "b.zip") == {A: "owner", "100": "owner"}


def test_a_blind_sheet_that_gets_its_names_replaces_its_own_export(course):
    grade(course, room.moodle("Participant", 100, lessons(ANA)))
    sheet = school.worksheet(course.root / "p.csv", {ANA: SENT})
    (blind := course.root / "cega.csv").write_text(
        sheet.read_text("utf-8").replace(ANA[0], ""), "utf-8"
    )
    for path in (blind, sheet):
        school.returned(course, path)
    (archive,) = (course.root / "reports/agentes").glob("moodle-devolutivas*.zip")
    assert "<h1>Devolutiva</h1>" in "".join(school.pages(archive).values())


def lists(course, header, *tables):
    for n, rows in enumerate(tables):
        (path := course.root / f"{n}.csv").write_text("\n".join([header, *rows]), "utf-8")
        aurora(course, "grade", "--roster", path)
    return {(p.name, p.id, p.classroom) for p in Desk(course.root).term().people}


@pytest.mark.parametrize(
    ("column", "shared"), [("E-mail", "não informado"), ("E-mail", "s@example.org"), ("ID", "1")]
)
def test_two_marias_on_two_lists_stay_two_whatever_else_their_rows_share(course, column, shared):
    marias = [("Maria Silva", A, "A"), ("Maria Eduarda Silva", "2026050", "B")]
    tables = ([";".join([*maria, shared])] for maria in marias)
    assert lists(course, f"Nome;Matrícula;Turma;{column}", *tables) == {*marias}


def test_two_matriculas_that_were_swapped_are_corrected_under_their_names(course):
    rest = [";".join(person) for person in (CAIO, DORA)]
    lists(course, "Nome;RA", [f"Maria Clara Luz;{A}", f"Maria Clara Paz;{B}", *rest])
    aurora(course, "people", "mark", A, "8", "--reason", "Papel.", "--task", "agentes")
    lists(course, "Nome;RA", [f"Maria Clara Luz;{B}", f"Maria Clara Paz;{A}", *rest])
    assert outcome(course)[B] == 8


def test_a_list_that_is_taken_out_takes_its_corrections_along(course):
    right = lists(course, "Nome;RA;Turma", [f"{ANA[0]};{A};A"])
    (wrong := course.root / "errada.csv").write_text(f"Nome;RA;Turma\n{ANA[0]};{A};Z")
    aurora(course, "grade", "--roster", wrong)
    Desk(course.root).decide(lambda t: [s.removal for s in sources(t) if s.name == wrong.name])
    assert lists(course, "") == right


def test_a_shared_double_given_name_and_a_near_matricula_link_nobody(course):
    listed(course, ("Maria Eduarda Pereira", "2026098"), BIA)
    other = ("Maria Eduarda Santos Lima", "2026118")
    found = grade(course, room.moodle(other[0], 7, lessons(other)) | moodle(BIA, lessons(BIA)))
    assert found == {"2026098": 0, "2026118": 10, B: 10}


def test_addresses_that_a_list_has_swapped_swap_no_grades(course):
    rows = [f"{';'.join(ANA)};bia@example.invalid", f"{';'.join(BIA)};ana@example.invalid"]
    lists(course, "Nome;RA;E-mail", rows)
    in_the_package(
        course, learner(ANA, "ana"), Learner(BIA[0], "bia", {"agentes": {"execucao": "x"}})
    )
    assert outcome(course)[B] != 10


@pytest.mark.parametrize(
    ("sender", "unlisted", "grade_of_the_listed"),
    [
        (("Ana Maria Luz", "2026577"), 0, "owner"),
        (("Ana Maria Souza Luz", "2026007"), 0, "owner"),
        (("Ana Luz", "2026007"), 5, "owner"),
        (("Ana Luz", "2026007"), 1, 10),
        (("Ana Maria Luz", "000.000.001-91"), 5, 10),
    ],
)
def test_an_absentee_gets_no_unlisted_namesakes_grade(
    course, sender, unlisted, grade_of_the_listed
):
    listed(course, ("Ana Maria Luz", A))
    files = room.moodle(sender[0], 7, lessons(sender))
    for person in school.PEOPLE[1 : 1 + unlisted]:
        files |= moodle(person, lessons(person))
    assert grade(course, files)[A] == grade_of_the_listed


@pytest.mark.parametrize("remedy", ["list", "split"])
def test_an_unlisted_namesake_gets_their_own_row(course, remedy):
    listed(course, ANA)
    namesake = (ANA[0], "2026577")
    assert grade(course, room.moodle(ANA[0], 7, lessons(namesake))) == {A: "owner"}
    if remedy == "list":
        (path := course.root / "b.csv").write_text(f"Nome;RA;Turma\n{';'.join(namesake)};B")
        aurora(course, "grade", "--roster", path)
    else:
        aurora(course, "people", "split", A)
    assert outcome(course) == {A: 0, "2026577": 10}


def test_two_names_shortened_alike_keep_their_own_work_despite_a_slip(course):
    listed(course, ("João Pedro Martins", "2026122"), ("João Vitor Martins", "2026197"))
    first, slipped = ("João Martins", "2026122"), ("João Martins", "2026179")
    blank = {"relato": None, "correcao": None}
    files = lessons(first, **blank, ciclo=None) | lessons(slipped, **blank)
    assert grade(course, files) == {"2026122": 6.8, "2026197": 7.3}


def test_a_login_is_never_taken_for_a_slip(course):
    listed(course, ("Ana Maria Luz", A))
    in_the_package(course, learner(("Ana Maria Luz", ""), "u2026007"))
    assert outcome(course)[A] == "owner"


def test_no_zero_leaves_while_work_under_a_classmates_matricula_may_be_ones_own(course):
    listed(course, ("Ana Júlia Luz", "2026039"), ("Ana Clara Paz", "2026093"), BIA)
    files = room.under("a/", lessons(("Ana Luz", "2026093")))
    files |= lessons(("Ana Clara Paz", "2026093"), relato=None, correcao=None)
    assert grade(course, files)["2026039"] in (10, "owner")


@pytest.mark.parametrize("typed", ["2026093", "2026094"])
def test_a_second_loose_file_that_may_be_an_absentees_holds_both(course, typed):
    listed(course, ("João Luz", "2026093"), ("João Vitor Luz", "2026039"), BIA)
    (other,) = lessons(("João Luz", typed), "2026-11-02", relato=None, correcao=None).values()
    files = {"outra.ipynb": other} | lessons(("João Luz", "2026093"))
    assert grade(course, files) == {"2026093": "owner", "2026039": "owner", B: 0}
