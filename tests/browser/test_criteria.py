"""Review by criterion in Chromium, on a question of the teacher's own."""

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook
from playwright.sync_api import expect

from autograder.grading.exports.run import export_class
from autograder.grading.gradebook import Settings
from autograder.review.desk import Desk
from tests.autograder import classroom as room
from tests.autograder.review import rain
from tests.browser.reviewing import start_review

TEXTS = rain.TEXTS[:40]  # so that fifty decisions cross from one criterion to the other


@pytest.fixture
def review(tmp_path):
    """Start the server on a class. Starting it again stops the one before."""
    course, running = rain.new_course(tmp_path), []

    def start(texts=()):
        if texts:
            rain.grade(course, texts)
        while running:
            running.pop().stop()
        running.append(start_review(course))
        return running[0]

    yield course, start
    for server in running:
        server.stop()


def shown(page):
    """The criterion and the text on screen."""
    case = page.locator("#case")
    return case.get_attribute("data-id").split("/")[1], page.locator("#text").text_content()


def press_truth(page):
    criterion, text = shown(page)
    page.keyboard.press("s" if (met := rain.ANSWERS[text][criterion]) else "n")
    return {(criterion, text): met}


def open_criteria(page, server):
    page.goto(server.url)
    page.get_by_role("link", name="Revisar por critério").click()
    expect(page.locator("#case")).to_be_visible()


def saved(page):
    expect(page.locator("#saving")).to_have_text("Salvo")


def test_fifty_key_presses_survive_back_a_second_tab_a_restart_and_a_regrade(page, review, axe):
    course, start = review
    server, errors, loads, decided = start(TEXTS), [], [], {}
    page.on("pageerror", errors.append)
    stale = page.context.new_page()
    stale.add_init_script("addEventListener('focus', (e) => e.stopImmediatePropagation(), true)")
    open_criteria(stale, server)
    open_criteria(page, server)
    expect(page).to_have_title("Revisão por critério · Ciências")
    assert axe(page) == []
    assert shown(stale) == shown(page)

    page.on("framenavigated", loads.append)
    for _ in range(50):
        decided |= press_truth(page)
    saved(page)
    assert (len(decided), loads) == (50, [])

    stale.keyboard.press("n" if decided[shown(stale)] else "s")
    expect(stale.locator("#message")).to_contain_text("outra aba")
    expect(stale.locator("#progress")).to_contain_text("30 ao todo")
    stale.close()

    page.get_by_role("link", name="Fila de revisão").click()
    expect(page.locator("main")).to_contain_text("30 decisões")
    page.go_back()
    expect(page.locator("#progress")).to_contain_text("30 ao todo")

    server.stop()
    decided |= press_truth(page)
    expect(page.locator("#saving")).to_contain_text("NÃO SALVO")
    server = start()
    saved(page)
    server.stop()

    room.grade_class(None, course)
    export_class("csv", course)
    scores = [5 * sum(met for (_, t), met in decided.items() if t == text) for text in TEXTS]
    assert [row["score"] for row in rain.rows(course).values()] == scores
    assert (len(decided), errors) == (51, [])


def test_undo_comments_hidden_names_and_settling_the_rest(page, review, axe):
    course, start = review
    open_criteria(page, start(rain.TEXTS))
    desk = Desk(Settings.load(course), [rain.NAME])

    expect(page.locator("#authors")).to_contain_text("Fulana", use_inner_text=True)
    page.get_by_label("Ocultar nomes").check()
    first = shown(page)
    page.keyboard.press("c")
    page.keyboard.type("Sim, cite o sol.")
    page.keyboard.press("Escape")
    assert shown(page) == first
    page.keyboard.press("s")
    second = shown(page)
    page.keyboard.press("1")
    page.keyboard.press("z")
    assert shown(page) == first
    page.keyboard.press("c")
    page.keyboard.press("End")
    page.keyboard.type(" E o mar.")
    page.reload()  # before the pause after which typing is saved
    expect(page.locator("#progress")).to_contain_text("240 ao todo")
    assert "Fulana" not in page.locator("body").inner_text()
    comments = {e.answer: e.comment for s in desk.results(rain.NAME).graded for e in s.entries}
    assert comments[first[1]] == "Sim, cite o sol. E o mar."
    assert comments[second[1]] == "Sim, cite o sol."

    offer, decided = page.get_by_role("button", name="Completar as restantes"), {}
    while not offer.is_visible():
        with page.expect_response(lambda response: "restante" in response.url):
            decided |= press_truth(page)
    assert len(decided) < 60
    page.set_viewport_size({"width": 390, "height": 800})
    page.emulate_media(color_scheme="dark")
    assert page.evaluate("document.documentElement.scrollWidth") == 390
    assert axe(page) == []
    offer.click()
    expect(page.locator("#message")).to_contain_text(f"completadas: {120 - len(decided)}")
    assert shown(page)[0] == "condensacao"
    scores = {e.answer: e.score for s in desk.results(rain.NAME).graded for e in s.entries}
    assert scores == {text: 5 * met["evaporacao"] for text, met in rain.ANSWERS.items()}


def ordinary_notebook(essay, code):
    def flags(name, **own):
        unset = dict.fromkeys(("grade", "solution", "locked", "task"), False)
        return {"nbgrader": unset | {"schema_version": 3, "grade_id": name} | own}

    cells = [
        new_markdown_cell("O que é o orvalho?"),
        new_markdown_cell(essay, metadata=flags("orvalho", grade=True, solution=True, points=4)),
        new_code_cell(code, metadata=flags("conta", solution=True)),
        new_code_cell("assert x == 2", metadata=flags("teste", grade=True, locked=True, points=2)),
    ]
    return new_notebook(cells=cells)


def test_ordinary_nbgrader_cells_are_marked_one_after_another(page, review, axe):
    course, start = review
    files = {f"101/{name}": book for name, book in rain.hand_in("Ana", "101", None).items()}
    for name in ("extra1.ipynb", "extra2.ipynb"):  # whose cells have the same names
        source = ordinary_notebook("Vapor que condensa.", "x = 2")
        nbformat.write(source, course.root / "source" / rain.NAME / name)
        files[f"101/{name}"] = ordinary_notebook(f"<b>Água</b> de {name}", "x = 1 + 1")
    room.grade_class(room.deliver(course.root / "turma.zip", files), course)
    page.goto(start().url)
    page.get_by_role("link", name="Revisar uma a uma").click()
    for name, text, mark in [
        ("extra1.orvalho", "<b>Água</b> de extra1", "3,5"),
        ("extra1.teste", "x = 1 + 1", "2"),
        ("extra2.orvalho", "<b>Água</b> de extra2", "1"),
        ("extra2.teste", "x = 1 + 1", "0"),
    ]:
        page.wait_for_url(f"**/#exercicio-{name}")
        card = page.locator(f'[data-exercise="{name}"]')
        expect(card).to_contain_text(text)
        card.get_by_label("Comentário").fill(f"Sobre {name}.")
        card.get_by_label("Nota", exact=True).fill(mark)
        if name == "extra2.teste":
            assert axe(page) == []
        card.get_by_role("button", name="Confirmar").click()
    expect(page.locator("main")).to_contain_text("nada aguarda")
    (standing,) = Desk(Settings.load(course), [rain.NAME]).results(rain.NAME).graded
    assert standing.score == 6.5
    marked = [entry for entry in standing.entries if entry.question.kind]
    assert [e.comment for e in marked] == [f"Sobre {e.question.exercise}." for e in marked]
