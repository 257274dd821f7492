"""The commands in the README and the docs, run in order and as they are printed."""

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

from autograder import cli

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
        if name in ("study", "teach"):
            page, said = serve(line)
            assert "Oficinas Aurora" in page
            assert not re.search(r"\baurora (review|teach|export|grade)", page + said)
        elif name == "test":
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
    assert follow("README.md", monkeypatch) == {
        "study",
        "teach",
        "init",
        "grade",
        "holds",
        "export",
    }
    assert moodle_grades(folder) == ["10.00", "9.60", "8.60", "9.50", ""]


def test_the_teachers_guide(folder, monkeypatch):
    assert follow("docs/guia-do-professor.md", monkeypatch) >= {"teach"}


def test_the_page_on_commands(folder, monkeypatch):
    assert follow("docs/commands.md", monkeypatch) == {"init", "grade", "holds", "export"}
    _, *rows = load_workbook(folder / "minha-turma/reports/final/notas.xlsx").active.values
    assert [row[2] for row in rows] == [10, 9.6, 8.6, 9.5, 0]


def test_every_link_between_the_pages_leads_somewhere():
    def anchors(page):
        titles = re.findall(r"(?m)^#+ (.*)", page.read_text("utf-8"))
        return {re.sub(r"[^\w -]", "", title.lower()).replace(" ", "-") for title in titles}

    for page in (*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")):
        for file, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
            assert (target := page.parent / file if file else page).exists(), (page.name, file)
            assert not anchor or anchor in anchors(target), (page.name, file, anchor)
