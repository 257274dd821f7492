"""A teacher's own course, made with commands alone, from an empty folder to the grades."""

import re
import zipfile

import pytest
from playwright.sync_api import expect

from autograder.course import Course
from tests.browser.driver import answer, serve, wait_live, widget
from tests.browser.teacher import aurora, grades

KINDS = ("choice", "matching", "ordering", "table", "fill", "register", "text", "scenario")
LESSON = "atividade/01_exercicios.ipynb"
FOREIGN = re.compile(r"Oficinas?\b|Planilhas|sete passos|condições de parada|Plantão|Laboratório")


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    aurora("init", folder := tmp_path_factory.mktemp("curso") / "Ciências", "--empty")
    for kind in KINDS:
        aurora("new", kind, f"meu_{kind}", "--course", folder)
    aurora("build", "--course", folder)
    return folder


def answer_and_hand_in(page, course, home, name, matricula, folder):
    """Answer the open lesson, hand in, and return all the text that the student saw."""
    for question in Course(course).assignment("atividade").questions:
        answer(page, question.exercise, question.reference)
    seen = page.locator("body").text_content() + page.title()
    page.goto(home)
    page.wait_for_selector("body[data-ready]")
    page.get_by_label("Nome completo").fill(name)
    page.get_by_label("Matrícula").fill(matricula)
    with page.expect_download() as download:
        page.get_by_role("button", name="Baixar o arquivo de entrega").click()
    download.value.save_as(folder / download.value.suggested_filename)
    return seen + page.locator("body").inner_text() + page.title()


def assert_full_marks(course, folder, matricula):
    aurora("grade", folder, "--course", course)
    row = next(row for row in grades(course, "atividade") if row["student_id"] == matricula)
    assert (float(row["score"]), row["held"]) == (10 * len(KINDS), "copy")  # of the reference
    aurora("holds", "accept", matricula, "--course", course)
    released = {row["student_id"]: row["grade"] for row in grades(course, "atividade")}
    assert released[matricula] == "10.0"
    pages = [*course.glob("feedback/**/*.html"), course / "reports/atividade/relatorio.html"]
    assert FOREIGN.findall("".join(page.read_text(encoding="utf-8") for page in pages)) == []


def test_on_the_students_computer(course, page, tmp_path, monkeypatch):
    monkeypatch.chdir(course)
    with serve(tmp_path / "meu-curso") as server:
        server.open(page, LESSON)
        answer(page, "meu_fill", "respiração")
        widget(page, "meu_fill").get_by_role("button", name="Conferir").click()
        expect(widget(page, "meu_fill")).to_contain_text("A respiração gasta o alimento.")
        seen = answer_and_hand_in(page, course, server.url, "Ana Exemplo", "1", tmp_path / "turma")
    assert FOREIGN.findall(seen) == []
    assert_full_marks(course, tmp_path / "turma", "1")


def test_on_the_graded_site(course, host, page, tmp_path):
    aurora("site", site := host.root / "ciencias", "--course", course, "--graded")
    page.goto(home := f"{host.url}/ciencias/")
    page.get_by_role("link", name="Começar o curso").click()
    wait_live(page)
    seen = answer_and_hand_in(page, course, home, "Bia Fictícia", "2", tmp_path / "turma")
    assert FOREIGN.findall(seen) == []
    assert_full_marks(course, tmp_path / "turma", "2")

    published = [path.read_bytes() for path in site.rglob("*") if path.is_file()]
    for path in site.rglob("course*.zip"):
        with zipfile.ZipFile(path) as archive:
            published += map(archive.read, archive.namelist())
    for secret in ("fotossíntese", "A respiração gasta", "faz a água evaporar", "Lá no alto"):
        assert not any(secret.encode() in content for content in published)
