"""A gradebook that is emptied, cut or out of room, and the copies that bring it back."""

import errno
import shutil

import pytest
from sqlalchemy import Engine, event

from aurora.errors import AuroraError
from autograder.cli.restore import command as restore
from autograder.gradebook import backups
from autograder.nbgrader_adapter.settings import Settings
from tests.autograder import classroom as room
from tests.autograder import school
from tests.autograder.classroom import export_class, grade_class


@pytest.fixture(scope="module")
def marked(tmp_path_factory):
    course = room.new_course(tmp_path_factory.mktemp("curso"))
    room.grade(course, room.hand_in("Ana", "1"))
    room.mark(course, "1", "ciclo", 2, "Releia.")
    grade_class(None, course)
    return course


@pytest.fixture
def course(marked, tmp_path):
    return room.Course(shutil.copytree(marked.root, tmp_path / "curso"))


@pytest.mark.parametrize("kept", [0, 50, 3 * 4096, -4096, -10])
def test_a_cut_gradebook_is_refused_and_its_backup_offered(course, kept):
    path = course.root / "gradebook.db"
    path.write_bytes(cut := path.read_bytes()[:kept])
    for command in (
        lambda: room.grade(course, room.hand_in("Bia", "2")),
        lambda: export_class("csv", course),
    ):
        with pytest.raises(
            AuroraError, match=r"está (vazio|cortado).*última cópia.* restore --course"
        ):
            command()
    assert path.read_bytes() == cut
    restore(course=course.root)
    grade_class(None, course)
    assert room.rows(course)["1"]["score"] == 97
    assert "Releia." in room.feedback(course, "1")


def test_a_deleted_gradebook_is_pointed_out(course, capsys):
    (course.root / "gradebook.db").unlink()
    with pytest.raises(AuroraError, match="não existe mais"):
        grade_class(None, course)
    room.grade(course, room.hand_in("Bia", "2"))
    assert "última cópia" in capsys.readouterr().out


def test_only_changes_are_backed_up_and_only_the_last_few(course, monkeypatch):
    monkeypatch.setattr(backups, "KEPT", 3)
    settings = Settings.load(course)
    before = backups.listed(settings)
    grade_class(None, course)
    export_class("csv", course)
    assert backups.listed(settings) == before
    for id in "234":
        room.grade(course, room.hand_in(f"Pessoa {id}", id), accept=())
    assert len(backups.listed(settings)) == 3
    restore(2, course.root)
    assert room.rows(course).keys() == {"1", "2", "3"}
    assert "Depois dela: 1 entrega." in room.aurora(course, "restore", "--list")


def test_a_full_disk_is_named_and_loses_nothing(course, monkeypatch):
    def cap(connection, _):
        connection.execute("PRAGMA max_page_count = 1")  # SQLite raises it to the current size

    def refuse(*_):
        raise OSError(errno.ENOSPC, "No space left on device")

    files = {name: it for n in range(9) for name, it in room.hand_in(f"P{n}", f"p{n}").items()}
    event.listen(Engine, "connect", cap)
    try:
        with pytest.raises(AuroraError, match=r"disco está cheio.*Libere espaço"):
            room.grade(course, files)
    finally:
        event.remove(Engine, "connect", cap)
    room.mark(course, "1", "ciclo", 3)
    with monkeypatch.context() as patched:
        patched.setattr(shutil, "copyfile", refuse)
        with pytest.raises(AuroraError, match="disco está cheio"):
            room.grade(course, files)
    assert room.grade(course, files)["1"]["score"] == 98


def test_going_back_to_before_a_tasks_first_delivery_leaves_none_of_its_grades(course):
    school.grade(course, school.lessons(school.ANA))
    duty = school.duty(school.ANA, school.solved(course, school.ANA[1]))
    assert school.grade(course, duty, "plantao.zip", task="plantao") == {school.ANA[1]: 10}
    room.aurora(course, "restore", 2)
    assert school.outcome(course, "plantao") == {}
    assert not list(course.root.glob("feedback/*/plantao"))
    assert "Ela traz de volta: 1 entrega." in room.aurora(course, "restore", "--list")
