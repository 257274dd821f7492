"""The sample class."""

import os
import subprocess
from collections import Counter

import pytest

from aurora.errors import AuroraError
from autograder.demo import make_demo
from tests.autograder import classroom as room


def test_the_command_grades_a_varied_class_with_nothing_on_the_path(tmp_path):
    command = [*room.AURORA, "demo", tmp_path / "minha demo", "--students", "25", "--no-browser"]
    environment = os.environ | {"PATH": ""}
    run = subprocess.run(command, env=environment, capture_output=True, encoding="utf-8")
    assert run.returncode == 0, run.stderr
    rows = room.rows(room.Course(tmp_path / "minha demo")).values()
    assert len(rows) == 25
    assert len({row["score"] for row in rows}) > 12
    flagged = [row for row in rows if row["status"] == "attention"]
    assert all(row["name"] in run.stdout for row in flagged)
    assert "aurora review --course" in run.stdout

    course = room.Course(tmp_path / "minha demo")
    duty = room.rows(course, "plantao").values()
    assert len({row["score"] for row in duty}) > 12
    held = Counter(kind for row in (*rows, *duty) for kind in row["held"].split(";") if kind)
    assert held.keys() == {"review", "copy", "owner", "key", "altered", "order", "changed", "draft"}
    assert all(2 <= count <= 5 for kind, count in held.items() if kind != "review"), held
    assert "agentes/notas.xlsx" in room.aurora(course, "export", "xlsx").replace(os.sep, "/")


@pytest.mark.parametrize("name", ["turma.zip", "gradebook.db"])
def test_a_real_class_is_never_mixed_with_the_sample(tmp_path, name):
    (tmp_path / name).write_bytes(b"real")
    with pytest.raises(AuroraError, match="já tem uma turma"):
        make_demo(tmp_path, 3)
    assert [path.read_bytes() for path in tmp_path.iterdir()] == [b"real"]


def test_the_demo_can_be_made_again(tmp_path):
    assert make_demo(tmp_path, 1) == make_demo(tmp_path, 2)
    with pytest.raises(AuroraError, match="--students"):
        make_demo(tmp_path, 0)
