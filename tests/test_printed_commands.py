"""The commands in the README and the teacher's guide, run in order and as they are printed."""

import csv
import os
import re
import runpy
import shlex
import shutil
import signal
import subprocess
import sys
import webbrowser
from http.cookiejar import CookieJar
from pathlib import Path
from urllib.request import HTTPCookieProcessor, ProxyHandler, build_opener

import pytest
from openpyxl import Workbook, load_workbook

from aurora.notebook import cells
from autograder import cli
from autograder.course import Course
from tests.autograder import classroom as room

ROOT = Path(__file__).parents[1]
MOODLE = ROOT / "tests" / "fixtures" / "office" / "moodle-4.4"
START = re.compile(r"(?:python3 start\.py|aurora)(?= |$)")
PEOPLE = ["Ana Exemplo", "Bia Fictícia", "Caio D'Amostra", "Dora de Mentirinha", "Edu Ausente"]

pytestmark = pytest.mark.skipif(os.name == "nt", reason="The commands are printed for sh.")


def printed(document):
    """List the commands in a document's code blocks, and those in its text that name a course."""
    text = (ROOT / document).read_text("utf-8")
    found = re.findall(r"(?ms)^```\w*\n(.*?)^```|`([^`\n]+ --course [^`\n]+)`", text)
    return [line for parts in found for line in "".join(parts).splitlines() if START.match(line)]


@pytest.fixture
def folder(tmp_path, monkeypatch):
    """A download of the project, with the files that the documents suppose a teacher has."""
    (folder := tmp_path / "Área de trabalho").mkdir()
    monkeypatch.chdir(folder)
    monkeypatch.setenv("BROWSER", "true")
    monkeypatch.setattr(webbrowser, "open", lambda *_, **__: True)
    install_start(folder)
    shutil.copyfile(MOODLE / "plain.zip", "turma.zip")
    shutil.copyfile(MOODLE / "plain.csv", "planilha.csv")
    book = Workbook()
    book.active.append(["Matrícula", "Nome", "Turma"])
    for n, name in enumerate(PEOPLE, 1):
        book.active.append([2026000 + n, name, "A" if n < 3 else "B"])
    book.save("lista.xlsx")
    canvas = "Student,ID,SIS User ID,Section,Agentes (1)\nPoints Possible,,,,10.00\n"
    Path("boletim.csv").write_text(f'{canvas}"Ausente, Edu",5,2026005,B,\n', "utf-8")
    (late,) = room.hand_in("Edu Ausente", "2026005").values()
    (nicknamed,) = room.hand_in(
        "Dorinha", "77", **dict.fromkeys(set(room.KEY) - {"paradas"})
    ).values()
    room.deliver(Path("atrasadas"), {"edu.ipynb": late, "dora.ipynb": nicknamed})
    for name in set(Course(ROOT).assignments()) - {"agentes"}:
        answers = [
            cells.render(q.exercise, q.reference) for q in Course(ROOT).assignment(name).questions
        ]
        ours = late["metadata"]["aurora"] | {"assignment": name}
        notebook = late | {"cells": [*map(room.code, answers)], "metadata": {"aurora": ours}}
        room.deliver(Path(f"{name}.zip"), {"entrega.ipynb": notebook})
    return folder


def install_start(folder):
    """Give start.py a .venv that is up to date, whose Python is the one that runs these tests."""
    for name in ("start.py", "pyproject.toml", "constraints.txt"):
        shutil.copyfile(ROOT / name, folder / name)
    start = runpy.run_path(str(folder / "start.py"))
    start["SCRIPTS"].mkdir(parents=True)
    start["PYTHON"].write_text(f'#!/bin/sh\nexec {shlex.quote(sys.executable)} "$@"\n', "utf-8")
    start["PYTHON"].chmod(0o755)
    (start["VENV"] / "aurora.stamp").write_text(start["fingerprint"](), "utf-8")


def serve(line):
    """Type a command that opens a page, load that page, and stop it with Ctrl+C."""
    with subprocess.Popen(
        f"exec {line}",
        shell=True,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
    ) as process:
        try:
            said = ""
            while not (address := re.search(r"http://127\.0\.0\.1:\S+", said)):
                said += (more := process.stdout.readline())
                assert more, said
            browser = build_opener(ProxyHandler({}), HTTPCookieProcessor(CookieJar()))
            with browser.open(address[0], timeout=120) as response:
                page = response.read().decode()
            process.send_signal(signal.SIGINT)
            said += process.communicate(timeout=120)[0]
            assert process.returncode == 0, said
        finally:
            process.kill()
    return page, said


def follow(document, monkeypatch):
    """Run each command. Those that serve no page run in this process, which saves seconds each."""
    ran = []
    for line in printed(document):
        arguments = shlex.split(START.sub("", line, count=1), comments=True)
        name = arguments[0] if arguments else "study"
        if name in ("study", "review"):
            page, said = serve(line)
            assert "Oficinas Aurora" in page
            assert not re.search(r"\baurora (review|export|grade)", page + said)
        elif name == "test" or (name == "site" and not shutil.which("npm")):
            continue
        else:
            monkeypatch.setattr(sys, "argv", ["aurora", *arguments])
            with pytest.raises(SystemExit) as ended:
                cli.main()
            assert not ended.value.code, line
        ran.append(name)
    return set(ran)


def moodle_grades(folder):
    path = folder / "minha-turma/reports/agentes/moodle-notas.csv"
    with path.open(encoding="utf-8-sig", newline="") as sheet:
        return [row["Grade"] for row in csv.DictReader(sheet)]


def test_the_readme(folder, monkeypatch):
    assert follow("README.md", monkeypatch) >= {"study", "init", "grade", "review", "export"}
    assert moodle_grades(folder) == ["10.00", "9.60", "8.60", "9.50", ""]


def test_the_teachers_guide(folder, monkeypatch):
    ran = follow("docs/guia-do-professor.md", monkeypatch)
    assert ran >= {"init", "grade", "review", "people", "export"}
    assert moodle_grades(folder) == ["10.00", "9.60", "8.60", "9.50", "10.00"]
    reports = folder / "minha-turma" / "reports"
    _, *rows = load_workbook(reports / "agentes/notas-turma-a.xlsx")["Notas"].values
    assert [row[2] for row in rows] == [10, 9.6]
    labs = load_workbook(reports / "laboratorios/notas.xlsx")["Notas"].values
    assert ("2026005", "Edu Ausente", 10) in [row[:3] for row in labs]
