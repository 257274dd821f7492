"""Runs that are killed, and runs that overlap."""

import os
import shutil
import subprocess
import sys
import threading

import pytest

from aurora.errors import AuroraError
from autograder.gradebook.database import locked
from autograder.nbgrader_adapter.settings import Settings
from tests.autograder import classroom as room
from tests.autograder.classroom import grade_class

# Imports once, then forks a run for each folder, which is killed just before its nth step.
# A step is an SQL statement, a commit, or the renaming of a written file.
KILLER = """
import itertools, os, signal, sys
from pathlib import Path
from sqlalchemy import Engine, event
from autograder.course import Course
from tests.autograder.classroom import grade_class

def run(root, last):
    steps = itertools.count()
    def step(*_):
        if next(steps) == last:
            os.kill(os.getpid(), signal.SIGKILL)
    event.listen(Engine, "before_cursor_execute", step)
    event.listen(Engine, "commit", step)
    sys.addaudithook(lambda name, _: name == "os.rename" and step())
    grade_class(root.parent / "turma.zip", Course(root))
    (root / "steps").write_text(str(next(steps)))
    os._exit(0)

for kind, *copies in (group.split(os.pathsep) for group in sys.argv[1:]):
    os.fork() or run(Path(kind), -1)
    os.wait()
    total = int((Path(kind) / "steps").read_text())
    for n, copy in enumerate(copies, 1):
        os.fork() or run(Path(copy), total - 1 - int((total - 2) * (n / len(copies)) ** 2.5))
        assert os.WTERMSIG(os.wait()[1]) == signal.SIGKILL
"""


@pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork")
def test_a_rerun_after_a_kill_gives_the_same_grades_and_keeps_the_marks(tmp_path):
    fresh, marked = room.new_course(tmp_path / "fresh"), room.new_course(tmp_path / "marked")
    room.grade(marked, room.hand_in("Ana", "1", relato=room.DOUBTFUL, ciclo=None))
    room.mark(marked, "1", "relato", 7, "Faltou a fonte.")
    room.mark(marked, "1", "ciclo", 1)
    files = room.hand_in("Ana", "1", relato=room.DOUBTFUL) | room.hand_in("Bia", "2")
    path = room.deliver(tmp_path / "turma.zip", files)
    delivered = path.read_bytes()
    groups = [
        [course.root, *(shutil.copytree(course.root, f"{course.root}{n}") for n in range(kills))]
        for course, kills in ((fresh, 4), (marked, 6))
    ]
    arguments = [os.pathsep.join(map(str, group)) for group in groups]
    subprocess.run([sys.executable, "-c", KILLER, *arguments], check=True, capture_output=True)
    assert [room.rows(marked)["1"][column] for column in ("score", "pending_review")] == [95, "1"]
    for whole, *killed in groups:
        for course in (room.Course(tmp_path / copy) for copy in killed):
            grade_class(path, course)
            assert room.rows(course) == room.rows(room.Course(whole))
            assert room.feedback(course, "1") == room.feedback(room.Course(whole), "1")
            assert not list(course.root.rglob("*.tmp"))
    assert path.read_bytes() == delivered


def test_a_second_run_waits_and_in_the_end_refuses(tmp_path, capsys):
    course = room.new_course(tmp_path)
    settings = Settings.load(course)
    second = threading.Thread(target=room.grade, args=(course, room.hand_in("Ana", "1")))
    with locked(settings):
        second.start()
        while second.is_alive() and "Aguardando" not in capsys.readouterr().err:
            second.join(0.05)
        assert second.is_alive()
        assert not (tmp_path / "reports").exists()
        with pytest.raises(AuroraError, match="em andamento"), locked(settings, 0):
            pass
    second.join()
    assert room.rows(course)["1"]["score"] == 100


def test_submitted_files_are_left_as_they_were(tmp_path):
    def snapshot():
        found = (tmp_path / "submitted").rglob("*")
        return {p: (p.stat().st_mtime_ns, p.is_file() and p.read_bytes()) for p in found}

    files = room.under("ana/agentes/", room.work() | {"a.zip": room.zipped({"a.ipynb": b"{"})})
    room.deliver(tmp_path / "submitted", files)
    before = snapshot()
    grade_class(tmp_path / "submitted", room.new_course(tmp_path))
    assert snapshot() == before
