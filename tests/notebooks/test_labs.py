"""The three lab notebooks: their shape, and a class that hands them in."""

import csv
import html
import re
import shutil
from pathlib import Path
from xml.etree import ElementTree

import nbformat
import pytest
from typer.testing import CliRunner

from aurora.catalog import shipped
from aurora.labs.explorers import EXPLORERS
from aurora.notebook import cells
from autograder.cli import application
from autograder.course import Course, bundled
from autograder.editions.init import init_course
from autograder.scoring.hints import advice
from autograder.scoring.labs.cases import parts

SOURCE = bundled() / "source" / "laboratorios"
LABS = Course(bundled()).assignment("laboratorios")
BEFORE_EVALUATION_CASES = Path(__file__).parents[1] / "fixtures/v1/labs"


def text_of(notebook, kind):
    found = nbformat.read(SOURCE / f"{notebook}.ipynb", as_version=4).cells
    return "\n\n".join(cell.source for cell in found if cell.cell_type == kind)


def test_three_labs_are_worth_a_hundred_points():
    assert [name[:3] for name in LABS.notebooks] == ["01_", "02_", "03_"]
    assert sum(question.points for question in LABS.questions) == 100


@pytest.mark.parametrize(("number", "notebook"), list(enumerate(LABS.notebooks, 1)))
def test_each_lab_has_the_shape_of_a_lesson_and_links_onwards(number, notebook):
    prose = text_of(notebook, "markdown")
    landmarks = [f"# Laboratório {number} · ", "**Objetivo:**", "![", "# Sua vez", "## Resumo"]
    places = [prose.index(landmark) for landmark in landmarks]
    assert places == sorted(places)
    assert prose.endswith(f"]({LABS.notebooks[number % 3]}.ipynb)")


def test_every_explorer_is_in_a_lab_and_every_diagram_is_described_and_opaque():
    code, prose = (
        "".join(text_of(notebook, kind) for notebook in LABS.notebooks)
        for kind in ("code", "markdown")
    )
    assert sorted(re.findall(r'aurora\.explore\("(\w+)"\)', code)) == sorted(EXPLORERS)
    described = {SOURCE / path: alt for alt, path in re.findall(r"!\[(.+?)\]\((.+?)\)", prose)}
    assert set(described) == set(SOURCE.glob("imagens/*"))
    for path, alt in described.items():
        svg = ElementTree.parse(path).getroot()
        assert svg.findtext("{*}desc") == alt
        assert svg.get("viewBox") == "0 0 {width} {height}".format(**svg.find("{*}rect").attrib)


@pytest.mark.parametrize("question", LABS.questions, ids=lambda question: question.exercise)
def test_every_section_to_reread_is_in_the_exercises_own_lab(question):
    exercise = shipped().exercise(question.exercise)
    sections = {advice(exercise, part).reread or exercise.reread for part in parts(exercise)}
    headings = re.findall(r"^## (.+)$", text_of(question.notebook, "markdown"), re.MULTILINE)
    assert sections | {exercise.reread} <= set(headings)


def test_aurora_grade_gives_full_marks_zero_and_the_failing_case(tmp_path, references):
    course, handed_in = tmp_path / "curso", tmp_path / "turma"
    init_course(course)
    for student, edition in {"certa": "source", "branco": "release", "relogio": "source"}.items():
        shutil.copytree(course / edition / "laboratorios", handed_in / student)
    shutil.copytree(BEFORE_EVALUATION_CASES, handed_in / "antiga")
    path = next((handed_in / "relogio").glob("02_*"))
    notebook = nbformat.read(path, as_version=4)
    cell = next(cell for cell in notebook.cells if cell.id == "chave")
    cell.source = cells.render("chave", {**references["chave"], "hora": "entra"})
    nbformat.write(notebook, path)

    command = ["grade", handed_in, "--course", course, "--assignment", "laboratorios"]
    assert CliRunner().invoke(application("grade"), [*map(str, command)]).exit_code == 0

    grades = (course / "reports/laboratorios/grades.csv").read_text(encoding="utf-8")
    rows = {row["student_id"]: row for row in csv.DictReader(grades.splitlines())}
    old = rows.pop("antiga")
    as_first_graded = {"score": "98.0", "max_score": "100.0", "status": "ok", "notes": ""}
    assert {field: old[field] for field in as_first_graded} == as_first_graded
    scores = {student: float(row["score"]) for student, row in rows.items()}
    assert scores == {"certa": 100, "branco": 0, "relogio": pytest.approx(90 + 10 / 6, abs=0.01)}
    page = (course / "feedback/relogio/laboratorios/devolutiva.html").read_text(encoding="utf-8")
    assert "A chamada de um estorno expira" in html.unescape(page)
    assert "executada duas vezes (chaves “10:00:00" in html.unescape(page)
