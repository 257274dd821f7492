"""A student goes through the three labs on a phone, on the local server and on the site."""

import nbformat
import pytest
from playwright.sync_api import expect

from aurora.notebook import cells
from autograder.course import Course, bundled
from autograder.scoring import score
from tests.aurora.labs.stand_in import SILENCE, calling, completion, serving
from tests.browser.driver import answer, serve, wait_live, widget

LABS = Course(bundled()).assignment("laboratorios")
LESSONS = [f"laboratorios/{name}.ipynb" for name in LABS.notebooks]
NOTE = 'Ele via "item" e \\n ignorava o "estado"'
KEY = "segredo-de-teste-123456"


def choose(page, explorer, label, option):
    panel = page.locator(f'[data-explorer="{explorer}"]')
    panel.get_by_label(label).select_option(option)
    return panel


def code_cell(page, holding):
    found = page.locator('[data-role="tinker"]').all()
    return next(cell for cell in found if holding in code_of(cell))


def code_of(cell):
    read = "(e) => e.value ?? [...e.children].map((line) => line.textContent).join('\\n')"
    return cell.get_by_label("Código em Python").evaluate(read)


def write(cell, code):
    cell.get_by_role("button", name="Editar").click()
    cell.page.keyboard.press("ControlOrMeta+a")
    cell.page.keyboard.insert_text(code)
    expect(cell.locator(".course-tinker-saved")).to_have_attribute("data-state", "saved")


def run(cell):
    cell.get_by_role("button", name="Executar").click()
    return cell


def stop(cell):
    cell.get_by_role("button", name="Parar").click()
    expect(cell).to_contain_text("A execução foi interrompida.")


def the_code_cells(page, axe):
    """In lab 1, wherever it is open: keep a note, stop two endless loops, err, and restore."""
    cell = code_cell(page, "loop.reflect")
    original = code_of(cell)
    noted = original.replace("O agente se repetiu porque...", NOTE)
    write(cell, noted)
    page.reload()
    wait_live(page)
    assert code_of(cell) == noted
    expect(run(cell)).to_contain_text(f"Nota: {NOTE}")

    write(cell, 'print("come" + "çou", flush=True)\nwhile True: pass')
    expect(run(cell)).to_contain_text("começou")
    stop(cell)
    write(cell, 'while True: print("de novo")')
    expect(run(cell)).to_contain_text("escrevia texto demais")
    write(cell, 'certo = 1\nnota = "ele disse "oi""')
    expect(run(cell)).to_contain_text("O Python não entendeu a linha 2. Confira se as aspas")
    write(cell, f'chave = "sk-{"a" * 20}"')
    expect(cell.get_by_role("alert")).to_contain_text("chave de acesso")
    assert axe(page, ".course-tinker") == []

    cell.get_by_role("button", name="Restaurar o original").click()
    page.get_by_role("dialog").get_by_role("button", name="Restaurar").click()
    expect(cell.get_by_role("button", name="Restaurar o original")).to_be_hidden()
    expect(cell.locator(".course-tinker-saved")).to_have_attribute("data-state", "saved")
    page.reload()
    wait_live(page)
    assert code_of(cell) == original


def the_loop(page, references):
    panel = choose(page, "lab1_validacao", "Validação", "ligada")
    expect(panel).to_contain_text("Acesso negado")
    answer(page, "avaliacao", references["avaliacao"])
    widget(page, "avaliacao").get_by_role("button", name="Conferir").click()
    expect(widget(page, "avaliacao")).to_contain_text("Certo: Pegar o agente Otimista")
    for holder, note in [
        (page.locator('[data-explorer="lab1_relatorio"]'), "Nota: A política escolhia"),
        (run(code_cell(page, "loop.reflect")), "Nota: O agente se repetiu porque"),
    ]:
        with page.expect_download() as download:
            holder.get_by_role("link", name="Baixar o relatório").click()
        assert note in download.value.path().read_text(encoding="utf-8")
    return "avaliacao"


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
    expect(panel).not_to_contain_text("gravado")
    expect(run(code_cell(page, "retomadas"))).to_contain_text("O modelo disse: Pronto, enviei.")
    the_real_model(code_cell(page, "with_model"))
    answer(page, "brechas", references["brechas"])
    return "brechas"


def the_real_model(cell):
    expect(run(cell)).to_contain_text("Nenhum modelo foi chamado")
    with serving(SILENCE, calling("consultar_fonte"), completion(f"Enviei. {KEY}")) as model:
        code = code_of(cell).replace('modelo = ""', 'modelo = "llama.cpp"')
        write(cell, code.replace('address=""', f'address="{model.address}"'))
        run(cell)
        assert model.asked.wait(60)
        stop(cell)
        expect(run(cell)).to_contain_text("O modelo disse: “Enviei. (chave omitida)”")
    assert model.received[-1][1]["Authorization"] == f"Bearer {KEY}"


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("LLAMA_API_KEY", KEY)
        with serve(tmp_path_factory.mktemp("labs")) as running:
            yield running


def test_a_student_explores_tinkers_safely_answers_and_exports(server, page, axe, references):
    page.set_viewport_size({"width": 390, "height": 800})
    for lesson, work in zip(LESSONS, (the_loop, the_store, the_framework), strict=True):
        server.open(page, lesson)
        if work is the_loop:
            the_code_cells(page, axe)
        exercise = work(page, references)
        assert axe(page, "[data-explorer]") == []
        saved = nbformat.read(server.folder / lesson, as_version=4)
        assert KEY not in str(saved)
        source = next(c.source for c in saved.cells if cells.exercise_of(c.source) == exercise)
        assert score(exercise, cells.parse(source).value, references[exercise]).fraction == 1


def test_code_cells_are_safe_to_play_with_on_the_site(study_site, phone, axe):
    phone.goto(study_site.lesson(LESSONS[0]))
    wait_live(phone)
    the_code_cells(phone, axe)


def test_on_the_site_lab_3s_panels_answer_from_the_recording(graded_site, phone):
    phone.goto(graded_site.lesson(LESSONS[2]))
    expect(phone.locator('[data-explorer^="lab3"]', has_text="Resultado gravado")).to_have_count(5)
    wait_live(phone)
    panel = choose(phone, "lab3_retomada", "Nosso controle", "ligado")
    expect(panel).to_contain_text("mensagens (1×)")
    expect(panel).to_contain_text("Resultado gravado")
    expect(run(code_cell(phone, "with_model"))).to_contain_text("abra o curso no computador")
