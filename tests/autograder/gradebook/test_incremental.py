"""A run scores and writes only what changed, and notices all that did."""

import shutil

import pytest

from autograder.course import TEXT_MODEL, bundled
from autograder.gradebook import examiner
from autograder.reports import writing
from tests.autograder import classroom as room
from tests.autograder.classroom import DOUBTFUL, KEY, grade, hand_in

CLASS = hand_in("Ana", "1") | hand_in("Bia", "2", relato=DOUBTFUL)


@pytest.fixture(scope="module")
def graded(tmp_path_factory):
    grade(course := room.new_course(tmp_path_factory.mktemp("curso")), CLASS)
    return course


@pytest.fixture
def course(graded, tmp_path):
    return room.Course(shutil.copytree(graded.root, tmp_path / "curso"))


@pytest.fixture
def work(monkeypatch):
    """The exercises that get scored, and the students whose pages get written."""
    scored, written = set(), set()
    score, write = examiner.score, writing.write_feedback
    monkeypatch.setattr(examiner, "score", lambda *a, **k: scored.add(a[0]) or score(*a, **k))
    monkeypatch.setattr(writing, "write_feedback", lambda *a: written.add(a[1].key) or write(*a))
    return scored, written


def test_the_same_files_again_cost_nothing(course, work):
    grade(course, CLASS)
    assert work == (set(), set())


def test_a_correction_costs_one_answer_and_one_page(course, work):
    grade(course, hand_in("Bia", "2", relato=f"{DOUBTFUL} Fim."), "atrasada.zip")
    assert work == ({"relato"}, {"2"})


def test_a_mark_or_a_lost_file_rewrites_that_students_pages(course, work):
    room.mark(course, "1", "ciclo", None, "Muito bem.")
    next(course.root.glob("autograded/2/agentes/*.ipynb")).unlink()
    grade(course, hand_in("Caio", "3"))
    assert work[1] == {"1", "2", "3"}
    assert "Muito bem." in room.feedback(course, "1")


@pytest.mark.parametrize(
    ("name", "addition", "rescored"),
    [
        ("content/exercises/relato/rubric.toml", "\n# Revista.", True),
        ("content/exercises/ciclo/hints.toml", "\n# Revista.", True),
        (TEXT_MODEL, (bundled() / "autograder/scoring/text/model.json").read_text("utf-8"), True),
        ("avaliacao.toml", "agentes = [1, 6]", False),
    ],
    ids=lambda value: str(value)[-20:],
)
def test_an_export_grades_a_changed_course_again(course, work, name, addition, rescored):
    with (course.root / name).open("a", encoding="utf-8") as file:
        file.write(addition)
    room.export_class("csv", course)
    assert work == (set(KEY) if rescored else set(), {"1", "2"})
