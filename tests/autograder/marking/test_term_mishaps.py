"""What happens in the course of a term, and must not turn into a wrong grade that leaves."""

import csv

import pytest

from aurora.errors import AuroraError
from tests.autograder import classroom as room
from tests.autograder import school
from tests.autograder.classroom import KEY, aurora, deliver
from tests.autograder.school import ANA, BIA, CAIO, DORA, EDU, FABIO, SENT, grade, moodle, outcome

A, B, C, D, E, F = (person[1] for person in school.PEOPLE[:6])
NOTHING = "Nenhum envio"
DAILY = "[late]\npercent_per_day = 10\n"
WRONG = {"barreiras": dict.fromkeys(KEY["barreiras"], "executar")}
TWO_CLASSES = dict.fromkeys([ANA, BIA, CAIO], "A") | dict.fromkeys([DORA, EDU, FABIO], "B")


def task(name="um", due="2026-03-10", steps="1, 2, 3"):
    return f'[tasks.{name}]\nassignment = "agentes"\nsteps = [{steps}]\ndue = {due}T23:59:00\n'


def work(person, day="2026-03-09", **answers):
    return school.lessons(person, day, "um", "123", **answers)


def zipped(*people, first=100):
    return {name: f for p in people for name, f in moodle(p, work(p), first).items()}


def receive(course, files, *options, day="2026-03-10T20:00", name="um"):
    return grade(course, files, f"{day[:10]}.zip", *options, task=name, day=day)


def sheet(course, statuses, name="p.csv", first=100, modified=None):
    path = school.worksheet(course.root / name, statuses, first)
    header, *rows = csv.reader(path.read_text("utf-8-sig").splitlines())
    with path.open("w", encoding="utf-8", newline="") as file:
        dated = ([*row, modified or "-"] for row in rows)
        csv.writer(file).writerows([[*header, "Última modificação (envio)"], *dated])
    return path


def listed(course, *people):
    return "--roster", school.roster(course, dict.fromkeys(people, "A"))


def people(course, *arguments):
    aurora(course, "people", *arguments, "--task", "um")
    return outcome(course, "um")


@pytest.fixture
def course(course):
    school.rules(course, task())
    return course


@pytest.mark.parametrize("by_a_new_list", [False, True])
def test_a_transfer_doesnt_stand_for_the_new_class_s_download(course, by_a_new_list):
    receive(course, zipped(ANA, BIA, CAIO), "--roster", school.roster(course, TWO_CLASSES))
    if by_a_new_list:
        aurora(course, "grade", "--roster", school.roster(course, {ANA: "B"}))
    else:
        aurora(course, "people", "move", A, "B")
    assert outcome(course, "um") == {A: 10, B: 10, C: 10} | dict.fromkeys([D, E, F], "missing")
    found = receive(course, zipped(DORA, first=200), day="2026-03-11")
    assert [found[id] for id in (D, E, F)] == [10, 0, 0]


@pytest.mark.parametrize("order", [1, -1])
def test_each_list_with_no_class_waits_for_its_own_download(course, order):
    for some in [(ANA, BIA, CAIO), (DORA, EDU, FABIO)][::order]:
        aurora(course, "grade", "--roster", school.roster(course, dict.fromkeys(some, "")))
    found = receive(course, zipped(ANA, BIA))
    assert found == {A: 10, B: 10, C: 0} | dict.fromkeys([D, E, F], "missing")


@pytest.mark.parametrize("due", ["2026-03-10", "2099-03-10"])
def test_someone_who_sent_after_the_download_is_held(course, due):
    school.rules(course, task(due=due))
    statuses = sheet(course, {ANA: SENT, BIA: SENT, CAIO: NOTHING})
    found = receive(course, zipped(ANA), *listed(course, ANA, BIA, CAIO), "--worksheet", statuses)
    assert (found[A], found[B], bool(found[C])) == (10, "missing", False)
    assert receive(course, zipped(ANA, BIA), day="2026-03-11")[B] == 10


def test_a_transfer_who_was_all_that_was_new_in_a_download_stands_for_no_class(course):
    receive(course, zipped(ANA, BIA), "--roster", school.roster(course, TWO_CLASSES))
    receive(course, zipped(ANA, BIA, CAIO), day="2026-03-12")
    aurora(course, "people", "move", C, "B")
    assert outcome(course, "um") == {A: 10, B: 10, C: 10} | dict.fromkeys([D, E, F], "missing")


def test_with_no_list_a_class_is_those_who_first_came_in_one_download(course):
    school.rules(course, task() + task("dois", steps="4, 5"))
    receive(course, zipped(ANA, BIA, CAIO))
    receive(course, zipped(DORA, EDU, FABIO, first=200), day="2026-03-11")
    second = moodle(ANA, school.lessons(ANA, "2026-03-09", "dois", "45"), 300)
    receive(course, second, day="2026-03-12", name="dois")
    aurora(course, "export", "final")
    assert outcome(course, "final") == {A: 10, B: 5, C: 5} | dict.fromkeys([D, E, F], "missing")


def test_a_worksheet_with_no_zip_holds_those_who_sent(course):
    everyone = school.roster(course, dict.fromkeys([ANA, BIA, DORA, EDU], ""))
    receive(course, zipped(ANA, BIA), "--roster", everyone)
    aurora(course, "grade", "--worksheet", sheet(course, {DORA: SENT, EDU: NOTHING}, first=200))
    assert outcome(course, "um") == {A: 10, B: 10, D: "missing", E: 0}


def test_a_resend_after_the_download_holds_and_doesnt_make_what_came_late(course):
    school.rules(course, DAILY + task())
    receive(course, zipped(ANA))
    newer = sheet(
        course, {ANA: f"{SENT} - 3 dias 9 horas atrasado"}, modified="14 março 2026, 9:00"
    )
    aurora(course, "grade", "--worksheet", newer)
    assert outcome(course, "um") == {A: "missing"}
    aurora(course, "holds", "accept", A)
    assert outcome(course, "um") == {A: 10}


def teams(course, groups, first):
    rows = [
        f"Participante{first + n},{p[0]},{school.email(p)},{SENT},{group},,10.00"
        for n, (p, group) in enumerate(groups.items())
    ]
    header = "Identificador,Nome completo,Endereço de email,Status,Grupo,Nota,Nota máxima"
    (path := course.root / f"{first}.csv").write_text("\n".join([header, *rows]), "utf-8")
    return path


def test_a_groups_name_doesnt_make_another_classs_or_tasks_worksheet_fit(course):
    school.rules(course, task() + task("dois", steps="4, 5"))
    files = room.moodle("Grupo 1", 1, work(ANA)) | room.moodle("Grupo 2", 2, work(CAIO, **WRONG))
    receive(course, files, "--roster", school.roster(course, TWO_CLASSES))
    with pytest.raises(AuroraError, match="Nada foi alterado"):
        school.returned(course, teams(course, {DORA: "Grupo 1", EDU: "Grupo 2"}, 200))
    own = teams(course, {ANA: "Grupo 1", BIA: "Grupo 1", CAIO: "Grupo 2"}, 100)
    grades = {ANA[0]: "10.00", BIA[0]: "10.00", CAIO[0]: "6.54"}
    assert school.returned(course, own) == grades
    reshuffled = teams(course, {ANA: "Grupo 1", BIA: "Grupo 2", CAIO: "Grupo 2"}, 300)
    with pytest.raises(AuroraError):
        school.returned(course, reshuffled)
    aurora(course, "grade", "--task", "dois", "--worksheet", reshuffled)
    assert school.returned(course, own) == grades


def canvas(name, number, files):
    return {f"{name}_{number}_9{number}_{file}": content for file, content in files.items()}


def test_on_canvas_a_teams_own_name_holds_the_absent_and_an_extension_costs_nothing(course):
    school.rules(course, DAILY + task())
    files = canvas("exemploana_LATE", 55, work(ANA, "2026-03-17"))
    assert receive(course, files, *listed(course, ANA, BIA, CAIO), day="2026-03-18")[B] == 0
    assert people(course, "extend", A, "2026-03-12")[A] == 9
    assert receive(course, canvas("osfalcoes", 55, work(ANA)), day="2026-03-19")[B] == "group"


def test_next_weeks_worksheet_gets_nothing_from_e_mail_or_paper(course):
    school.rules(course, task() + task("dois", steps="4, 5"))
    receive(course, zipped(ANA, BIA) | work(CAIO), *listed(course, ANA, BIA, CAIO, DORA))
    people(course, "mark", D, "7", "--reason", "Papel.")
    next_week = sheet(course, dict.fromkeys([ANA, BIA, CAIO, DORA], SENT), first=200)
    with pytest.raises(AuroraError, match="Nada foi alterado"):
        school.returned(course, next_week)


@pytest.mark.parametrize(("login", "placed"), [("ra2026055", ""), ("ra2026001", "10,00")])
def test_a_namesake_in_another_moodle_course_is_told_by_her_login(course, login, placed):
    receive(course, zipped(ANA, BIA))
    receive(course, zipped(DORA, first=200), day="2026-03-11")
    path = sheet(course, {ANA: NOTHING, DORA: SENT}, first=200)
    path.write_text(path.read_text("utf-8").replace("p0@", f"{login}@"), "utf-8")
    assert school.returned(course, path) == {ANA[0]: placed, DORA[0]: "10,00"}


def test_an_exception_for_whoever_sent_a_groups_work_is_theirs_alone(course):
    receive(course, zipped(ANA, DORA), *listed(course, ANA, BIA, CAIO, DORA))
    people(course, "group", A, B, C)
    assert people(course, "exempt", A) == {A: None, B: 10, C: 10, D: 10}
    assert people(course, "mark", A, "2", "--reason", "Faltou.") == {A: 2, B: 10, C: 10, D: 10}
    with pytest.raises(AuroraError, match="já está no grupo de Ana"):
        people(course, "group", D, B)
    aurora(course, "people", "remove", A)
    assert outcome(course, "um") == {B: "group", C: "group", D: 10}


def test_decisions_follow_people_onto_a_fuller_list(course):
    names = course.root / "nomes.csv"
    names.write_text("\n".join(["Nome", *(p[0] for p in (ANA, CAIO, DORA, EDU))]), "utf-8")
    receive(course, zipped(ANA), "--roster", names)
    people(course, "mark", CAIO[0], "8", "--reason", "Papel.")
    people(course, "exempt", DORA[0])
    aurora(course, "people", "remove", EDU[0])
    aurora(course, "grade", *listed(course, ANA, CAIO, DORA, EDU))
    assert outcome(course, "um") == {A: 10, C: 8, D: None}
    aurora(course, "grade", *listed(course, ("Carla Amostra", C)))
    assert outcome(course, "um") == {A: 10, C: 8, D: None}


def test_a_renamed_task_holds_whoever_has_something_under_the_old_name(course):
    files = zipped(ANA, BIA, CAIO)
    receive(course, files | work(EDU), *listed(course, ANA, BIA, CAIO, DORA, EDU))
    people(course, "mark", A, "0", "--exercise", "barreiras")
    people(course, "extend", B, "2026-03-20")
    people(course, "mark", D, "8", "--reason", "Papel.")
    school.rules(course, task("primeira"))
    found = receive(course, files, name="primeira")
    assert found == dict.fromkeys([A, B, D, E], "changed") | {C: 10}


def test_an_older_worksheet_forgives_no_late_resend(course):
    school.rules(course, "[late]\npercent = 50\n" + task())
    old = sheet(course, {ANA: SENT}, "antes.csv", modified="10 março 2026, 22:00")
    receive(course, moodle(ANA, work(ANA, **WRONG)), "--worksheet", old, day="2026-03-11T08:00")
    again = work(ANA, "2026-03-11")
    next(iter(again.values()))["metadata"]["aurora"]["created"] = "2026-03-11T09:00:00"
    assert receive(course, moodle(ANA, again), day="2026-03-13") == {A: 7.69}
    new = sheet(course, {ANA: f"{SENT} - 9 horas atrasado"}, modified="11 março 2026, 09:05")
    assert school.returned(course, new) == school.returned(course, old) == {ANA[0]: "7,69"}


def test_an_extension_never_costs_points(course):
    school.rules(course, DAILY + task())
    receive(course, work(ANA, "2026-03-17"), day="2026-03-17T14:00")
    with pytest.raises(AuroraError, match="antes do prazo da turma"):
        people(course, "extend", A, "20/03/2025")
    assert people(course, "extend", A, "14/03/2026") == {A: 7}
    school.rules(course, DAILY + task(due="2026-03-20"))
    aurora(course, "grade")
    assert outcome(course, "um") == {A: 10}


def test_an_extension_counts_from_when_it_was_sent_in_a_class_with_a_later_deadline(course):
    school.rules(course, DAILY + task())
    late = sheet(
        course, {ANA: f"{SENT} - 4 dias 15 horas atrasado"}, modified="22 março 2026, 15:00"
    )
    receive(course, moodle(ANA, work(ANA, "2026-03-22")), "--worksheet", late, day="2026-03-24")
    assert people(course, "extend", A, "2026-03-19") == {A: 7}


def test_a_deadline_later_than_moodles_is_asked_about_and_an_extension_is_not(course):
    school.rules(course, DAILY + task())
    statuses = dict.fromkeys([ANA, BIA], f"{SENT} - 1 dia 15 horas atrasado")
    late = sheet(course, statuses, modified="12 março 2026, 15:00")
    receive(course, zipped(ANA, BIA), "--worksheet", late, day="2026-03-20")
    assert people(course, "extend", A, "2026-03-14") == {A: 10, B: 8}
    school.rules(course, DAILY + task(due="2026-03-13"))
    assert "prazo anterior ao desta tarefa" in aurora(course, "holds")
    aurora(course, "holds", "accept", B)
    assert outcome(course, "um") == {A: 10, B: 10}


def test_a_question_that_is_added_after_the_work_came_holds_it(course):
    receive(course, zipped(ANA))
    aurora(course, "new", "choice", "extra", "--assignment", "agentes", "--step", "1")
    aurora(course, "grade")
    assert outcome(course, "um") == {A: "changed"}
    aurora(course, "holds", "accept", A)
    assert 0 < outcome(course, "um")[A] < 10


def test_our_own_hand_out_and_feedback_are_no_deliveries(course):
    receive(course, zipped(ANA), *listed(course, ANA, BIA))
    aurora(course, "export", "feedback")
    blank = {path.name: path.read_bytes() for path in course.root.glob("release/agentes/*.ipynb")}
    for path, cause in {
        deliver(course.root / "um-cadernos.zip", blank): "cadernos em branco",
        course.root / "reports/um/devolutivas.zip": "tem as devolutivas",
    }.items():
        with pytest.raises(AuroraError, match=cause):
            aurora(course, "grade", path, "--task", "um")


def test_where_the_best_counts_a_late_improvement_lowers_nothing(course):
    school.rules(course, 'attempts = "melhor"\n[late]\npercent = 50\n' + task())
    nearly = KEY["barreiras"] | {"caso_a": "executar"}
    assert receive(course, work(ANA, barreiras=nearly)) == {A: 8.85}
    assert receive(course, work(ANA, "2026-03-15"), day="2026-03-16") == {A: 8.85}


@pytest.mark.parametrize("joined", [(C, D), (D, C), (C, E), (E, C)])
def test_splitting_a_mistaken_join_gives_each_their_own_work(course, joined):
    files = zipped(CAIO) | moodle(DORA, work(DORA, **WRONG))
    before = receive(course, files, *listed(course, CAIO, DORA, EDU))
    aurora(course, "people", "join", *joined)
    aurora(course, "people", "split", joined[0])
    assert outcome(course, "um") == before


def test_a_grade_for_the_whole_task_is_said_to_be_one_and_takes_no_points(course):
    receive(course, zipped(ANA))
    people(course, "mark", A, "9", "--reason", "Segredo.")
    with pytest.raises(AuroraError, match="tarefa inteira"):
        people(course, "mark", A, "0", "--exercise", "barreiras")
    aurora(course, "export", "gradebook")
    (row,) = school.table(course.root / "reports/um/moodle-livro-de-notas.csv")
    assert ("lançada por quem dá" in row["Feedback"], "Segredo" in row["Feedback"]) == (True, False)


def test_a_sheet_given_as_the_delivery_says_where_it_goes(course):
    with pytest.raises(AuroraError, match=r"--worksheet.*--roster"):
        aurora(course, "grade", sheet(course, {ANA: SENT}))
    assert not (course.root / "reports").exists()


def test_where_the_last_file_counts_the_same_one_sent_again_isnt_late(course):
    school.rules(course, 'attempts = "último arquivo"\n[late]\npercent = 50\n' + task())
    receive(course, work(ANA) | work(BIA, **WRONG))
    again = work(ANA, "2026-03-15") | work(BIA, "2026-03-15")
    assert receive(course, again, day="2026-03-16") == {A: 10, B: 5}


def test_after_an_exemption_a_make_up_counts_where_it_raises_the_final_grade(course):
    make_up = '[tasks.rec]\nassignment = "agentes"\nreplaces = "um"\n'
    school.rules(course, task() + task("dois", steps="4, 5") + make_up)
    receive(course, zipped(CAIO), *listed(course, ANA, BIA, CAIO))
    for id, grades in {A: (6, 8), B: (6, 4), C: (6,)}.items():
        people(course, "exempt", id)
        for name, mark in zip(("dois", "rec"), grades, strict=False):
            aurora(course, "people", "mark", id, str(mark), "--task", name, "--reason", "Papel.")
    aurora(course, "export", "final")
    assert outcome(course, "final") == {A: 7, B: 6, C: 6}


@pytest.mark.parametrize("on_paper", [True, False])
@pytest.mark.parametrize("due", ["due = 2026-03-17", ""])
def test_one_paper_or_e_mail_ahead_of_the_download_gives_nobody_a_zero(course, on_paper, due):
    school.rules(course, f'{task()}[tasks.dois]\nassignment = "agentes"\nsteps = [4, 5]\n{due}')
    receive(course, zipped(ANA, BIA, CAIO, DORA), *listed(course, ANA, BIA, CAIO, DORA))
    if on_paper:
        aurora(course, "people", "mark", A, "10", "--task", "dois", "--reason", "Papel.")
    else:
        receive(course, school.lessons(ANA, "2026-03-16", "dois", "45"), name="dois")
    aurora(course, "export", "final")
    assert outcome(course, "final") == {A: 10} | dict.fromkeys([B, C, D], "missing" if due else 10)


def test_on_paper_the_absent_get_their_zero_once_most_have_a_grade(course):
    aurora(course, "grade", *listed(course, ANA, BIA, CAIO))
    assert people(course, "mark", A, "7", "--reason", "Papel.")[C] == "missing"
    assert people(course, "mark", B, "8", "--reason", "Papel.") == {A: 7, B: 8, C: 0}
    assert f"por não ter entregado: {CAIO[0]}" in aurora(course, "export", "final")


@pytest.mark.parametrize("second", [100, 200])
def test_next_weeks_download_is_refused_though_its_files_name_no_task(course, second):
    school.rules(course, task() + task("dois", steps="4, 5"))
    first = receive(course, moodle(ANA, school.lessons(ANA, "2026-03-09", **WRONG)), "--task", "um")
    later = moodle(ANA, school.lessons(ANA, "2026-03-16"), second)
    receive(course, later, "--task", "dois", day="2026-03-17")
    with pytest.raises(AuroraError, match="parece ser da tarefa dois, e não de um"):
        receive(course, later, "--task", "um", day="2026-03-17")
    assert outcome(course, "um") == first == {A: 6.54}


def test_one_download_may_serve_two_tasks(course):
    school.rules(course, task() + task("dois", steps="4, 5"))
    files = moodle(ANA, school.lessons(ANA, "2026-03-09"))
    for name in ("um", "dois", "um"):
        assert receive(course, files, "--task", name, name=name) == {A: 10}


def test_a_step_that_joins_a_task_after_the_work_came_blames_nobody(course):
    receive(course, zipped(ANA))
    school.rules(course, task(steps="1, 2, 3, 4"))
    aurora(course, "grade")
    assert outcome(course, "um") == {A: "changed"}


def test_someone_who_enrols_late_on_a_list_with_no_class_waits_with_their_class(course):
    for some in [(ANA, BIA, CAIO), (DORA, EDU, FABIO), (DORA, EDU, FABIO, school.GIL)]:
        path = school.roster(course, dict.fromkeys(some, ""))
        aurora(course, "grade", "--roster", path.rename(path.with_stem(some[-1][1])))
    assert receive(course, zipped(ANA, BIA))[school.GIL[1]] == "missing"


def test_new_cases_that_were_only_touched_dont_replace_finished_ones_unasked(course):
    school.rules(course, "")
    before, other = school.solved(course, "2026091"), school.solved(course, A)
    touched = other["turnos"] | {"decisoes": dict([*other["turnos"]["decisoes"].items()][:1])}
    answers = other | {"turnos": touched | {"anteriores": {"x": before["turnos"]}}}
    assert grade(course, school.duty(ANA, answers), task="plantao") == {A: "order"}
