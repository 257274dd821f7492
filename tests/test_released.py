"""Files of the first release, used as it wrote them."""

import json
import shutil
from pathlib import Path

import pytest
from traitlets import import_item
from traitlets.config.loader import PyFileConfigLoader

from aurora import calls, session
from aurora.catalog import shipped
from aurora.labs.store import Executor, Store
from aurora.labs.store.explorers import CREDIT
from autograder.course import cell_sources
from autograder.desk.converters import Autograder
from autograder.publishing.preprocessors import ForStudents
from autograder.scoring import score
from autograder.scoring.kinds.text import check_rubric

V1 = Path(__file__).parent / "fixtures" / "v1" / "authored"


@pytest.fixture
def shown(monkeypatch):
    monkeypatch.setattr(calls, "checkers", {})
    monkeypatch.setattr(session, "_carried", [])
    monkeypatch.setattr(calls, "_display", (displayed := []).append)
    return displayed


def test_a_self_study_notebook_runs_and_its_own_key_earns_full_marks(shown):
    sources = cell_sources(json.loads((V1 / "04_ciclo_e_registro.ipynb").read_bytes()), "code")
    for source in sources:
        exec(source, {})
    asked = [widget.exercise["id"] for widget in shown if hasattr(widget, "exercise")]
    assert asked == ["ciclo", "execucao", "registro"]
    key = json.loads(sources[0].partition("enable(")[2][:-1])
    assert [calls.checkers[name](key[name])["fraction"] for name in asked] == [1, 1, 1]


def test_an_exercise_and_its_feedback_file_load_from_a_course_folder(references):
    files = {f"exercises/registro/{path.name}": path for path in (V1 / "registro").iterdir()}
    catalog, reference = shipped().overlaid(files), references["registro"]
    result = score("registro", reference | {"permissao": "proibida"}, reference, catalog=catalog)
    assert [mark.id for mark in result.marks if not mark.met] == ["permissao"]
    (warning,) = check_rubric(catalog.exercise("registro"), reference)
    assert "requires e forbids não valem mais" in warning


def test_the_configuration_file_still_routes_nbgrader_through_the_course():
    config = PyFileConfigLoader(str(V1 / "nbgrader_config.py")).load_config()
    assert ForStudents in map(import_item, config.GenerateAssignment.preprocessors)
    assert import_item(config.Autograde.exporter_class) is Autograder


def test_lab_2s_store_opens_and_remembers_what_it_executed(tmp_path):
    with Store(shutil.copy(V1.parent / "labs/loja.db", tmp_path)) as store:
        (credited,) = store.effects()
        Executor(store).execute(CREDIT.keyed("12"))
        assert store.effects() == [credited]
