"""Living beside nbgrader: the same scores as its kernels, and its commands on our gradebook."""

import csv
import json
import os
import shutil

import nbformat
import pytest
from nbgrader.apps import NbGraderAPI
from nbgrader.converters import Autograde, GenerateAssignment
from nbgrader.coursedir import CourseDirectory
from nbgrader.exchange import default as exchange
from nbgrader.nbgraderformat import read
from nbgrader.plugins import CsvExportPlugin
from traitlets.config import Config

from autograder.demo.students import sample_student
from autograder.nbgrader_adapter.settings import Settings
from tests.autograder import classroom as room
from tests.autograder.classroom import (
    AGENTES,
    DOUBTFUL,
    HOME,
    KEY,
    grade_class,
    hand_in,
    under,
    work,
)
from tests.kernels import TRANSPORT


def merged(notebooks):
    """Put every exercise in one notebook, so that a student costs one kernel instead of seven."""
    kept = [cell for each in notebooks for cell in each["cells"] if "nbgrader" in cell["metadata"]]
    return notebooks[0] | {"cells": kept}


def test_scores_equal_those_of_unconfigured_nbgrader_running_kernels(tmp_path):
    sources = sorted((room.bundled() / "source/agentes").glob("*.ipynb"))
    files = {"source/agentes/tudo.ipynb": merged([json.loads(p.read_bytes()) for p in sources])}
    odd = {"relato": DOUBTFUL, "ciclo": "texto", "paradas": ["lista"], "simulacao": None}
    students = {"a": sample_student(AGENTES, 1).answers, "b": sample_student(AGENTES, 26).answers}
    for id, answers in (students | {"c": odd}).items():
        files[f"submitted/{id}/agentes/tudo.ipynb"] = merged([*work(**answers).values()])
    course = room.Course(room.deliver(tmp_path, files))
    grade_class(tmp_path / "submitted", course)
    ours = room.rows(course)
    (tmp_path / "gradebook.db").unlink()
    shutil.rmtree(tmp_path / "autograded")
    for converter in (GenerateAssignment, Autograde):
        folders = CourseDirectory(root=str(tmp_path), assignment_id="agentes")
        converter(folders, config=Config(KernelManager=TRANSPORT)).start()
    with room.nbgrader_book(course) as book:
        theirs = {
            id: {name: book.find_grade(f"{name}-nota", "tudo", "agentes", id).score for name in KEY}
            for id in ours
        }
    assert theirs == {id: {name: float(row[name]) for name in KEY} for id, row in ours.items()}
    assert len({row["score"] for row in ours.values()} - {0, 100}) == 3
    grade_class(tmp_path / "submitted", course)  # and ours takes over nbgrader's gradebook
    assert room.rows(course) == ours


@pytest.fixture
def course(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return room.new_course(tmp_path / "curso")


@pytest.fixture
def api(course, tmp_path):
    config = Settings.load(course).config
    config.CourseDirectory.root = str(course.root)
    config.Exchange.root = str(tmp_path / "troca")
    config.Exchange.cache = str(tmp_path / "cache")
    (tmp_path / "troca").mkdir()
    return NbGraderAPI(config=config)


def succeeds(outcome):
    assert outcome["success"], outcome


def test_nbgraders_own_commands_run_no_code_and_show_no_key(course, api, tmp_path):
    files = work(barreiras=None, relato=f"<script>alert(1)</script> {DOUBTFUL}")
    files[HOME["ciclo"]]["cells"] += [
        room.code(f"open({str(tmp_path / 'ran')!r}, 'w')"),
        room.cell(files, "ciclo"),
    ]
    files[HOME["paradas"]] = room.as_bytes(files[HOME["paradas"]]).decode().encode("utf-16")
    files["pagina.html"] = "<script>alert(2)</script>"
    everyone = under("ana/agentes/", files) | under("bia/agentes/", hand_in("Bia", "2"))
    room.deliver(course.root / "submitted", everyone)
    for student in ("ana", "bia"):
        succeeds(api.autograde("agentes", student))
    room.mark(course, "ana", "relato", 7, "Faltou a fonte.")
    succeeds(api.autograde("agentes", "ana"))
    succeeds(api.generate_feedback("agentes"))
    with room.nbgrader_book(course) as book:
        found = [book.find_submission("agentes", student) for student in ("ana", "bia")]
        assert [(each.score, each.needs_manual_grade) for each in found] == [
            (83, False),
            (100, False),
        ]
    page = room.feedback(course, "ana")
    assert "Faltou a fonte." in page
    assert "&lt;script&gt;" in page
    assert "<script" not in page
    assert "Gabarito" not in page
    assert not (tmp_path / "ran").exists()
    assert not list(course.root.glob("autograded/**/*.html"))


@pytest.mark.skipif(os.name == "nt", reason="nbgrader's exchange doesn't run on Windows")
def test_the_exchange_from_release_to_fetched_feedback(course, api, tmp_path):
    def as_student(action):
        folders = CourseDirectory(course_id="aurora", assignment_id="agentes")
        action(coursedir=folders, authenticator=api.authenticator, config=api.config).start()

    succeeds(api.release_assignment("agentes"))
    as_student(exchange.ExchangeFetchAssignment)
    room.deliver(tmp_path / "agentes", work(ciclo=None))
    as_student(exchange.ExchangeSubmit)
    succeeds(api.collect("agentes"))
    grade_class(course.root / "submitted", course)
    room.grade(course, hand_in("Bia", "2"))  # by e-mail, so with no receipt
    succeeds(api.release_feedback("agentes"))
    as_student(exchange.ExchangeFetchFeedback)
    (page,) = (tmp_path / "agentes/feedback").rglob("*.html")
    assert "95 de 100 pontos" in page.read_text(encoding="utf-8")


def test_nbgrader_reads_what_we_write(course, api, tmp_path):
    room.grade(course, under("Silva, Ana/", hand_in("=Silva, Ana", "1", ciclo=None)))
    for path in course.root.glob("autograded/*/agentes/*.ipynb"):
        with path.open(encoding="utf-8") as notebook:
            nbformat.validate(read(notebook, as_version=4))
    succeeds(api.generate_assignment("agentes"))  # refused if our cells differed from its own
    with room.nbgrader_book(course) as book:
        CsvExportPlugin(to=str(tmp_path / "notas.csv")).export(book)
    with (tmp_path / "notas.csv").open(encoding="utf-8") as table:
        (row,) = csv.DictReader(table)
    assert (row["first_name"], row["last_name"], row["score"]) == ("Ana", "Silva", "95.0")
