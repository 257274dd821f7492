"""The start page: progress, the summary, name and id, hand-in and restore."""

import json
import re
import shutil

import nbformat
import pytest
from playwright.sync_api import expect

from aurora.notebook import cells
from autograder.course import bundled
from tests.browser.driver import Keyboard, serve

ANA = {"name": "Ana D'Ávila <b>Souza</b>", "id": "2026/001"}


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with serve(tmp_path_factory.mktemp("curso")) as running:
        yield running


@pytest.fixture
def folder(server):
    """The student's notebooks, blank again."""
    shutil.copytree(bundled() / "notebooks", server.folder, dirs_exist_ok=True)
    return server.folder


def put(folder, answers, checked=None):
    for path in folder.glob("agentes/*.ipynb"):
        notebook = json.loads(path.read_bytes())
        for cell in notebook["cells"]:
            if (name := cells.exercise_of("".join(cell["source"]))) in answers:
                cell["source"] = cells.render(name, answers[name])
                if name in (checked or {}):
                    cell["metadata"]["aurora"]["checked"] = checked[name]
        path.write_text(json.dumps(notebook), encoding="utf-8")


def answers_in(*paths):
    sources = ["".join(c["source"]) for p in paths for c in json.loads(p.read_bytes())["cells"]]
    parsed = [cells.parse(source) for source in sources if cells.exercise_of(source)]
    return {cell.exercise: cell.value for cell in parsed if cell.value is not None}


def kept(folder):
    return answers_in(*folder.glob("agentes/*.ipynb"))


def visit(page, server):
    page.goto(server.url)
    page.wait_for_selector("[data-ready]")
    return page.locator("[data-assignment=agentes]")


def hand_in(answers, student=ANA, **about):
    about = {"format": 1, "edition": "hand-in", "assignment": "agentes", **about}
    notebook = nbformat.v4.new_notebook(metadata={"aurora": {**about, "student": student}})
    notebook.cells = [nbformat.v4.new_code_cell(cells.render(*each)) for each in answers.items()]
    return nbformat.writes(notebook)


def sign(page, student):
    page.get_by_label("Nome completo").fill(student["name"])
    page.get_by_label("Matrícula").fill(student["id"])
    page.get_by_role("button", name="Guardar nome").click()
    expect(page.locator("#student-status")).to_contain_text("Guardado")


def offer(page, content):
    content = content.encode() if isinstance(content, str) else content
    file = {"name": "entrega.ipynb", "mimeType": "application/octet-stream", "buffer": content}
    with page.expect_file_chooser() as chooser:
        page.get_by_role("button", name="Restaurar de um arquivo").click()
    chooser.value.set_files(file)
    return page.locator("#restore-status")


def test_the_page_needs_the_token(server, page):
    page.goto(server.url.split("?")[0])
    assert "/login" in page.url


def test_progress_summary_and_where_to_continue(server, folder, page, axe, references):
    page.set_viewport_size({"width": 390, "height": 800})
    unit = visit(page, server)
    assert "token" not in page.url
    expect(unit.locator(".lessons li")).to_have_count(7)
    expect(page.locator("#resume a")).to_have_text("Começar o curso")

    done = {
        name: references[name] for name in ("classificacao", "permissoes", "barreiras", "ciclo")
    }
    missed = [{"label": "consultar fonte", "reread": "O contrato do agente"}]
    results = {
        "classificacao": {"fraction": 1, "review": False, "missed": []},
        "permissoes": {"fraction": 2 / 3, "review": False, "missed": missed},
    }
    put(folder, {**done, "relato": "Curto demais."}, results)
    visit(page, server)
    expect(unit.locator(".tally")).to_have_text("4 de 11 exercícios respondidos")
    expect(unit.locator("[data-group=mastered] li")).to_have_count(1)
    expect(unit.locator("[data-group=review]")).to_contain_text("67% de acerto. Releia “O contr")
    expect(unit.get_by_role("link", name="O contrato do agente")).to_have_attribute(
        "href", re.compile(r"02_permissoes\.ipynb#secao-")
    )
    expect(unit.locator("[data-group=unchecked] li")).to_have_count(3)
    assert page.evaluate("document.documentElement.scrollWidth") == 390
    for scheme in ("light", "dark"):
        page.emulate_media(color_scheme=scheme)
        assert axe(page) == []

    page.get_by_role("link", name="Continuar de onde parei").click()
    page.wait_for_selector("[data-course=open]")
    assert page.url.endswith("04_ciclo_e_registro.ipynb#exercicio-execucao")
    expect(page.locator("[data-role=answer]").nth(1)).to_be_in_viewport()


def test_handing_in_by_keyboard(server, folder, page, axe, references):
    answers = {**references, "relato": "Curto.", "execucao": None, "ciclo": None}
    answers["permissoes"] = dict(list(references["permissoes"].items())[:1])
    put(folder, answers)
    stops = nbformat.read(folder / "agentes/05_paradas.ipynb", 4)
    stops.cells = [
        nbformat.v4.new_markdown_cell(cell.source) if cells.exercise_of(cell.source) else cell
        for cell in stops.cells
    ]
    nbformat.write(stops, folder / "agentes/05_paradas.ipynb")  # as a stray "m" would
    before = kept(folder)
    unit, keys = visit(page, server), Keyboard(page)
    download = unit.get_by_role("button", name="Baixar o arquivo de entrega")
    keys.press(download)
    expect(page.get_by_label("Nome completo")).to_be_focused()
    keys.type(page.get_by_label("Nome completo"), ANA["name"])
    keys.type(page.get_by_label("Matrícula"), "../x y")
    page.keyboard.press("Enter")
    expect(page.locator("#student-status")).to_contain_text("sem espaços")
    keys.type(page.get_by_label("Matrícula"), ANA["id"])
    page.keyboard.press("Enter")
    expect(page.locator("#student-status")).to_contain_text(f"Guardado: {ANA['name']}")
    for path in folder.glob("*/*.ipynb"):
        assert json.loads(path.read_bytes())["metadata"]["aurora"]["student"] == ANA

    visit(page, server)
    keys.press(download)
    gaps = page.get_by_role("dialog").locator("li")
    expect(gaps).to_contain_text(["1 de 3 itens", "em branco", "em branco", "6 de 160 caracteres"])
    assert gaps.count() == 4
    for scheme in ("light", "dark"):
        page.emulate_media(color_scheme=scheme)
        assert axe(page) == []
    with page.expect_download() as file:
        keys.press(page.get_by_role("button", name="Baixar assim mesmo"))
    assert file.value.suggested_filename == "entrega-agentes-2026_001.ipynb"
    notebook = nbformat.read(file.value.path(), 4)
    nbformat.validate(notebook)
    assert notebook.metadata.aurora.student == ANA
    assert len(notebook.cells) == 1 + 11
    assert "<b>" not in notebook.cells[0].source
    assert answers_in(file.value.path()) == before == kept(folder)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_restoring_on_another_device(server, folder, page, encoding):
    answers = {"execucao": "não executada", "relato": 'Linha 1\n"Linha" \\ 2'}
    visit(page, server)
    status = offer(page, hand_in(answers).encode(encoding))
    expect(page.get_by_role("dialog")).to_contain_text(f"O arquivo é de {ANA['name']}")
    assert kept(folder) == {}
    page.get_by_role("button", name="É meu, continuar").click()
    expect(status).to_have_text("Respostas restauradas: 2.")
    assert kept(folder) == answers
    expect(page.get_by_label("Nome completo")).to_have_value(ANA["name"])


def test_restoring_never_replaces_an_answer_unasked(server, folder, page):
    mine = {"execucao": "minha", "correcao": "só aqui"}
    theirs = {"execucao": "do arquivo", "relato": "novo", "correcao": None}
    visit(page, server)
    sign(page, ANA)
    put(folder, mine)
    visit(page, server)
    for choice, outcome, expected in [
        ("Cancelar", "Nada foi alterado", mine),
        ("Manter as daqui", "Mantidas como estavam aqui: 1", {**mine, "relato": "novo"}),
        ("Trocar pelas", "Já estavam iguais: 1", {**theirs, "correcao": "só aqui"}),
    ]:
        status = offer(page, hand_in(theirs))
        page.get_by_role("button", name=choice).click()
        expect(status).to_contain_text(outcome)
        assert kept(folder) == expected

    status = offer(page, hand_in({"ciclo": ["x"]}, {"name": "Bruno Lima", "id": "b2"}))
    expect(page.get_by_role("dialog")).to_contain_text("Bruno Lima")
    page.keyboard.press("Escape")
    expect(status).to_have_text("Nada foi alterado.")
    assert "ciclo" not in kept(folder)


def test_a_foreign_or_damaged_file_changes_nothing(server, folder, page):
    put(folder, {"execucao": "minha"})
    before = {path: path.read_bytes() for path in folder.glob("*/*.ipynb")}
    good = hand_in({"relato": "texto"})
    visit(page, server)
    for content, cause in [
        (b"", "está danificado"),
        ("null", "não é uma entrega deste curso"),
        (good[:-40], "está danificado"),
        ('{"cells": [null]}', "não é uma entrega deste curso"),
        (b"%PDF-1.7\n\xff\xfe", "está danificado"),
        (nbformat.writes(nbformat.v4.new_notebook()), "não tem exercícios deste curso"),
        (hand_in({"relato": None}), "não tem nenhuma resposta"),
        (hand_in({"de_outro_curso": "x"}), "não tem exercícios deste curso"),
        (hand_in({"relato": "texto"}, format=2), "versão mais nova"),
    ]:
        status = offer(page, content)
        expect(status).to_contain_text(cause)
        expect(status).to_contain_text("“entrega.ipynb”")
    assert {path: path.read_bytes() for path in before} == before


def test_a_damaged_lesson_is_named_before_the_hand_in(server, folder, page, references):
    put(folder, references)
    (folder / "agentes/02_permissoes.ipynb").write_text('{"cells": [', encoding="utf-8")
    unit = visit(page, server)
    expect(page.locator("#problem")).to_contain_text("02_permissoes.ipynb está danificado")
    page.get_by_label("Nome completo").fill("Ana")
    page.get_by_label("Matrícula").fill("a1")
    unit.get_by_role("button", name="Baixar").click()
    expect(page.get_by_role("dialog")).to_contain_text("02_permissoes: ficará de fora")
