"""A teacher's review in Chromium, from the queue to the export."""

import re
from urllib.parse import quote, urldefrag

import pytest
from nbconvert import HTMLExporter
from openpyxl import load_workbook
from playwright.sync_api import expect

from autograder.grading.exports.run import export_class
from autograder.nbgrader_adapter.marking_page import formgrader_page
from tests.autograder import classroom as room
from tests.browser.reviewing import start_review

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
    server = start_review(course)
    yield server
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
    grading = base + page.locator("tr", has_text="Bia").locator("a").first.get_attribute("href")
    shown = {
        server.url: ATTACK,
        f"{base}/revisao/criterios?criterio=relato/encerramento": "Faltam",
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


def test_every_page_within_reach_opens_in_portuguese(page, server, base, axe):
    old = ["/formgrader", "/formgrader/manage_assignments", "/formgrader/manage_students/1/agentes"]
    old += ["/formgrader/manage_submissions/agentes", "/formgrader/gradebook/agentes/06_simulacao"]
    ahead, kinds, errors = [server.url, *(base + path for path in old)], set(), []
    titles = set()
    page.on("pageerror", errors.append)
    page.set_viewport_size({"width": 390, "height": 800})
    while ahead:
        address = ahead.pop(0)
        if (kind := re.sub(r"[0-9a-f]{32}|=[^&]*", "", address)) in kinds:
            continue
        kinds.add(kind)
        assert page.goto(address).status == 200, address
        expect(page.locator("#loading, fieldset:disabled").locator("visible=true")).to_have_count(0)
        assert page.locator("html").get_attribute("lang") == "pt-BR"
        assert page.evaluate("document.documentElement.scrollWidth") == 390, address
        if page.title() not in titles:
            titles.add(page.title())
            assert axe(page) == [], address
        ahead += [urldefrag(a).url for a in page.evaluate("[...document.links].map(a => a.href)")]
    assert len(titles) == 5
    assert errors == []
    for path in ("/formgrader/submissions/nada/", "/formgrader/gradebook/nada", "/nada"):
        assert page.goto(base + path).status == 404
        expect(page.locator("main")).to_contain_text("não existe")
    page.context.clear_cookies()
    page.goto(f"{base}/revisao")
    expect(page.locator("main")).to_contain_text("endereço que aparece no terminal")


def test_a_typed_mark_is_never_bent_or_overwritten(page, server, base, course):
    def mark():
        with room.nbgrader_book(course) as book:
            where = room.HOME["correcao"].removesuffix(".ipynb"), "agentes", "1"
            comment = book.find_comment("correcao", *where).manual_comment
            return book.find_grade("correcao-nota", *where).manual_score, comment

    page.goto(server.url)
    stale = page.context.new_page()
    stale.add_init_script("addEventListener('focus', (e) => e.stopImmediatePropagation(), true)")
    for tab in (stale, page):
        tab.goto(f"{base}/formgrader/gradebook/agentes")
        tab.get_by_role("link", name="Ana Silva").click()
        expect(tab.locator("#correcao-nota")).to_be_enabled()
    card, score = page.locator("#exercicio-correcao"), page.locator("#correcao-nota")
    for typed in ("135", "-1", "7,5,5", "sete", "1e1"):
        score.fill(typed)
        card.get_by_role("button", name="Confirmar").click()
        expect(card.get_by_role("alert")).to_contain_text(f"Não salvei “{typed}”")
    assert mark() == (None, None)
    score.fill("7,5")
    score.press("ArrowUp")
    score.hover()
    page.mouse.wheel(0, -100)
    card.get_by_role("button", name="Confirmar").click()
    page.wait_for_url("**/#exercicio-relato")
    page.goto(stale.url)
    page.goto(server.url)
    page.go_back()
    expect(score).to_have_value("7,5")
    card.get_by_label("Comentário").press_sequentially("Faltou um controle.")
    page.go_forward()
    expect(page.locator("h1")).to_have_text("Revisão")
    page.go_back()
    expect(score).to_have_value("7,5")
    score.fill("8")  # and the field is never left
    page.go_forward()
    assert any(page.goto(server.url) and mark()[0] == 8 for _ in range(20))

    late = stale.locator("#exercicio-correcao")
    late.get_by_role("button", name="Confirmar").click()
    expect(late.get_by_role("alert")).to_contain_text("Mantive 8")
    late.get_by_label("Comentário").fill("Boa análise.")
    expect(late.get_by_label("Comentário")).to_have_value("Faltou um controle.\nBoa análise.")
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
    assert axe(page) == []
    page.get_by_role("link", name="Revisar uma a uma").click()
    expect(page.locator("h1")).to_contain_text("Ana")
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
    page.route("**/api/grade/*", lambda route: route.abort())
    card.get_by_role("button", name="Confirmar").click()
    expect(page.locator("#saving")).to_contain_text("NÃO SALVO")
    page.unroute("**/api/grade/*")
    card.get_by_role("button", name="Confirmar").press("Enter")
    expect(page.locator("main")).to_contain_text("nada aguarda")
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
        assert page.evaluate("document.documentElement.scrollWidth") == 390
        assert axe(page) == []
    expect(page.locator("#relato")).to_contain_text("Faltou citar a fonte.")


def test_the_page_for_a_teachers_own_formgrader_saves_through_its_api(page, server, base, course):
    notebook = room.HOME["correcao"].removesuffix(".ipynb")
    with room.nbgrader_book(course) as book:
        submission = book.find_submission_notebook(notebook, "agentes", "1").id
    resources = {"base_url": "", "submission_id": submission, "student": "1", "last_name": ATTACK}
    resources |= {"assignment_id": "agentes", "notebook_id": notebook, "index": 0, "total": 2}
    path = course.root / "autograded" / "1" / "agentes" / f"{notebook}.ipynb"
    html, _ = HTMLExporter(config=formgrader_page()).from_filename(path, resources=resources)
    page.goto(server.url)
    page.route("**/own", lambda route: route.fulfill(body=html, content_type="text/html"))
    page.goto(f"{base}/own")
    expect(page.locator("h1")).to_contain_text(ATTACK)
    page.locator("#correcao-nota").fill("2,25")
    page.locator("#correcao-nota").press("Enter")
    expect(page.locator("#saving")).to_have_text("Salvo")
    with room.nbgrader_book(course) as book:
        assert book.find_grade("correcao-nota", notebook, "agentes", "1").manual_score == 2.25
