"""A lesson on a student's server: live at once, calm to read, and safe for answers."""

import json
import re
import socket
import subprocess
import sys
import time

import nbformat
import pytest
from playwright.sync_api import expect

from aurora.notebook import cells
from autograder.editions.local.frontend import EXTENSION, extension_folder
from tests.browser.driver import (
    TIMEOUT_MS,
    Keyboard,
    answer,
    end,
    serve,
    wait_live,
    wait_saved,
    widget,
)

CYCLE = "agentes/04_ciclo_e_registro.ipynb"
PERMISSIONS = "agentes/02_permissoes.ipynb"
KERNEL = {"name": "python3", "display_name": "Python 3", "language": "python"}
IDLE = "window.jupyterapp?.shell.currentWidget?.sessionContext.kernelDisplayStatus === 'idle'"
SCROLL = "document.querySelector('.jp-WindowedPanel-outer').scrollTop"


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with serve(tmp_path_factory.mktemp("curso"), graded=True) as running:
        yield running


def stored(path):
    sources = [cell.source for cell in nbformat.read(path, 4).cells]
    parsed = [cells.parse(source) for source in sources if cells.exercise_of(source)]
    return {cell.exercise: cell.value for cell in parsed}


def choose(page, option):
    page.get_by_text("Mais opções").click()
    page.get_by_role("button", name=option).click()


def test_a_lesson_reads_like_a_page(server, page, axe, references):
    page.set_viewport_size({"width": 390, "height": 800})
    faults, figures = [], []
    page.on("pageerror", lambda error: faults.append(error))
    page.on("console", lambda said: said.type == "error" and faults.append(said.text))
    page.on("request", lambda request: "/imagens/" in request.url and figures.append(request.url))
    server.open(page, PERMISSIONS)
    assert faults == []
    assert [url.split("/")[3] for url in figures] == ["files"]
    page.wait_for_function("[...document.images].every((image) => image.naturalWidth)")
    assert page.evaluate(SCROLL) == 0
    expect(page.locator("em", has_text="Run All Cells")).to_be_hidden()
    assert widget(page, "permissoes").bounding_box()["width"] > 350
    assert page.locator(".cm-editor, .jp-Toolbar, #menu-panel").filter(visible=True).count() == 0
    for scheme, light in (("dark", "false"), ("light", "true")):
        page.emulate_media(color_scheme=scheme)
        expect(page.locator("body")).to_have_attribute("data-jp-theme-light", light)
        expect(page.locator("#jupyterlab-splash")).to_have_count(0)
        assert axe(page) == []

    count = page.locator(".jp-Cell").count()
    page.get_by_role("heading", level=1).dblclick()
    for key in ("Enter", "d", "d", "y", "b"):
        page.keyboard.press(key)
    expect(page.get_by_role("heading", level=1)).to_be_visible()
    assert page.locator(".jp-Cell").count() == count

    answer(page, "permissoes", references["permissoes"])
    for option in ("Limpar as saídas", "Reiniciar os exercícios", "Executar tudo"):
        before = page.evaluate(SCROLL)
        old = widget(page, "permissoes").element_handle()
        choose(page, option)
        old.wait_for_element_state("hidden")
        wait_live(page)
        wait_saved(page, "permissoes")
        page.wait_for_function(f"Math.abs({SCROLL} - {before}) < 3")

    page.reload()
    wait_live(page)
    page.wait_for_function(f"Math.abs({SCROLL} - {before}) < 3")

    page.on("dialog", lambda dialog: pytest.fail("asked before leaving a saved lesson"))
    page.get_by_role("link", name="Passo 3").last.click()
    page.wait_for_url("**/notebooks/agentes/03_*")
    assert len(page.context.pages) == 1


def test_opening_runs_no_code_from_the_notebook(server, page, axe):
    planted = "open('ran.txt', 'w').close()\n"
    notebook = nbformat.v4.new_notebook(metadata={"kernelspec": KERNEL})
    notebook.cells = [
        nbformat.v4.new_code_cell(planted + cells.render("execucao", "sem metadados")),
        nbformat.v4.new_code_cell(planted, metadata={"aurora": {"role": "example"}}),
        nbformat.v4.new_code_cell("6 * 7", metadata={"aurora": {"role": "tinker"}}),
    ]
    nbformat.write(notebook, server.folder / "alterado.ipynb")
    server.open(page, "alterado.ipynb")
    expect(widget(page, "execucao").locator("input")).to_have_value("sem metadados")
    expect(page.get_by_text("42", exact=True)).to_have_count(0)

    run = page.get_by_role("button", name="Executar este código")
    keys = Keyboard(page)
    keys.press(page.get_by_role("button", name="Editar este código"))
    page.keyboard.press("End")
    page.keyboard.type(" * 10")
    page.keyboard.press("Escape")
    keys.press(run)
    expect(page.get_by_text("420", exact=True)).to_be_visible()
    expect(run).to_be_focused()
    assert axe(page) == []
    assert not (server.folder / "ran.txt").exists()


def test_a_reload_while_code_runs_says_so_and_offers_to_stop_it(server, page):
    endless = 'print("come" + "çou", flush=True)\nwhile True: pass'
    notebook = nbformat.v4.new_notebook(metadata={"kernelspec": KERNEL})
    notebook.cells = [
        nbformat.v4.new_code_cell(endless, metadata={"aurora": {"role": "tinker"}}),
        nbformat.v4.new_code_cell(cells.render("execucao", None)),
        nbformat.v4.new_markdown_cell("Texto.\n\n" * 60 + "[Releia](laco.ipynb#secao-Fim)"),
        nbformat.v4.new_markdown_cell("Texto.\n\n" * 60),
        nbformat.v4.new_markdown_cell("## Fim"),
    ]
    nbformat.write(notebook, server.folder / "laco.ipynb")
    server.open(page, "laco.ipynb")
    page.get_by_role("button", name="Executar este código").click()
    expect(page.get_by_text("começou", exact=True)).to_be_visible()
    page.reload()
    expect(page.locator(".course-bar")).to_contain_text("Há um código em execução")
    page.locator(".course-bar").get_by_role("button", name="Parar").click()
    answer(page, "execucao", "depois de parar")

    (link := page.get_by_role("link", name="Releia")).click()
    expect(page.get_by_role("heading", name="Fim")).to_be_in_viewport()
    page.go_back()
    expect(link).to_be_in_viewport()


def test_tabs_keep_each_others_answers(server, page, browser, references):
    server.open(page, CYCLE)
    tab = page.context.new_page()
    server.open(tab, CYCLE)
    answer(tab, "ciclo", references["ciclo"])
    wait_saved(page, "ciclo")  # it shows in the first tab by itself
    tab.close()

    # Another browser hears nothing from this one, so this page doesn't know of the change.
    path = server.folder / CYCLE

    def change_elsewhere(exercise, value):
        notebook = nbformat.read(path, 4)
        [cell] = [cell for cell in notebook.cells if cells.exercise_of(cell.source) == exercise]
        cell.source = cells.render(exercise, value)
        nbformat.write(notebook, path)

    change_elsewhere("registro", references["registro"])
    answer(page, "execucao", "primeira")
    others = {name: references[name] for name in ("ciclo", "registro")}
    assert stored(path) == {**others, "execucao": "primeira"}

    field = widget(page, "execucao").locator("input")
    change_elsewhere("execucao", "de lá")
    field.fill("daqui")
    expect(page.get_by_role("dialog")).to_contain_text("de lá")
    page.keyboard.press("Escape")
    expect(widget(page, "execucao").locator("[data-state=unsaved]")).to_be_visible()
    assert stored(path)["execucao"] == "de lá"
    page.get_by_role("button", name="Tentar de novo").click()
    page.get_by_role("button", name="Guardar a da outra").click()
    expect(field).to_have_value("de lá")
    wait_saved(page, "execucao")
    assert stored(path)["execucao"] == "de lá"

    change_elsewhere("execucao", "de lá, outra vez")
    field.fill("daqui, outra vez")
    page.get_by_role("button", name="Guardar a desta aba").click()
    wait_saved(page, "execucao")
    assert stored(path) == {**others, "execucao": "daqui, outra vez"}


def test_an_answer_outlasts_a_stopped_server_and_a_closed_tab(tmp_path, page, axe):
    with serve(tmp_path) as first:
        first.open(page, CYCLE)
    widget(page, "execucao").locator("input").fill("sem servidor")
    expect(widget(page, "execucao").locator("[data-state=unsaved]")).to_be_visible()
    expect(page.locator(".course-warning")).to_contain_text("não respondeu")
    assert axe(page, ".course-bar") == []
    assert page.evaluate("jupyterapp.shell.currentWidget.model.dirty")  # leaving would ask first
    with page.expect_download() as copy:
        page.get_by_role("button", name="Baixar cópia", exact=True).click()
    assert stored(copy.value.path())["execucao"] == "sem servidor"

    with serve(tmp_path, port=int(first.url.split(":")[2].split("/")[0])) as second:
        wait_saved(page, "execucao")
        expect(page.locator(".course-warning")).to_be_empty()
        assert stored(tmp_path / CYCLE)["execucao"] == "sem servidor"

        # The tab is closed before the save gets through, as a phone may do without asking.
        page.route("**/api/contents/**", lambda route: route.abort())
        widget(page, "execucao").locator("input").fill("aba fechada")
        page.close()
        page = page.context.new_page()
        page.goto(second.url)
        expect(page.get_by_role("link", name="Continuar")).to_be_visible()
        page.get_by_label("Nome completo").fill("Ana")
        page.get_by_label("Matrícula").fill("a1")
        page.get_by_role("button", name="Baixar o arquivo").first.click()
        page.get_by_role("dialog").locator("li", has_text="não foi salva").locator("a").click()
        expect(widget(page, "execucao").locator("input")).to_have_value("aba fechada")
        page.wait_for_function("!jupyterapp.shell.currentWidget.model.dirty")
        assert stored(tmp_path / CYCLE)["execucao"] == "aba fechada"


def wait_listening(port):
    for _ in range(TIMEOUT_MS // 100):
        with socket.socket() as probe:
            if probe.connect_ex(("127.0.0.1", port)) == 0:
                return
        time.sleep(0.1)
    raise AssertionError(f"nothing listens on port {port}")


def test_in_plain_jupyter_nothing_runs_on_open_and_widgets_save(server, page, references):
    options = {
        "ServerApp.ip": "127.0.0.1",
        "ServerApp.port": 0,
        "ServerApp.root_dir": server.folder,
        "IdentityProvider.token": "professor",
        "JupyterNotebookApp.expose_app_in_browser": True,
        "JupyterNotebookApp.extra_labextensions_path": extension_folder().parent,
    }
    command = [sys.executable, "-m", "notebook", "--no-browser", "--allow-root"]
    command += [f"--{name}={value}" for name, value in options.items()]
    with subprocess.Popen(command, stderr=subprocess.PIPE, encoding="utf-8") as teacher:
        try:
            assert any("is running at" in line for line in teacher.stderr)
            port = re.search(r":(\d+)/", next(teacher.stderr))[1]
            wait_listening(int(port))  # Jupyter says so before it is
            fetched = []
            page.on("request", lambda request: fetched.append(request.url))
            page.goto(f"http://127.0.0.1:{port}/notebooks/{PERMISSIONS}?token=professor")
            page.wait_for_function(IDLE)
            assert [url.split("/")[-1] for url in fetched if EXTENSION in url] == ["entry.js"]
            expect(page.locator("em", has_text="Run All Cells")).to_be_visible()
            assert page.locator(".aurora, .course-bar").count() == 0
            config = json.loads(page.locator("#jupyter-config-data").text_content())
            assert "auroraStudent" not in config

            page.evaluate("jupyterapp.commands.execute('notebook:run-all-cells')")
            changed = dict.fromkeys(
                references["permissoes"], next(iter(references["permissoes"].values()))
            )
            answer(page, "permissoes", changed)
            assert stored(server.folder / PERMISSIONS)["permissoes"] == changed

            second = page.context.new_page()
            second.goto(page.url)
            second.wait_for_function(IDLE)
            second.evaluate("jupyterapp.commands.execute('notebook:run-all-cells')")
            answer(second, "permissoes", references["permissoes"])
            expect(widget(page, "permissoes")).to_contain_text("Outra aba gravou")
            expect(widget(page, "permissoes").locator(".aurora-status")).to_contain_text(
                "NÃO SALVO"
            )
        finally:
            end(teacher)
