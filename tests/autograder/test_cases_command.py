"""`aurora cases`, and its hand-ins on their way through grading."""

import json
import shutil

import pytest
from typer.testing import CliRunner

from aurora.errors import AuroraError
from autograder.cli import application
from autograder.course import bundled
from autograder.demo.archive import notebooks
from autograder.demo.duty import duty_answers
from autograder.demo.students import SampleStudent
from autograder.scoring import score
from tests.autograder import classroom as room
from tests.nbgrading import nbgrader, scores


def cases(*arguments):
    command = ["cases", *map(str, arguments)]
    return CliRunner().invoke(application("cases"), command, catch_exceptions=False).stdout


def solved(path, student, name, course):
    cases(student, "--solved", path, "--name", name, "--course", course.root)
    return path.read_text(encoding="utf-8")


def test_json_has_a_line_for_each_decision():
    records = [json.loads(line) for line in cases("11", "22", "--json").splitlines()]
    assert [record["student"] for record in records] == ["11"] * 30 + ["22"] * 30
    for record in records:
        assert {"workplace", "context", "proposal", "family"} < record.keys()
        assert (record["fault"] is None) == record["execute"]
        assert all(proof in record["context"] for proof in record["proofs"])
    assert cases("11").count("Decisão certa") == 30


def test_a_teachers_workplace_joins_the_shifts(tmp_path):
    shutil.copytree(bundled() / "tests/fixtures/plantao", tmp_path / "content")
    assert '"workplace": "congelado"' in cases(1, 2, 3, "--json", "--course", tmp_path)


def test_a_students_own_file_is_never_written_over(tmp_path):
    (own := tmp_path / "entrega.ipynb").write_text("{}", encoding="utf-8")
    with pytest.raises(AuroraError, match="já existe"):
        cases("11", "--solved", own, "--name", "Ana")
    with pytest.raises(AuroraError, match="--name"):
        cases("11", "--solved", tmp_path / "nova.ipynb")
    assert [path.read_text(encoding="utf-8") for path in tmp_path.iterdir()] == ["{}"]


def test_solved_earns_full_marks_and_a_classmates_file_is_named(tmp_path):
    course = room.new_course(tmp_path / "curso")
    ana = solved(tmp_path / "ana.ipynb", "2026001", "Ana Lima", course)
    relabelled = json.loads(ana)
    relabelled["metadata"]["aurora"]["student"] = {"name": "Bia Reis", "id": "7755443"}
    files = {
        "ana.ipynb": ana,
        "bia.ipynb": relabelled,
        "caio.ipynb": ana.replace("2026001", "9988776").replace("Ana Lima", "Caio Sá"),
    }
    room.grade_class(room.deliver(course.root / "turma.zip", files), course)
    rows = room.rows(course, "plantao")
    assert (rows["2026001"]["score"], rows["2026001"]["pending_review"]) == (100, "0")
    for copier in ("7755443", "9988776"):
        assert rows[copier]["status"] == "attention"
        assert "2026001" in str(rows[copier]) or "Ana Lima" in str(rows[copier])
    report = (course.root / "reports/plantao/relatorio.html").read_text(encoding="utf-8")
    assert "onde a turma escorrega" in report


def test_unconfigured_nbgrader_gives_the_same_marks(tmp_path):
    course = room.new_course(tmp_path)
    (tmp_path / "nbgrader_config.py").write_text("", encoding="utf-8")
    assignment = course.assignment("plantao")
    answers = duty_answers(course, assignment, "DEMO0003")
    files = notebooks(course, assignment, SampleStudent("Ana", "DEMO0003", answers))
    room.deliver(tmp_path / "submitted" / "ana" / "plantao", files)
    nbgrader(tmp_path, "generate_assignment", "plantao", "--force")
    nbgrader(tmp_path, "autograde", "plantao")
    expected = score("turnos", answers["turnos"], None).points(70)
    assert 0 < scores(tmp_path, "ana", "plantao")["turnos"] == expected < 70
