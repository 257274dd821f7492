"""`aurora review` as a teacher types it."""

import json
import os
import subprocess
from http.cookiejar import CookieJar
from urllib.request import HTTPCookieProcessor, ProxyHandler, build_opener

from tests.autograder import classroom as room
from tests.browser.driver import Server


def test_a_relative_course_opens_whatever_the_users_own_configuration_says(tmp_path):
    here, own = tmp_path / "área de trabalho", tmp_path / ".jupyter"
    course = room.new_course(here / "minha-turma")
    room.grade(course, room.hand_in("Ana Silva", "1", relato=room.DOUBTFUL))
    own.mkdir()
    for folder in (own, here):
        (folder / "nbgrader_config.py").write_text(
            f"c.CourseDirectory.root = {str(tmp_path)!r}\n"
            f"c.CourseDirectory.db_url = {f'sqlite:///{tmp_path}/outro.db'!r}\n"
            "c.CourseDirectory.course_id = 'outro'\n"
            "c.CourseDirectory.autograded_directory = 'corrigidos'\n",
            encoding="utf-8",
        )
    process = subprocess.Popen(
        [*room.AURORA, "review", "--course", "minha-turma", "--no-browser"],
        cwd=here,
        env=os.environ | {"JUPYTER_CONFIG_DIR": str(own)},
        stdout=subprocess.PIPE,
        encoding="utf-8",
    )
    try:
        url = next(line.strip() for line in process.stdout if "token=" in line)
        base, token = url.split("/revisao")
        browser = build_opener(ProxyHandler({}), HTTPCookieProcessor(CookieJar()))

        def read(path):
            with browser.open(base + path) as response:
                return response.read().decode()

        assert "1 resposta aguarda" in read(f"/revisao{token}")
        assert room.DOUBTFUL in read("/revisao/proxima")
        students = json.loads(read(f"/formgrader/api/students{token}"))
        assert [student["id"] for student in students] == ["1"]
    finally:
        Server(here, "", process).stop()
    assert process.returncode == 0
    assert not (tmp_path / "outro.db").exists()
