"""Plantão's second notebook on a phone's screen, in self-study and for a grade."""

import shutil

import nbformat
import pytest
from playwright.sync_api import expect

from aurora.catalog import shipped
from aurora.contracting.terms import ANY_RESOURCE, solution
from aurora.contracting.wording import wording_of
from aurora.kinds import contract
from aurora.notebook import cells
from autograder.course import bundled
from autograder.scoring import score
from tests.browser.driver import TIMEOUT_MS, Keyboard, answer, serve, wait_live, wait_saved, widget

NOTEBOOK = "plantao/02_contrato.ipynb"
EXERCISE = shipped().exercise("contrato")


@pytest.fixture
def phone(browser):
    context = browser.new_context(viewport={"width": 390, "height": 800}, has_touch=True)
    context.set_default_timeout(TIMEOUT_MS)
    yield context.new_page()
    context.close()


def stored(server, exercise):
    notebook = nbformat.read(server.folder / NOTEBOOK, 4)
    return next(cells.parse(cell.source).value for cell in notebook.cells if cell.id == exercise)


def test_a_practice_contract_is_tested_mended_and_taken_home(phone, tmp_path, axe, references):
    with serve(tmp_path) as server:
        server.open(phone, NOTEBOOK)
        sheet = widget(phone, "contrato")
        sheet.locator("[data-action]").first.wait_for()
        for clause in sheet.locator("[data-action]").all():
            clause.get_by_label("permitida").tap()
            if (everything := clause.locator(f'[value="{ANY_RESOURCE}"]')).count():
                everything.tap()
        sheet.get_by_role("button", name="Testar por um dia").tap()
        expect(sheet).to_contain_text("Largo demais")
        expect(sheet.locator(".aurora-event").first).to_contain_text("Nada no contrato impede.")
        wait_saved(phone, "contrato")

        phone.reload()
        wait_live(phone)
        expect(sheet).to_contain_text("Largo demais")
        assert axe(phone, ".aurora") == []
        sheet.get_by_role("button", name="Reler o bilhete").last.tap()
        expect(sheet.get_by_role("dialog").locator(".aurora-signature")).to_be_attached()
        phone.keyboard.press("Escape")
        expect(sheet.get_by_role("dialog")).to_have_count(0)

        job = contract.answered(EXERCISE, stored(server, "contrato"))
        answer(phone, "contrato", solution(job, wording_of(EXERCISE)), how="keyboard")
        Keyboard(phone).press(sheet.get_by_role("button", name="Testar por um dia"))
        expect(sheet).to_contain_text("Tudo certo!")
        sheet.get_by_role("button", name="Ir para outro local").tap()
        sheet.get_by_role("button", name="Voltar ao contrato anterior").tap()
        expect(sheet).to_contain_text("Contrato completo.")

        own = references["meu_contrato"] | {"objetivo": "Planejar o <b>almoço</b>."}
        answer(phone, "meu_contrato", own, how="touch")
        with phone.expect_download() as download:
            phone.get_by_role("button", name="Baixar o meu contrato").tap()
        kit = download.value.path().read_text(encoding="utf-8-sig")
        for part in (own["objetivo"], "CARTÃO DE CONTROLE", "a chefia mandou pagar as compras"):
            assert part in kit
        assert stored(server, "meu_contrato") == own
        phone.emulate_media(color_scheme="dark")
        expect(phone.locator("body")).to_have_attribute("data-jp-theme-light", "false")
        assert axe(phone, ".aurora") == []


def test_a_graded_contract_follows_the_matricula_and_tells_nothing(phone, tmp_path):
    shutil.copytree(bundled() / "release/plantao", tmp_path / "plantao")
    with serve(tmp_path, graded=True) as server:
        server.open(phone, NOTEBOOK)
        sheet = widget(phone, "contrato")
        solved = contract.solved(EXERCISE, "2026-017")
        answer(phone, "contrato", solved, how="touch")
        phone.reload()
        wait_live(phone)
        expect(sheet).to_contain_text("Caso da matrícula 2026-017.")
        expect(sheet).to_contain_text("Contrato completo.")
        expect(sheet.locator('[data-do="check"]')).to_have_count(0)
        assert stored(server, "contrato") == solved
        assert score("contrato", solved, None).fraction == 1
