"""The static site on a phone, under a sub-path, with nothing but its own host to talk to."""

import csv
import json
import re
import shutil
import subprocess
import sys
import threading
import zipfile
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from importlib.util import find_spec

import pytest
from playwright.sync_api import expect

from aurora.notebook import cells
from autograder.course import Course, bundled
from autograder.editions.init import init_course
from autograder.editions.site.build import build_site
from tests.browser.driver import TIMEOUT_MS, answer, missing, wait_live, wait_saved, widget

CYCLE = "notebooks/index.html?path=agentes/04_ciclo_e_registro.ipynb"


class QuietHandler(SimpleHTTPRequestHandler):
    def log_message(self, *args):
        pass


@pytest.fixture(scope="module")
def host(tmp_path_factory):
    """A static web host: its folder and its address."""
    if not (shutil.which("npm") and find_spec("jupyterlite_core")):
        missing("the site needs npm and the `site` extra")
    root = tmp_path_factory.mktemp("host")
    server = ThreadingHTTPServer(("127.0.0.1", 0), partial(QuietHandler, directory=root))
    threading.Thread(target=server.serve_forever, daemon=True).start()
    yield root, f"http://127.0.0.1:{server.server_port}"
    server.shutdown()
    server.server_close()


def publish(host, name, graded):
    build_site(host[0] / "turma" / name, bundled(), graded=graded)
    return host[0] / "turma" / name, f"{host[1]}/turma/{name}/"


@pytest.fixture(scope="module")
def graded(host):
    return publish(host, "nota", graded=True)


@pytest.fixture
def phone(browser, host):
    context = browser.new_context(
        viewport={"width": 390, "height": 844},
        has_touch=True,
        is_mobile=True,
        locale="pt-BR",
        # Any other address ends at the host, which forwards nothing. A route would stop caching.
        proxy={"server": host[1], "bypass": "127.0.0.1"},
    )
    context.set_default_timeout(TIMEOUT_MS)
    requested = []
    context.on("request", lambda request: requested.append(request.url))
    yield context.new_page()
    context.close()
    assert [url for url in requested if not url.removeprefix("blob:").startswith(host[1])] == []


def test_the_graded_site_from_the_link_to_full_marks(graded, phone, references, tmp_path):
    phone.goto(graded[1])
    phone.get_by_role("link", name="Começar o curso").tap()
    assignment = Course(bundled()).assignment("agentes")
    for number, notebook in enumerate(assignment.notebooks, 1):
        phone.wait_for_url(f"**{notebook}.ipynb")
        wait_live(phone)
        assert phone.evaluate("[...document.images].every((image) => image.naturalWidth)")
        for question in (q for q in assignment.questions if q.notebook == notebook):
            answer(phone, question.exercise, question.reference, "touch")
            if question.exercise == "execucao":
                phone.reload()
                wait_live(phone)
                wait_saved(phone, "ciclo")
        assert phone.get_by_role("button", name="Conferir").count() == 0
        onward = f"Passo {number + 1}" if number < 7 else "← Início"
        phone.get_by_role("link", name=onward).last.tap()

    unit = phone.locator("[data-assignment=agentes]")
    expect(unit.locator(".tally")).to_have_text("11 de 11 exercícios respondidos")
    phone.get_by_label("Nome completo").fill("Conceição Araújo")
    phone.get_by_label("Matrícula").fill("2026001")
    with phone.expect_download() as download:
        unit.get_by_role("button", name="Baixar o arquivo de entrega").tap()
    download.value.save_as(tmp_path / "turma" / download.value.suggested_filename)

    init_course(course := tmp_path / "curso")
    grade = [sys.executable, "-m", "autograder", "grade", tmp_path / "turma", "--course", course]
    subprocess.run([*grade, "--assignment", "agentes"], check=True)
    with (course / "reports/agentes/grades.csv").open(encoding="utf-8-sig") as file:
        [row] = csv.DictReader(file)
    assert (row["student_id"], row["name"], row["status"]) == ("2026001", "Conceição Araújo", "ok")
    assert float(row["score"]) == float(row["max_score"]) == 100

    other = phone.context.browser.new_page()
    other.goto(graded[1])
    other.locator("#restore-file").set_input_files(download.value.path())
    expect(other.locator("#restore-status")).to_have_text("Respostas restauradas: 11.")
    other.reload()
    expect(other.locator(".tally").first).to_have_text("11 de 11 exercícios respondidos")
    other.get_by_role("button", name="Apagar as minhas respostas").click()
    other.get_by_role("button", name="Apagar tudo").click()
    expect(other.locator(".tally").first).to_have_text("0 de 11 exercícios respondidos")
    expect(other.get_by_label("Nome completo")).to_be_empty()
    other.close()


def test_the_graded_site_holds_no_key(graded, references):
    contents = {}
    for path in (path for path in graded[0].rglob("*") if path.is_file()):
        contents[path.relative_to(graded[0]).as_posix()] = path.read_bytes()
        if path.name.startswith("course-"):
            with zipfile.ZipFile(path) as archive:
                contents |= {name: archive.read(name) for name in archive.namelist()}
    assert "aurora/cells.py" in contents
    assert [name for name in contents if "autograder" in name or "feedback" in name] == []
    for text in (references["relato"][:50], references["correcao"][:50]):
        for spelling in (text, json.dumps(text)[1:-1]):
            assert [name for name, data in contents.items() if spelling.encode() in data] == []
    notebooks = [json.loads(contents[name]) for name in contents if re.match(r"files/.*nb$", name)]
    sources = ["".join(cell["source"]) for notebook in notebooks for cell in notebook["cells"]]
    answers = [cells.parse(source).value for source in sources if cells.exercise_of(source)]
    assert answers == [None] * len(references)


def test_the_lesson_can_be_read_before_jupyter_arrives(graded, phone, axe):
    phone.route("**/build/**", lambda route: route.abort())
    phone.goto(graded[1] + CYCLE)
    expect(phone.get_by_role("heading", level=1)).to_contain_text("Passo 4")
    phone.wait_for_function("document.images.length && document.images[0].naturalWidth")
    for scheme in ("light", "dark"):
        phone.emulate_media(color_scheme=scheme)
        assert axe(phone) == []
    phone.goto(graded[1] + "notebooks/index.html?path=agentes/nao_existe.ipynb")
    phone.wait_for_url(graded[1])


def test_blocked_then_full_storage_shows_as_not_saved(graded, phone):
    # What Chromium does when a site may keep no data, until the test allows it again.
    phone.add_init_script(
        """window.blocked = true;
        for (const name of ["indexedDB", "localStorage", "sessionStorage"]) {
          const real = window[name];
          Object.defineProperty(window, name, { get() {
            if (window.blocked) throw new DOMException("denied", "SecurityError");
            return real;
          } });
        }"""
    )
    phone.goto(graded[1] + CYCLE)
    wait_live(phone)
    warning, field = phone.locator(".course-warning"), widget(phone, "execucao").locator("input")
    expect(warning).to_contain_text("não deixa o curso guardar")  # before any work is at risk
    field.fill("não executada")
    unsaved = widget(phone, "execucao").locator("[data-state=unsaved]")
    expect(unsaved).to_be_visible()

    devtools = phone.context.new_cdp_session(phone)
    origin = {"origin": phone.evaluate("origin")}
    devtools.send("Storage.overrideQuotaForOrigin", {**origin, "quotaSize": 1})
    phone.evaluate("window.blocked = false")
    phone.get_by_role("button", name="Tentar de novo").tap()
    expect(warning).to_contain_text("O espaço deste navegador acabou")
    expect(unsaved).to_be_visible()

    devtools.send("Storage.overrideQuotaForOrigin", origin)
    wait_saved(phone, "execucao")
    expect(warning).to_be_empty()


def test_self_study_checks_texts_and_labs_in_the_browser(host, phone, references):
    _, url = publish(host, "livre", graded=False)
    course = Course(bundled())
    lab = next(q for q in course.assignment("laboratorios").questions if q.notebook[:2] == "02")
    for path, exercise in [
        ("agentes/07_revisao", "correcao"),
        (f"laboratorios/{lab.notebook}", lab.exercise),
    ]:
        phone.goto(f"{url}notebooks/index.html?path={path}.ipynb")
        wait_live(phone)
        assert phone.locator('[data-mime-type$="stderr"], [data-mime-type$="error"]').count() == 0
        answer(phone, exercise, references[exercise], "touch")
        widget(phone, exercise).get_by_role("button", name="Conferir").tap()
        phone.wait_for_function(
            """() => {
              const { model } = jupyterapp.shell.currentWidget;
              return !model.dirty && [...model.cells].some((c) => c.metadata.aurora?.checked);
            }"""
        )
    phone.get_by_role("link", name="← Início").tap()
    expect(phone.locator("[data-group=mastered] li")).to_have_count(2)
    expect(phone.get_by_text("pedem a instalação local")).to_be_visible()
