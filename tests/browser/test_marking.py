"""Typed marks and comments in Chromium, in the panel and in a teacher's own formgrader."""

import re

import pytest
from nbconvert import HTMLExporter
from openpyxl import load_workbook
from playwright.sync_api import expect
from traitlets.config import Config

from autograder.desk.desk import Desk
from autograder.reports.stock import configure
from tests.autograder import classroom as room
from tests.autograder.classroom import export_class
from tests.autograder.panel.running import start

ATTACK = "<script>window.ran=1</script><img src=x onerror=window.ran=1>"
FOLDER = '"><img src=x onerror=window.ran=1>'
FILES = room.hand_in("Ana Silva", "1", relato=room.DOUBTFUL) | room.under(
    f"{FOLDER}/", room.hand_in(f"Bia {ATTACK}", "2", relato=f"{ATTACK} {room.DOUBTFUL}")
)


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    course = room.new_course(tmp_path_factory.mktemp("curso"))
    room.grade(course, FILES)
    return course


@pytest.fixture(scope="module")
def server(course):
    server = start("review", "--course", course.root)
    yield server
    server.stop()


def test_a_typed_mark_is_never_bent_or_overwritten(page, server, course):
    def mark():
        term = Desk(course.root).term()
        entry = term.standing(term.task("agentes"), term.survey.people["1"]).exercise("correcao")
        return entry.manual, entry.comment

    page.goto(server.url)
    stale = page.context.new_page()
    stale.add_init_script("addEventListener('focus', (e) => e.stopImmediatePropagation(), true)")
    for tab in (stale, page):
        tab.goto(f"{server.base}/formgrader/gradebook/agentes")
        tab.get_by_role("link", name="Ana Silva").click()
        expect(tab.locator("#correcao-nota")).to_be_enabled()
    card, score = page.locator("#exercicio-correcao"), page.locator("#correcao-nota")
    for typed in ("135", "-1", "7,5,5", "sete", "1e1"):
        score.fill(typed)
        score.press("Enter")
        expect(card.get_by_role("alert")).to_contain_text(f"Não salvei “{typed}”")
    assert mark() == (None, "")
    with page.expect_event("dialog") as asking:  # leaving would take the refusal off the screen
        page.evaluate("setTimeout(() => location.reload())")
    asking.value.dismiss()
    score.fill("7,5")
    score.press("ArrowUp")
    score.hover()
    page.mouse.wheel(0, -100)
    score.press("Enter")
    expect(page.locator("#life")).to_contain_text("7,5 de 15")
    expect(page.locator("#summary")).to_contain_text("80,5 de 100")
    page.goto(server.url)
    page.go_back()
    expect(score).to_have_value("7,5")
    card.get_by_label("Comentário para").press_sequentially("Faltou um controle.")
    page.go_forward()
    expect(page.locator("h1")).to_have_text("Pendências")
    page.go_back()
    expect(score).to_have_value("7,5")
    score.fill("8")  # and the field is never left
    page.go_forward()
    assert any(page.goto(server.url) and mark()[0] == 8 for _ in range(20))

    late = stale.locator("#exercicio-correcao")
    late.get_by_role("button", name="Nota cheia").click()
    expect(late.get_by_role("alert")).to_contain_text("Mantive 8")
    late.get_by_label("Comentário para").fill("Boa análise.")
    expect(late.get_by_label("Comentário para")).to_have_value("Faltou um controle.\nBoa análise.")
    assert mark() == (8, "Faltou um controle.\nBoa análise.")
    late.get_by_label("Nota", exact=True).fill("")
    late.get_by_label("Nota", exact=True).blur()
    expect(stale.locator("#saving")).to_have_text("Salvo")
    assert mark()[0] is None


def test_a_mark_survives_a_regrade_and_reaches_the_export_and_the_feedback(
    page, server, course, axe
):
    errors = []
    page.on("pageerror", errors.append)
    page.goto(server.url)
    page.goto(f"{server.base}/revisao/proxima")
    expect(page.locator("h1")).to_contain_text("Ana")
    card = page.locator("#exercicio-relato")
    expect(card.get_by_text("Aguarda a sua decisão")).to_be_visible()
    expect(card.locator(".written")).to_contain_text(room.DOUBTFUL)
    expect(card.locator(".marks li")).to_have_count(4)
    card.get_by_label("Comentário para").fill("Faltou citar a fonte.")
    card.get_by_label("Nota", exact=True).fill("7.5")
    card.get_by_role("button", name="Confirmar").click()

    expect(page.locator("h1")).to_contain_text("Bia")
    expect(card.get_by_text("Aguarda a sua decisão")).to_be_visible()
    page.route("**/api/grade/*", lambda route: route.abort())
    card.get_by_role("button", name="Confirmar").click()
    expect(page.locator("#saving")).to_contain_text("NÃO SALVO")
    page.unroute("**/api/grade/*")
    card.get_by_role("button", name="Confirmar").press("Enter")
    expect(page.locator("main")).to_contain_text("Nada aguarda")
    assert errors == []

    rows = room.grade(course, FILES)
    assert [(row["score"], row["pending_review"]) for row in rows.values()] == [
        (95.5, "0"),
        (88, "0"),
    ]
    export_class("xlsx", course)
    assert load_workbook(course.root / "reports/agentes/notas.xlsx")["Notas"]["C2"].value == 9.55
    page.set_viewport_size({"width": 390, "height": 800})
    for path in ("reports/agentes/relatorio.html", "feedback/1/agentes/devolutiva.html"):
        page.goto((course.root / path).as_uri())
        expect(page.locator("body")).to_contain_text(re.compile("95,5|9,55"))
        assert page.evaluate("[window.ran, document.querySelector('[src=x]')]") == [None, None]
        assert page.evaluate("document.documentElement.scrollWidth") == 390
        assert axe(page) == []
    expect(page.locator("#relato")).to_contain_text("Faltou citar a fonte.")


def test_the_page_for_a_teachers_own_formgrader_saves_through_its_api(page, server, course):
    notebook = room.HOME["correcao"].removesuffix(".ipynb")
    with room.nbgrader_book(course) as book:
        submission = book.find_submission_notebook(notebook, "agentes", "1").id
    resources = {"base_url": "", "submission_id": submission, "student": "1", "last_name": ATTACK}
    resources |= {"assignment_id": "agentes", "notebook_id": notebook, "index": 0, "total": 2}
    path = course.root / "autograded" / "1" / "agentes" / f"{notebook}.ipynb"
    configure(config := Config())
    html, _ = HTMLExporter(config=config).from_filename(path, resources=resources)
    page.goto(server.url)
    page.route("**/own", lambda route: route.fulfill(body=html, content_type="text/html"))
    page.goto(f"{server.base}/own")
    expect(page.locator("h1")).to_contain_text(ATTACK)
    page.locator("#correcao-nota").fill("2,25")
    page.locator("#correcao-nota").press("Enter")
    expect(page.locator("#saving")).to_have_text("Salvo")
    with room.nbgrader_book(course) as book:
        assert book.find_grade("correcao-nota", notebook, "agentes", "1").manual_score == 2.25
