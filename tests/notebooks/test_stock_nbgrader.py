"""The notebooks are plain nbgrader: they grade with no configuration of ours."""

import shutil

from autograder.editions.init import init_course
from tests.nbgrading import nbgrader, scores


def test_with_an_empty_config_source_scores_100_and_release_scores_0(tmp_path):
    init_course(tmp_path)
    (tmp_path / "nbgrader_config.py").write_text("", encoding="utf-8")
    for edition in ("source", "release"):
        shutil.copytree(
            tmp_path / edition / "agentes", tmp_path / "submitted" / edition / "agentes"
        )
    nbgrader(tmp_path, "generate_assignment", "agentes", "--force")
    nbgrader(tmp_path, "autograde", "agentes")
    assert sum(scores(tmp_path, "source").values()) == 100
    assert list(scores(tmp_path, "release").values()) == [0] * 11
