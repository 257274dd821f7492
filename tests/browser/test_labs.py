"""A student goes through the three labs on a phone."""

import nbformat
from playwright.sync_api import expect

from aurora.notebook import cells
from autograder.course import Course, bundled
from autograder.scoring import score
from tests.browser.driver import answer, serve, widget

LABS = Course(bundled()).assignment("laboratorios")


def choose(page, explorer, label, option):
    panel = page.locator(f'[data-explorer="{explorer}"]')
    panel.get_by_label(label).select_option(option)
    return panel


def run_last_tinker_cell(page):
    cell = page.locator('[data-role="tinker"]').last
    cell.get_by_role("button", name="Executar").click()
    return cell


def the_loop(page, references):
    panel = choose(page, "lab1_validacao", "Validação", "ligada")
    expect(panel).to_contain_text("Acesso negado")
    answer(page, "politica", references["politica"])
    for holder, note in [
        (page.locator('[data-explorer="lab1_relatorio"]'), "Nota: A política escolhia"),
        (run_last_tinker_cell(page), "Nota: O agente se repetiu porque"),
    ]:
        with page.expect_download() as download:
            holder.get_by_role("link", name="Baixar o relatório").click()
        assert note in download.value.path().read_text(encoding="utf-8")
    return "politica"


def the_store(page, references):
    panel = choose(page, "lab2_repeticao", "Chave", "tirada do caso")
    expect(panel).to_contain_text("1 crédito lançado")
    answer(page, "ordem", ["avisar", "cancelar", "liberar", "estornar"])
    widget(page, "ordem").get_by_role("button", name="Conferir").click()
    expect(widget(page, "ordem")).to_contain_text("Já tinha saído, sem volta: aviso ao cliente")
    answer(page, "ordem", ["liberar", "cancelar", "estornar", "avisar"])
    return "ordem"


def the_framework(page, references):
    expect(page.locator('[data-explorer="lab3_retomada"]')).to_contain_text("mensagens (2×)")
    panel = choose(page, "lab3_retomada", "Nosso controle", "ligado")
    expect(panel).to_contain_text("mensagens (1×)")
    expect(run_last_tinker_cell(page)).to_contain_text("O modelo disse: Pronto, enviei.")
    answer(page, "brechas", references["brechas"])
    return "brechas"


def test_a_student_explores_tinkers_answers_and_exports(page, axe, references, tmp_path):
    page.set_viewport_size({"width": 390, "height": 800})
    with serve(tmp_path) as server:
        for name, work in zip(LABS.notebooks, (the_loop, the_store, the_framework), strict=True):
            server.open(page, f"laboratorios/{name}.ipynb")
            exercise = work(page, references)
            assert axe(page, "[data-explorer]") == []
            saved = nbformat.read(tmp_path / "laboratorios" / f"{name}.ipynb", as_version=4)
            source = next(c.source for c in saved.cells if cells.exercise_of(c.source) == exercise)
            assert score(exercise, cells.parse(source).value, references[exercise]).fraction == 1
