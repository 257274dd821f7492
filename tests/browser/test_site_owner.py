"""Whose work it is: restoring, undoing, erasing and handing in on a device that people share."""

import json
import shutil

import nbformat
import pytest
from playwright.sync_api import expect

from autograder.course import bundled
from tests.browser.driver import answer, serve, widget
from tests.browser.test_shell_home import answers_in, hand_in, offer, sign
from tests.browser.test_site import CYCLE, go_home
from tests.browser.test_site import hand_in as download

ANA = {"name": "Ana Lima", "id": "a1"}
BIA = {"name": "Bia Reis", "id": "b2"}
ANAS = {"execucao": "da Ana", "correcao": "só a Ana fez"}
BIAS = {"execucao": "da Bia", "relato": "só a Bia fez"}


@pytest.fixture
def home(graded_site, phone):
    phone.goto(graded_site.url)
    phone.wait_for_selector("[data-ready]")
    return phone


def restore(page, answers, student, *choices):
    status = offer(page, hand_in(answers, student))
    for choice in choices:
        page.get_by_role("dialog").get_by_role("button", name=choice).tap()
    expect(status).not_to_be_empty()
    return status


def choose(page, *buttons):
    for name in buttons:
        page.get_by_role("button", name=name).tap()


def handed_in(page, folder):
    path = download(page, folder)
    return json.loads(path.read_bytes())["metadata"]["aurora"]["student"], answers_in(path)


def test_a_classmates_file_and_then_ones_own(home, tmp_path):
    expect(restore(home, ANAS, ANA, "Cancelar")).to_have_text("Nada foi alterado.")
    expect(home.get_by_label("Nome completo")).to_be_empty()
    restore(home, ANAS, ANA, "É meu")
    assert handed_in(home, tmp_path) == (ANA, ANAS)

    restore(home, BIAS, BIA, "É meu", "Não são minhas")
    expect(home.locator("#home")).not_to_contain_text("Ana Lima")
    assert handed_in(home, tmp_path) == (BIA, BIAS)
    choose(home, "Não é você?", "Continuar como Ana Lima")
    expect(home.locator("#who")).to_contain_text("Ana Lima")
    assert handed_in(home, tmp_path) == (ANA, ANAS)


def test_undoing_a_restore_is_asked_about_and_can_be_redone(home, tmp_path):
    restore(home, ANAS, ANA, "É meu")
    home.reload()
    choose(home, "Desfazer a restauração", "Cancelar")
    expect(home.locator("#restore-status")).to_have_text("Nada foi alterado.")
    choose(home, "Desfazer a restauração", "Sim, desfazer")
    expect(home.get_by_label("Nome completo")).to_be_empty()
    expect(home.get_by_role("link", name="Começar o curso")).to_be_visible()
    home.reload()
    choose(home, "Refazer a restauração")
    expect(home.locator("#restore-status")).to_have_text("A restauração foi refeita.")
    assert handed_in(home, tmp_path) == (ANA, ANAS)


def test_the_next_person_cannot_redo_someone_elses_restore(home):
    restore(home, ANAS, ANA, "É meu")
    choose(home, "Desfazer a restauração", "Sim, desfazer")
    expect(redo := home.get_by_role("button", name="Refazer a restauração")).to_be_visible()
    sign(home, BIA)
    expect(redo).to_be_hidden()


def test_whoever_opens_the_link_next_is_asked_and_works_apart(home, graded_site, axe, tmp_path):
    restore(home, ANAS, ANA, "É meu")
    carla = home.context.new_page()
    carla.goto(graded_site.lesson(CYCLE))
    expect(carla.get_by_role("dialog")).to_contain_text("Você é Ana?")
    expect(widget(carla, "execucao").locator("input")).to_be_empty()
    assert axe(carla) == []
    carla.keyboard.press("Escape")  # as Android's Back does: it is asked again
    choose(carla, "Sou outra pessoa")
    answer(carla, "execucao", "da Carla", "touch")
    carla.reload()
    expect(widget(carla, "execucao").locator("input")).to_have_value("da Carla")

    later = home.context.new_page()
    later.goto(graded_site.lesson(CYCLE))
    expect(later.get_by_role("dialog")).to_contain_text("a resposta sem nome")
    choose(later, "Continuar como Ana Lima")
    expect(widget(later, "execucao").locator("input")).to_have_value("da Ana")
    expect(later.locator(".course-bar")).to_contain_text("Respostas de Ana Lima")
    assert handed_in(home, tmp_path) == (ANA, ANAS)


def test_typing_another_name_takes_nobodys_answers_unasked(home, tmp_path):
    restore(home, ANAS, ANA, "É meu")

    def type_and_download(student, choice):
        home.get_by_label("Nome completo").fill(student["name"])
        home.get_by_label("Matrícula").fill(student["id"])
        choose(home, "Baixar o arquivo de entrega Os sete", choice)

    type_and_download(BIA, "Sou outra pessoa")
    expect(home.locator("#student-status")).to_contain_text("ficaram guardadas à parte")
    assert handed_in(home, tmp_path) == (BIA, {})
    sign(home, ANA)
    assert handed_in(home, tmp_path) == (ANA, ANAS)

    type_and_download(corrected := ANA | {"id": "a11"}, "só estou corrigindo")
    choose(home, "Voltar e responder")
    assert handed_in(home, tmp_path) == (corrected, ANAS)


@pytest.mark.parametrize("signs_first", [False, True])
def test_answers_with_no_name_do_not_slip_into_a_restored_file(
    graded_site, phone, tmp_path, signs_first
):
    phone.goto(graded_site.lesson("agentes/07_revisao.ipynb"))
    answer(phone, "correcao", "da Ana, ainda sem nome", "touch")
    go_home(phone)
    if signs_first:
        sign(phone, BIA)
    restore(phone, BIAS, BIA, *["É meu"] * (not signs_first), "Não são minhas")
    assert handed_in(phone, tmp_path) == (BIA, BIAS)
    choose(phone, "Não é você?", "a resposta sem nome")
    expect(phone.get_by_label("Nome completo")).to_be_empty()
    sign(phone, ANA)
    assert handed_in(phone, tmp_path) == (ANA, {"correcao": "da Ana, ainda sem nome"})


def test_another_courses_hand_in_is_named(home):
    status = offer(home, hand_in(ANAS, ANA, course="Química"))
    expect(home.get_by_role("dialog")).to_contain_text("é do curso “Química”")
    choose(home, "Cancelar")
    expect(status).to_have_text("Nada foi alterado.")
    older = json.loads(hand_in({"gelo": "frio"}, ANA))
    older["cells"].insert(0, {"cell_type": "markdown", "source": "# Água &#38; sal: entrega de a"})
    expect(offer(home, json.dumps(older))).to_contain_text("é do curso “Água & sal”")


def test_what_counts_as_answered_is_the_kinds_own_rule(home, references):
    tools = {
        name: {"filtro": "fora"} if row["filtro"] == "fora" else row
        for name, row in references["ferramentas"].items()
    }
    restore(home, {"chave": {"pedido": "entra"}, "ferramentas": tools}, ANA, "É meu")
    expect(home.locator("[data-assignment=laboratorios] .tally")).to_contain_text("2 de ")


def test_a_pasted_key_is_neither_stored_nor_handed_in(graded_site, phone, tmp_path):
    keys = [f"sk-proj-{'aB3' * 12}", "0f" * 16]
    phone.goto(graded_site.lesson("agentes/06_simulacao.ipynb"))
    phone.get_by_label("Código em Python").fill(f'x = "{keys[0]}"\nf(api_key="{keys[1]}")  # nota')
    answer(phone, "relato", f"Usei {keys[0]} aqui.", "touch")
    phone.get_by_text("Mais opções").tap()
    with phone.expect_download() as copy:
        choose(phone, "Baixar cópia desta lição")
    phone.reload()
    expect(widget(phone, "relato").locator("textarea")).to_have_value("Usei CHAVE_REMOVIDA aqui.")
    go_home(phone)
    sign(phone, ANA)
    for file in (copy.value.path(), download(phone, tmp_path)):
        text = file.read_text(encoding="utf-8")
        assert ("# nota" in text, [key for key in keys if key in text]) == (True, [])


@pytest.mark.parametrize(
    ("owner", "said"),
    [(None, "não diz de quem é"), ({"name": "Bia Reis", "id": ANA["id"]}, "é de Bia Reis")],
)
def test_a_doubtful_owner_is_asked_about(home, owner, said):
    sign(home, ANA)
    offer(home, hand_in(BIAS, owner))
    expect(home.get_by_role("dialog")).to_contain_text(said)


def test_the_dialogs_use_the_exercises_words(home, references):
    stops = references["paradas"]
    restore(home, {"paradas": stops}, ANA, "É meu")
    offer(home, hand_in({"paradas": dict.fromkeys(stops, "sem_progresso")}, ANA))
    text = home.get_by_role("dialog").text_content()
    assert "sem progresso" in text.lower()
    assert "_" not in text
    assert "caso a" not in text


def test_erasing_reaches_every_tab(home, graded_site):
    restore(home, ANAS, ANA, "É meu")
    lesson, other = home.context.new_page(), home.context.new_page()
    lesson.goto(graded_site.lesson(CYCLE))
    choose(lesson, "Sim, continuar")
    expect(widget(lesson, "execucao").locator("input")).to_have_value("da Ana")
    other.goto(graded_site.url)
    choose(other, "Sim, continuar")
    expect(other.get_by_label("Nome completo")).to_have_value(ANA["name"])

    home.get_by_role("button", name="Apagar as minhas respostas").tap()
    home.get_by_role("button", name="Apagar tudo").tap()
    for tab in (home, lesson, other):
        expect(tab.get_by_role("link", name="Começar o curso")).to_be_visible()
        expect(tab.get_by_label("Nome completo")).to_be_empty()
        expect(tab.locator("body")).not_to_contain_text("Ana Lima")
    lesson.go_back()
    lesson.goto(graded_site.lesson(CYCLE))
    answer(lesson, "execucao", "de quem veio depois", "touch")
    home.reload()
    expect(home.locator(".tally").first).to_have_text("1 de 11 exercícios respondidos")
    expect(home.get_by_label("Nome completo")).to_be_empty()
    assert "Ana" not in home.evaluate("JSON.stringify(localStorage)")


def test_a_double_tap_opens_one_dialog_and_other_assignments_ask_the_name_in_place(home, axe):
    labs = home.get_by_role("button", name="Baixar o arquivo de entrega Laboratórios")
    labs.evaluate("(button) => { button.click(); button.click(); }")
    dialog = home.get_by_role("dialog")
    dialog.get_by_label("Nome completo").fill(ANA["name"])
    home.keyboard.press("Enter")
    expect(dialog).to_contain_text("Escreva a sua matrícula")
    assert axe(home) == []
    dialog.get_by_label("Matrícula").fill(ANA["id"])
    home.keyboard.press("Enter")
    expect(dialog).to_contain_text("Ainda falta responder")
    assert home.locator("dialog").count() == 1
    with home.expect_download() as file:
        dialog.get_by_role("button", name="Baixar assim mesmo").tap()
    assert file.value.suggested_filename == "entrega-laboratorios-a1.ipynb"


def test_a_teachers_own_cells_go_from_the_site_to_the_hand_in_and_to_a_computer(
    host, phone, tmp_path
):
    shutil.copytree(bundled() / "release/agentes", tmp_path / "release/agentes")
    notebook = nbformat.read(path := tmp_path / "release" / CYCLE, 4)
    graded = {"solution": True, "grade": True, "points": 2, "locked": False, "schema_version": 3}
    notebook.cells += [
        nbformat.v4.new_markdown_cell(
            "YOUR ANSWER HERE", metadata={"nbgrader": {**graded, "grade_id": "opiniao"}}
        ),
        nbformat.v4.new_code_cell(
            "# YOUR CODE HERE\nraise NotImplementedError()",
            metadata={"nbgrader": {**graded, "grade_id": "conta"}},
        ),
    ]
    nbformat.write(notebook, path)
    phone.goto(host.publish("proprio", tmp_path, graded=True).lesson(CYCLE))
    written = {"opiniao": "Acho <b>útil</b>.", "conta": "print(6 * 7)"}
    for task, text in written.items():
        phone.locator(f"[data-task={task}] textarea").fill(text)
        expect(phone.locator(f"[data-task={task}]")).to_contain_text("✓ Salvo")
    phone.reload()
    expect(go_home(phone).locator(".tally")).to_have_text("2 de 13 exercícios respondidos")
    sign(phone, ANA)
    handed = nbformat.read(file := download(phone, tmp_path), 4)
    nbformat.validate(handed)
    own = [cell for cell in handed.cells if "notebook" in cell.metadata.get("aurora", {})]
    assert [(c.cell_type, c.source, c.metadata.nbgrader) for c in own] == [
        (cell.cell_type, text, cell.metadata.nbgrader)
        for cell, text in zip(notebook.cells[-2:], written.values(), strict=True)
    ]

    page = phone.context.browser.new_page()
    with serve(tmp_path / "release") as server:
        page.goto(server.url)
        page.wait_for_selector("[data-ready]")
        status = offer(page, file.read_bytes())
        page.get_by_role("button", name="É meu").click()
        expect(status).to_have_text("Respostas restauradas: 2.")
        page.goto(server.address(CYCLE))
        box = page.locator("[data-task=opiniao]")
        expect(box.locator("textarea")).to_have_value(written["opiniao"])
        box.locator("textarea").fill("Mudei de ideia.")
        expect(box).to_contain_text("✓ Salvo")
        sources = [cell.source for cell in nbformat.read(path, 4).cells[-2:]]
        assert sources == ["Mudei de ideia.", written["conta"]]
        page.close()
