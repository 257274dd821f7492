"""Every attempt is kept, and the course's policy says which answers count."""

import os

import pytest

from aurora.notebook import cells
from autograder.course import Course, bundled
from autograder.grading import attempts
from autograder.grading.intake.submission import Attempt, Origin, Sender
from autograder.grading.people import Person
from autograder.grading.pipeline import grade_class
from autograder.grading.policy import FILE, Attempts
from tests.autograder import classroom as room
from tests.autograder.classroom import HOME, KEY, grade, hand_in, moodle, under, work

ANA = ("Ana Exemplo", "2026001")
EARLY = {name: None for name in KEY if HOME[name] < "04"}
LATER = {name: None for name in KEY if name not in EARLY}


@pytest.fixture
def course(tmp_path):
    return room.new_course(tmp_path / "curso")


def state(rows):
    (row,) = rows.values()
    return row["score"], row["status"], int(row["attempts"])


def settle(course, text):
    (course.root / FILE).write_text(f"format = 1\n{text}\n", encoding="utf-8")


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
    settle(course, "[steps]\nagentes = [1, 2, 3]")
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
        settle(course, f'attempts = "{policy}"')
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


@pytest.mark.parametrize(
    ("seeds", "used", "problem", "remark"),
    [
        (["2026.001"], "0", "", ""),
        (["2026002"], "0", "que é de Bia", ""),
        (["2026010"], "0", "", "erro de digitação"),
        (["555"], "0", "não é a sua", ""),
        (["2026001", "2026002"], "0", "", ""),
        (["2026002", "2026001"], "1", "", ""),
    ],
)
def test_cases_made_for_another_matricula(references, seeds, used, problem, remark):
    course, ana = Course(bundled()), Person(ANA[1], ANA[0], (ANA[1],))
    plantao = course.assignment("plantao")
    asked = tuple(question for question in plantao.questions if question.exercise == "contrato")
    plantao = type(plantao)("plantao", plantao.notebooks, asked)
    sent = [
        Attempt(
            Sender(Origin.NOTEBOOK, "", "", *ANA),
            {"contrato": cells.as_dict(references["contrato"]) | {"matricula": seed}},
            id=str(n),
            notebooks=plantao.notebooks,
        )
        for n, seed in enumerate(seeds)
    ]
    choice = attempts.choose(ana, sent, plantao, course.catalog, Attempts.NEWEST, None)
    choice = attempts.Choice(choice.used, issued=choice.issued)
    owners = {"2026002": Person("2026002", "Bia")}
    story = attempts.explain(ana, sent, choice, plantao, Attempts.NEWEST, owners)
    assert choice.used == {"contrato": used}
    assert [problem in sentence for sentence in story.problems] == [True] * bool(problem)
    assert [remark in sentence for sentence in story.remarks] == [True] * bool(remark)
