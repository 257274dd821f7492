"""What a second run keeps, and what it changes."""

import json

import pytest

from aurora.errors import AuroraError
from aurora.notebook import cells
from autograder.course import bundled
from autograder.editions.build import build
from autograder.gradebook import examiner
from tests.autograder import classroom as room
from tests.autograder.classroom import (
    DOUBTFUL,
    HOME,
    cell,
    export_class,
    grade,
    grade_class,
    hand_in,
    mark,
    under,
    work,
)


def state(row):
    return row["score"], int(row["pending_review"])


@pytest.mark.parametrize("name", room.Course(bundled()).assignments())
def test_the_source_earns_full_marks_and_the_hand_out_none(course, name):
    for edition in ("source", "release"):
        grade_class(course.root / edition / name, course)
    rows = room.rows(course, name)
    assert (*state(rows["source"]), "key" in rows["source"]["held"]) == (
        float(rows["source"]["max_score"]),
        0,
        True,
    )
    assert state(rows["release"]) == (0, 0)


def test_an_answer_is_reopened_only_if_it_changed(course, capsys):
    assert state(grade(course, hand_in("Ana", "1", relato=DOUBTFUL))["1"]) == (88, 1)
    mark(course, "1", "relato", 7, "Faltou a fonte.")
    assert state(grade(course, hand_in("Ana", "1", relato=DOUBTFUL, execucao="x"))["1"]) == (91, 0)
    assert "entregou de novo" in capsys.readouterr().out
    for _ in range(2):
        assert state(grade(course, hand_in("Ana", "1"))["1"]) == (100, 1)
    assert "Faltou a fonte." in room.feedback(course, "1")
    mark(course, "1", "relato", None)
    assert state(grade(course, hand_in("Ana", "1"))["1"]) == (100, 0)


def test_a_doubt_settled_without_a_mark_stays_settled(course):
    grade(course, files := hand_in("Ana", "1", relato=DOUBTFUL))
    mark(course, "1", "relato", None)
    assert state(grade(course, files)["1"]) == (88, 0)


def test_a_corrected_course_regrades_everyone_and_keeps_the_marks(course):
    grade(course, hand_in("Ana", "1") | hand_in("Bia", "2", execucao="bloqueada"))
    mark(course, "1", "ciclo", 4.5, "Quase.")

    def correct(notebooks):
        cell(notebooks, "execucao")["source"] = cells.render("execucao", "bloqueada")

    room.edit_source(course, HOME["ciclo"], correct)
    room.set_points(course, "ciclo", 4)
    build(course)
    grade_class(None, course)
    ana, bia = room.rows(course).values()
    assert (ana["score"], bia["score"], float(bia["max_score"])) == (94.6, 99, 99)
    assert "Quase." in room.feedback(course, "1")


def test_marks_outlive_a_notebook_that_is_removed_and_comes_back_renamed(course):
    grade(course, hand_in("Ana", "1"))
    mark(course, "1", "paradas", 10, "Releia.")
    path = course.root / "source/agentes" / HOME["paradas"]
    away = path.rename(course.root / "guardado")
    grade_class(None, course)
    assert (room.rows(course)["1"]["score"], room.rows(course)["1"]["max_score"]) == (86, "86.0")
    away.rename(path.with_name("08_extra.ipynb"))
    grade_class(None, course)
    assert room.rows(course)["1"]["score"] == 96
    with room.nbgrader_book(course) as book:
        assert book.find_submission("agentes", "1").score == 96
        assert book.find_comment("paradas", "08_extra", "agentes", "1").comment == "Releia."


def test_a_mark_keeps_its_share_when_the_points_change(course, capsys):
    grade(course, hand_in("Ana", "1", relato=DOUBTFUL))
    mark(course, "1", "relato", 9)
    for points, expected in ((20, 15), (0, 0), (7, 5.25), (12, 9)):
        room.set_points(course, "relato", points)
        grade_class(None, course)
        row = room.rows(course)["1"]
        assert (float(row["relato"]), row["pending_review"], row["status"]) == (expected, "0", "ok")
        assert ("relato-nota diz 12" in capsys.readouterr().out) == (points != 12)


def test_a_late_file_by_email_replaces_that_students_moodle_submission_alone(course):
    files = under("Ana Silva_7_assignsubmission_file/", hand_in("Ana Silva", "1", ciclo=None))
    grade(course, files | under("Bia_8_assignsubmission_file/", work(ciclo=None)))
    rows = grade(course, hand_in("Ana Silva", "1") | hand_in("Caio", "8"), "email.zip")
    assert sorted((row["name"], row["score"], row["lms_id"]) for row in rows.values()) == [
        ("Ana Silva", 100, "7"),
        ("Bia", 95, "8"),
        ("Caio", 100, ""),
    ]


def test_nameless_files_leave_the_results_once_they_are_given_a_folder(course):
    assert len(grade(course, hand_in("Ana", "1") | work())) == 2
    assert grade(course, hand_in("Ana", "1") | under("bia/", work())).keys() == {"1", "bia"}
    assert {page.parts[-3] for page in course.root.glob("feedback/*/*/*.html")} == {"1", "bia"}


def test_a_student_removed_through_nbgrader_stays_removed(course):
    grade(course, hand_in("Ana", "1"))
    with room.nbgrader_book(course) as book:
        book.remove_student("1")
    grade_class(None, course)
    assert room.rows(course) == {}


def test_awkward_names_are_one_student_each_run_after_run(course):
    names = [
        "Silva, Ana",
        "ana[1]",
        "ana1",
        "Ana",
        "ana",
        "CON",
        "a*",
        "a?",
        "{x}",
        "ã" * 120,
        "é.",
    ]
    files = {f"{name}/a.ipynb": next(iter(hand_in("", "").values())) for name in names}
    first = grade(course, files)
    assert first.keys() == set(names)
    keys = [row["gradebook_id"] for row in first.values()]
    assert len({key.casefold() for key in keys}) == len(names)
    assert not set("".join(keys)) & set(",[*?{")
    assert grade(course, dict(reversed(files.items()))) == first


def test_a_scorer_that_fails_sends_that_answer_to_review(course, monkeypatch):
    def score(exercise, answer, *arguments, real=examiner.score, **options):
        return 1 / 0 if answer == "?" else real(exercise, answer, *arguments, **options)

    monkeypatch.setattr(examiner, "score", score)
    rows = grade(course, hand_in("Ana", "1", execucao="?") | hand_in("Bia", "2"))
    assert [state(row) for row in rows.values()] == [(96, 1), (100, 0)]
    assert "falhou" in rows["1"]["notes"]


def test_late_penalties_follow_nbgraders_plugin_and_the_teachers_marks(course):
    with (course.root / "nbgrader_config.py").open("a", encoding="utf-8") as config:
        config.write('c.LateSubmissionPlugin.penalty_method = "zero"\n')
    times = {"ana": "2026-03-01 20:59:00 -0300", "bia": "2026-03-03 00:00:01 UTC", "caio": "ontem"}
    files = {}
    for student, time in times.items():
        files |= under(f"{student}/agentes/", work(ciclo=None) | {"timestamp.txt": time})
    grade(course, files, "submitted")
    with room.nbgrader_book(course) as book:
        book.update_or_create_assignment("agentes", duedate="2026-03-02 00:00:00 UTC")
    mark(course, "bia", "ciclo", 5)
    export_class("csv", course)
    ana, bia, caio = room.rows(course).values()
    assert (ana["score"], bia["score"], float(bia["late_penalty"])) == (95, 0, 100)
    assert "Atraso de 1 dia" in bia["notes"]
    assert "timestamp.txt" in caio["notes"]
    with room.nbgrader_book(course) as book:
        assert book.find_submission("agentes", "bia").late_submission_penalty == 100
        book.grant_extension("agentes", "bia", days=2)
    export_class("csv", course)
    assert room.rows(course)["bia"]["score"] == 100


@pytest.mark.parametrize(
    ("name", "content"), [("gradebook.db", json.dumps([0] * 99)), ("nbgrader_config.py", "c.(")]
)
def test_a_broken_course_file_is_named_and_left_alone(course, name, content):
    (course.root / name).write_text(content, encoding="utf-8")
    with pytest.raises(AuroraError, match=name):
        grade(course, hand_in("Ana", "1"))
    assert (course.root / name).read_text(encoding="utf-8") == content
