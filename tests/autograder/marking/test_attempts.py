"""Every attempt is kept, and the course's policy says which answers count."""

import os

import pytest

from autograder.desk.desk import Desk
from tests.autograder import classroom as room
from tests.autograder.classroom import HOME, KEY, grade, grade_class, hand_in, moodle, under, work
from tests.autograder.school import duty, rules, solved

ANA = ("Ana Exemplo", "2026001")
EARLY = {name: None for name in KEY if HOME[name] < "04"}
LATER = {name: None for name in KEY if name not in EARLY}


def state(rows):
    (row,) = rows.values()
    return row["score"], row["status"], int(row["attempts"])


@pytest.mark.parametrize("step", [1, -1])
def test_weekly_parts_add_up_in_either_order(course, step):
    weeks = [hand_in(*ANA, "2026-11-01", **LATER), hand_in(*ANA, "2026-11-08", **EARLY)][::step]
    for files in (*weeks, weeks[0]):
        rows = grade(course, files)
    assert state(rows) == (100, "ok", 2)
    assert "a 1ª em classificacao, permissoes, barreiras" in rows[ANA[1]]["notes"]
    assert "08/11/2026" in room.feedback(course, ANA[1])


def test_only_the_notebook_that_was_missing(course):
    files = work(ANA)
    missing = {HOME["paradas"]: files.pop(HOME["paradas"])}
    assert state(grade(course, moodle(ANA[0], 4, files))) == (86, "attention", 1)
    assert state(grade(course, missing, "email.zip")) == (100, "ok", 2)


@pytest.mark.parametrize("folder", ["", "Ana Exemplo_4_assignsubmission_file/", "ana/"])
def test_a_newer_file_corrects_one_answer_and_leaves_another_blank(tmp_path, folder):
    files = under("b", hand_in(*ANA, "2026-11-01", execucao="x"))
    files |= under("a", hand_in(*ANA, "2026-11-02", ciclo=None, paradas=None))
    (ana,) = room.received(room.deliver(tmp_path / "lote.zip", under(folder, files)))
    assert (ana.answers, ana.problems, len(ana.attempts)) == (KEY, (), 2)


def test_a_weekly_assignment_is_out_of_the_steps_that_count(course):
    rules(course, "[steps]\nagentes = [1, 2, 3]")
    files = {name: notebook for name, notebook in work(ANA).items() if name < "04"}
    (row,) = grade(course, files).values()
    assert (row["grade"], row["status"], row["notes"]) == ("10.0", "ok", "")


def test_each_policy(course):
    grade(course, hand_in(*ANA, "2026-11-02", execucao="x", barreiras=None))
    grade(course, hand_in(*ANA, "2026-11-03", execucao="y", paradas=None))
    grade(course, hand_in(*ANA, "2026-11-01", barreiras={"caso_a": "executar"}, permissoes=None))
    for policy, score in {
        "mais recente": 96,
        "melhor": 100,
        "primeira": 88,
        "último arquivo": 82,
    }.items():
        rules(course, f'attempts = "{policy}"')
        grade_class(None, course)
        assert state(room.rows(course)) == (score, "ok", 3), policy


def test_a_newer_file_that_is_cut_is_named_and_wipes_nothing(course):
    ((name, notebook),) = (files := hand_in(*ANA, "2026-01-01")).items()
    grade(course, files)
    rows = grade(course, {name: room.as_bytes(notebook)[:900]}, "depois.zip")
    assert state(rows) == (100, "attention", 2)
    assert "está cortado" in room.feedback(course, ANA[1])


def test_files_with_no_date_go_by_their_copies_and_may_go_back(course, tmp_path):
    for day, (answer, score) in enumerate([("x", 96), (KEY["execucao"], 100), ("x", 96)], 1):
        (path,) = room.deliver(tmp_path / f"{day}", hand_in(*ANA, execucao=answer)).iterdir()
        os.utime(path, (day * 86400, day * 86400))
        grade_class(path, course)
        assert room.rows(course)[ANA[1]]["score"] == score


@pytest.mark.parametrize("ids", [(ANA[1], "2026002"), ("2026002", ANA[1])])
def test_answers_to_ones_own_cases_outrank_all_others(course, ids):
    for day, id in enumerate(ids, 1):
        answers = solved(course, id) | ({"contrato": None} if id == ANA[1] else {})
        grade_class(
            room.deliver(course.root / "p.zip", duty(ANA, answers, f"2026-11-0{day}")), course
        )
    term = Desk(course.root).term()
    (standing,) = term.results(term.task("plantao")).standings
    assert standing.exercise("turnos").answer["matricula"] == ANA[1]
