"""Course folders and gradebooks of formats 1 and 2, as those releases wrote them."""

import os
import shutil
import sqlite3
from contextlib import closing
from itertools import count

import pytest
from sqlalchemy import Engine, event

from aurora.errors import AuroraError
from autograder.desk.desk import Desk
from autograder.gradebook import database
from autograder.nbgrader_adapter.settings import Settings
from tests.autograder import classroom as room
from tests.autograder.classroom import export_class, grade_class

# Each score, as that release gave it, and what holds it besides the reference texts.
# Format 1 had Caio and Fábio twice each.
FIRST = {
    "2026001": (97, ""),
    "2026002": (84.5, "review"),
    "2026003": (98, ""),
    "2026004": (86, "altered"),
    "2026005": (0, ""),
    "2026006": (95, ""),
    "2026007": (95, ""),
}
SECOND = {
    "2026001": (92.5, ""),
    "2026002": (97, ""),
    "2026003": (76.8, ""),
    "2026004": (88, "review"),
    "2026005": (0, ""),
    "2026006": (0, "altered"),
}
COMMENTS = {
    1: {"2026001": "Faltou a fonte.", "103": "Quase: é", "2026006": "Chegou por e-mail."},
    2: {
        "2026001": "Muito bem, Ana.",
        "2026002": "Fez em sala.",
        "2026003": "Quase: veja o estado.",
    },
}


def unpacked(tmp_path, version):
    shutil.unpack_archive(room.FIXTURES / f"v{version}/course.zip", tmp_path / "curso")
    return room.Course(tmp_path / "curso")


def assert_whole(course, version):
    rows = room.rows(course)
    held = {id: ";".join(k for k in r["held"].split(";") if k != "copy") for id, r in rows.items()}
    expected = (FIRST, SECOND)[version - 1]
    assert {id: (row["score"], held[id]) for id, row in rows.items()} == expected
    assert all(said in room.feedback(course, key) for key, said in COMMENTS[version].items())
    late, broken = (("2026007", "2026004"), ("2026003", "2026006"))[version - 1]
    assert "Atraso de 1 dia" in rows[late]["notes"]
    assert ("está cortado", "é um PDF")[version - 1] in rows[broken]["notes"]


def dump(path):
    with closing(sqlite3.connect(path)) as link:
        return list(link.iterdump())


@pytest.mark.parametrize("version", [1, 2])
def test_it_opens_with_every_mark_and_comment(tmp_path, version):
    course = unpacked(tmp_path, version)
    original = (course.root / "gradebook.db").read_bytes()
    export_class("csv", course, "agentes")
    assert_whole(course, version)
    kept = course.root / f"copias-de-seguranca/gradebook-formato-{version}.db"
    assert kept.read_bytes() == original
    grade_class(None, course)
    assert_whole(course, version)


def test_the_first_formats_deliveries_are_known_again_and_new_ones_add_to_them(tmp_path):
    course = unpacked(tmp_path, 1)
    for name in ("turma.zip", "email.zip", "troca.zip"):
        grade_class(course.root / name, course)
    assert_whole(course, 1)
    assert [row["attempts"] for row in room.rows(course).values()] == [*"1111021"]
    labs = room.rows(course, "laboratorios")
    assert [labs[id]["grade"] for id in ("2026001", "2026003")] == ["10.0"] * 2
    blank = dict.fromkeys(room.KEY) | {"paradas": room.KEY["paradas"]}
    dora = room.grade(course, room.hand_in("Dora de Mentirinha", "2026004", **blank), "dora.zip")
    assert dora["2026004"]["score"] == 100


def test_the_second_format_keeps_verdicts_people_worksheets_and_cases(tmp_path):
    course = unpacked(tmp_path, 2)
    for name in ("turma.zip", "email.zip", "plantao.zip"):
        grade_class(course.root / name, course, accept=())
    assert_whole(course, 2)
    rows = room.rows(course)
    assert [row["attempts"] for row in rows.values()] == [*"111201"]
    assert (rows["2026002"]["name"], rows["2026002"]["class"]) == ("Beatriz Fictícia", "B")
    duty = {id: (r["score"], r["held"]) for id, r in room.rows(course, "plantao").items()}
    assert [duty[f"202600{n}"] for n in range(1, 5)] == [
        (93.3, "late"),  # there is a late rule, and their worksheet was never read
        (100, "late"),
        (87.7, ""),
        (87.7, ""),
    ]
    term = Desk(course.root).term()
    assert [(v.met, v.source) for v in term.ledger.verdicts["agentes"].values()][-1] == (
        False,
        "sample",
    )
    assert "Conferido por quem dá a aula." in room.feedback(course, "2026001")
    room.aurora(course, "people", "restore", "999")
    assert room.rows(course)["999"]["score"] == 100
    export_class("moodle", course, "agentes", course.root / "planilha.csv")
    assert not list(course.root.glob("reports/agentes/moodle-notas-*"))


def test_a_later_releases_gradebook_is_refused(tmp_path):
    room.grade(course := room.new_course(tmp_path), room.hand_in("Ana", "1"))
    with closing(sqlite3.connect(course.root / "gradebook.db")) as link, link:
        link.execute("UPDATE aurora_fact SET format = 4")
    with pytest.raises(AuroraError, match="versão mais nova"):
        export_class("csv", course)


@pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork")
@pytest.mark.filterwarnings("ignore:.*multi-threaded:DeprecationWarning")
@pytest.mark.parametrize("version", [1, 2])
def test_a_kill_during_the_migration_loses_nothing(tmp_path, version):
    course = unpacked(tmp_path, version)
    path, settings = course.root / "gradebook.db", Settings.load(course)
    original = dump(path)

    def migrate(last):
        """In a child, die without any cleaning up just before that statement or the commit."""
        steps = count()
        event.listen(Engine, "connect", lambda link, _: link.execute("PRAGMA cache_size = 1"))
        event.listen(
            Engine, "before_cursor_execute", lambda *_: next(steps) == last and os._exit(9)
        )
        event.listen(Engine, "commit", lambda *_: os._exit(8))
        with database.opened(settings):
            pass

    for kills, last in enumerate(count(0, 15)):
        if not (child := os.fork()):
            try:
                migrate(last)
            finally:
                os._exit(1)
        status = os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
        assert dump(path) == original
        if status != 9:
            assert (status, kills > 4) == (8, True)
            break
    export_class("csv", course, "agentes")
    assert_whole(course, version)
