"""A teacher's review in Chromium, from the queue to the export."""

import subprocess
from urllib.parse import quote

import pytest
from openpyxl import load_workbook
from playwright.sync_api import expect

from autograder.grading.exports.run import export_class
from tests.autograder import classroom as room
from tests.browser.driver import Server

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
    command = [*room.AURORA, "review", "--course", course.root, "--no-browser"]
    process = subprocess.Popen(command, stdout=subprocess.PIPE, encoding="utf-8")
    server = Server(course.root, "", process)
    try:
        server.url = next(line.strip() for line in process.stdout if "token=" in line)
        yield server
    finally:
        server.stop()


@pytest.fixture
def base(server):
    return server.url.partition("/revisao")[0]


def test_the_server_needs_its_token_and_can_run_nothing(page, server, base):
    assert base.startswith("http://127.0.0.1:")
    for path in ("/revisao", "/formgrader/api/students"):
        assert page.request.get(base + path, max_redirects=0).status in (302, 403)
    page.goto(server.url)
    for path in ("/lab", "/tree", "/api/kernels", "/api/contents", "/files/gradebook.db"):
        assert page.request.get(base + path).status == 404


def test_a_script_in_an_answer_or_a_name_runs_nowhere(page, server, base, course):
    requested = []
    page.on("request", lambda request: requested.append(request.url))
    key = quote(room.rows(course)[FOLDER]["gradebook_id"])
    page.goto(server.url)
    grading = base + page.locator("tr", has_text="Bia").locator("a").get_attribute("href")
    shown = {
        server.url: ATTACK,
        grading: ATTACK,
        f"{base}/formgrader/manage_students": "Bia",
        f"{base}/formgrader/manage_students/{key}": "agentes",
        (course.root / "reports/agentes/relatorio.html").as_uri(): ATTACK,
        f"{course.root.as_uri()}/feedback/{key}/agentes/devolutiva.html": ATTACK,
    }
    for address, text in shown.items():
        page.goto(address)
        expect(page.locator("body")).to_contain_text(text)
        assert page.evaluate("[window.ran, document.querySelector('img[src=x]')]") == [None, None]
    assert all(address.startswith((base, "file:")) for address in requested)


def test_a_mark_survives_a_regrade_and_reaches_the_export_and_the_feedback(
    page, server, course, axe
):
    errors = []
    page.on("pageerror", errors.append)
    page.goto(server.url)
    assert axe(page) == []
    page.get_by_role("link", name="Revisar uma a uma").click()
    card = page.locator("#exercicio-relato")
    expect(card.get_by_text("Aguarda a sua decisão")).to_be_visible()
    expect(card.locator(".written")).to_contain_text(room.DOUBTFUL)
    expect(card.locator(".marks li")).to_have_count(4)
    assert axe(page) == []
    card.get_by_label("Comentário").fill("Faltou citar a fonte.")
    card.get_by_label("Nota", exact=True).fill("7.5")
    card.get_by_role("button", name="Confirmar").click()

    expect(page.locator("h1")).to_contain_text("Bia")
    expect(card.get_by_text("Aguarda a sua decisão")).to_be_visible()
    page.route("**/api/grade/*", lambda route: route.abort(), times=1)
    card.get_by_role("button", name="Confirmar").click()
    expect(page.locator("#saving")).to_contain_text("NÃO SALVO")
    card.get_by_role("button", name="Confirmar").press("Enter")
    expect(page.locator("main")).to_contain_text("nada aguarda")
    assert errors == []

    rows = room.grade(course, FILES)
    assert [(row["score"], row["pending_review"]) for row in rows.values()] == [
        (95.5, "0"),
        (88, "0"),
    ]
    export_class("xlsx", course)
    assert load_workbook(course.root / "reports/agentes/notas.xlsx")["Notas"]["C2"].value == 95.5
    page.set_viewport_size({"width": 390, "height": 800})
    for path in ("reports/agentes/relatorio.html", "feedback/1/agentes/devolutiva.html"):
        page.goto((course.root / path).as_uri())
        expect(page.locator("main")).to_contain_text("95,5")
        assert page.evaluate("document.documentElement.scrollWidth") == 390
        assert axe(page) == []
    expect(page.locator("#relato")).to_contain_text("Faltou citar a fonte.")
