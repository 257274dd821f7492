"""A course folder and a gradebook of format 1, as that release wrote them."""

import os
import shutil
import sqlite3
from contextlib import closing
from itertools import count

import pytest
from sqlalchemy import Engine, event

from autograder.grading import gradebook
from autograder.grading.exports.run import export_class
from autograder.grading.pipeline import grade_class
from tests.autograder import classroom as room

# Score, pending reviews and status. Format 1 had Caio and Fábio twice each.
ROWS = {
    "2026001": (97, "0", "ok"),
    "2026002": (84.5, "1", "ok"),
    "2026003": (98, "0", "ok"),
    "2026004": (86, "0", "attention"),
    "2026005": (0, "0", "attention"),
    "2026006": (95, "0", "ok"),
    "2026007": (95, "0", "ok"),
}
COMMENTS = {"2026001": "Faltou a fonte.", "103": "Quase: é", "2026006": "Chegou por e-mail."}


@pytest.fixture
def course(tmp_path):
    shutil.unpack_archive(room.FIXTURES / "v1/course.zip", tmp_path / "curso")
    return room.Course(tmp_path / "curso")


def assert_whole(course):
    rows = room.rows(course)
    assert {id: (r["score"], r["pending_review"], r["status"]) for id, r in rows.items()} == ROWS
    assert all(comment in room.feedback(course, key) for key, comment in COMMENTS.items())
    assert "Atraso de 1 dia" in rows["2026007"]["notes"]
    assert "está cortado" in rows["2026004"]["notes"]


def dump(path):
    with closing(sqlite3.connect(path)) as database:
        return list(database.iterdump())


def test_it_opens_with_every_mark_and_comment(course):
    original = (course.root / "gradebook.db").read_bytes()
    export_class("csv", course, "agentes")
    assert_whole(course)
    assert (course.root / "copias-de-seguranca/gradebook-formato-1.db").read_bytes() == original
    grade_class(None, course)
    assert_whole(course)
    labs = room.rows(course, "laboratorios")
    assert [(labs[id]["score"], labs[id]["status"]) for id in ("2026001", "2026003")] == [
        (100, "ok")
    ] * 2


def test_its_deliveries_are_known_again_and_new_ones_add_to_them(course):
    for name in ("turma.zip", "email.zip", "troca.zip"):
        grade_class(course.root / name, course)
    assert_whole(course)
    assert [row["attempts"] for row in room.rows(course).values()] == [*"1111021"]
    blank = dict.fromkeys(room.KEY) | {"paradas": room.KEY["paradas"]}
    dora = room.grade(course, room.hand_in("Dora de Mentirinha", "2026004", **blank), "dora.zip")
    assert dora["2026004"]["score"] == 100


@pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork")
@pytest.mark.filterwarnings("ignore:.*multi-threaded:DeprecationWarning")
def test_a_kill_during_the_migration_loses_nothing(course):
    path, settings = course.root / "gradebook.db", gradebook.Settings.load(course)
    original = dump(path)

    def migrate(last):
        """In a child, die without any cleaning up just before that statement or the commit."""
        steps = count()
        event.listen(Engine, "connect", lambda link, _: link.execute("PRAGMA cache_size = 1"))
        for name in ("before_cursor_execute", "commit"):
            event.listen(Engine, name, lambda *_: next(steps) == last and os._exit(9))
        with gradebook.connect(settings):
            os._exit(0)

    for kills, last in enumerate(count(0, 45)):
        if not (child := os.fork()):
            try:
                migrate(last)
            finally:
                os._exit(1)
        if (status := os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])) != 9:
            assert (status, kills > 5) == (0, True)
            break
        assert dump(path) == original
    export_class("csv", course, "agentes")
    assert_whole(course)
