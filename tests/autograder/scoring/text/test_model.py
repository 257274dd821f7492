import json

import pytest

from aurora.catalog import shipped
from aurora.catalog.content import shipped_folder
from aurora.errors import AuroraError
from autograder.scoring.text import grader_for
from autograder.scoring.text.files import read_rubric
from autograder.scoring.text.model import SHIPPED, dumps, load_model


def test_the_shipped_model_is_small_and_holds_the_current_rubrics():
    """If this fails after a rubric was edited, rebuild the model: see docs/text-grading.md."""
    assert SHIPPED.stat().st_size < 3_000_000
    rubrics = {
        r.exercise: r.data
        for r in map(read_rubric, shipped_folder().glob("exercises/*/rubric.toml"))
    }
    assert {name: g.rubric.data for name, g in load_model().graders.items()} == rubrics


def test_loading_loses_nothing():
    assert dumps(load_model()) == SHIPPED.read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (None, "não foi possível abrir"),
        (b"", "não é um modelo"),
        (b"\x80\x04pickle", "não é um modelo"),
        (b"[1]", "não é um modelo"),
        (b'{"format": 1, "lessons": [], "exercises": [{}]}', "não é um modelo"),
        (b'{"format": 3}', "formato 3"),
    ],
)
def test_a_bad_model_file_is_named(tmp_path, content, cause):
    path = tmp_path / "meu.json"
    if content is not None:
        path.write_bytes(content)
    with pytest.raises(AuroraError, match=rf"meu\.json.*{cause}"):
        load_model(path)


def test_a_course_model_falls_back_to_the_shipped_one_and_is_reread_when_it_changes(tmp_path):
    data = json.loads(SHIPPED.read_bytes())
    own = next(entry for entry in data["exercises"] if entry["rubric"]["exercise"] == "relato")
    path = tmp_path / "text-model.json"
    for band in (9.5, 10.25):
        path.write_text(json.dumps(data | {"exercises": [own | {"band": band}]}), encoding="utf-8")
        assert load_model(path).graders["relato"].band == band
    assert grader_for("correcao", shipped(), path).band == load_model().graders["correcao"].band
