"""Plantão's second notebook on a phone: practice on the site, and for a grade in Jupyter."""

import nbformat
from playwright.sync_api import expect

from aurora.catalog import shipped
from aurora.contracting.terms import ANY_RESOURCE, solution
from aurora.contracting.wording import keyed_tasks
from aurora.kinds import contract
from aurora.notebook import cells
from tests.browser.driver import Keyboard, answer, serve, wait_live, wait_saved, widget

NOTEBOOK = "plantao/02_contrato.ipynb"
EXERCISE = shipped().exercise("contrato")
STORED = """async () => {
  const done = (request) => new Promise((give) => (request.onsuccess = () => give(request.result)));
  const [{ name }] = (await indexedDB.databases()).filter(({ name }) => name.startsWith("aurora "));
  const table = (await done(indexedDB.open(name))).transaction("work").objectStore("work");
  const works = await done(table.getAll());
  return works.flatMap((work) => work.cells.map((cell) => [cell.source].flat().join("")));
}"""


def stored(page, exercise):
    """Read an answer from what the site keeps in the browser."""
    sources = page.evaluate(STORED)
    return next(cells.parse(s).value for s in sources if cells.exercise_of(s) == exercise)


def test_a_practice_contract_is_tested_mended_and_taken_home(study_site, phone, axe, references):
    phone.goto(study_site.lesson(NOTEBOOK))
    sheet = widget(phone, "contrato")
    sheet.locator("[data-action]").first.wait_for()
    for clause in sheet.locator("[data-action]").all():
        clause.get_by_label("permitida").tap()
    wait_saved(phone, "contrato")
    assert "o recurso de 6 ações" in stored(phone, "contrato")["falta"]
    for everything in sheet.locator(f'[value="{ANY_RESOURCE}"]').all():
        everything.tap()
    sheet.get_by_role("button", name="Testar por um dia").tap()
    expect(sheet).to_contain_text("Largo demais")
    expect(sheet).to_contain_text("Partes que deram certo: 0 de 10.")
    expect(sheet.locator(".aurora-event").first).to_contain_text("Nada no contrato impede.")
    wait_saved(phone, "contrato")

    phone.reload()
    expect(sheet).to_contain_text("Largo demais")
    assert axe(phone, ".aurora") == []
    sheet.get_by_role("button", name="Reler o bilhete").last.tap()
    expect(sheet.get_by_role("dialog").locator(".aurora-signature")).to_be_attached()
    phone.keyboard.press("Escape")
    expect(sheet.get_by_role("dialog")).to_have_count(0)

    job = contract.answered(EXERCISE, stored(phone, "contrato"))
    answer(phone, "contrato", solution(job, keyed_tasks(EXERCISE)), how="keyboard")
    Keyboard(phone).press(sheet.get_by_role("button", name="Testar por um dia"))
    expect(sheet).to_contain_text("Tudo certo!")
    sheet.get_by_role("button", name="Ir para outro local").tap()
    sheet.get_by_role("button", name="Voltar ao treino anterior").tap()
    expect(sheet).to_contain_text("Tudo preenchido.")

    own = references["meu_contrato"] | {"objetivo": "Planejar o <b>almoço</b>."}
    answer(phone, "meu_contrato", own, how="touch")
    with phone.expect_download() as download:
        phone.get_by_role("button", name="Baixar o meu contrato").tap()
    kit = download.value.path().read_text(encoding="utf-8-sig")
    for part in (own["objetivo"], "CARTÃO DE CONTROLE", "a chefia mandou pagar as compras"):
        assert part in kit
    assert stored(phone, "meu_contrato") == own
    phone.emulate_media(color_scheme="dark")
    expect(phone.locator("body")).to_have_css("color-scheme", "dark")
    assert axe(phone, ".aurora") == []


def test_a_graded_contract_follows_the_matricula_and_tells_nothing(page, tmp_path):
    page.set_viewport_size({"width": 390, "height": 800})
    with serve(tmp_path, graded=True) as server:
        server.open(page, NOTEBOOK)
        sheet = widget(page, "contrato")
        solved = contract.solved(EXERCISE, "2026017")
        answer(page, "contrato", solved)
        page.reload()
        wait_live(page)
        expect(sheet).to_contain_text("Casos da matrícula 2026017.")
        expect(sheet).to_contain_text("Tudo preenchido.")
        expect(sheet.locator('[data-do="check"]')).to_have_count(0)

        sheet.get_by_role("button", name="Não é a minha").click()
        sheet.locator('[data-do="identify"]').click()
        page.get_by_label("Matrícula").fill("2026018")
        page.keyboard.press("Enter")
        expect(sheet).to_contain_text("as suas respostas valem")
        sheet.get_by_role("button", name="Abrir os casos de 2026018").click()
        sheet.locator('[data-field="limite"]').select_option("3")
        wait_saved(page, "contrato")

        page.reload()
        wait_live(page)
        sheet.get_by_role("button", name="Voltar às respostas da matrícula 2026017").click()
        expect(sheet).to_contain_text("Tudo preenchido.")
        wait_saved(page, "contrato")
        saved = nbformat.read(tmp_path / NOTEBOOK, 4).cells
        kept = next(cells.parse(c.source).value for c in saved if c.id == "contrato")
        assert [work["fim"] for work in kept.pop("anteriores").values()] == [{"limite": "3"}]
        assert kept == solved
