"""Review by criterion in Chromium, on a question of the teacher's own."""

import re
from collections import Counter

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook
from playwright.sync_api import expect

from autograder.desk.desk import Desk
from tests.autograder import classroom as room
from tests.autograder import rain
from tests.autograder.classroom import export_class
from tests.autograder.panel.running import Client, start

TEXTS = rain.TEXTS[:40]  # so that fifty decisions cross from one criterion to the other


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    server = start("teach", tmp_path_factory.mktemp("casa"))
    yield server
    server.stop()


@pytest.fixture
def course(tmp_path):
    return rain.new_course(tmp_path)


def graded(course):
    term = Desk(course.root).term()
    return term.results(term.begun[0]).graded


def open_inbox(page, server, course):
    Client(server).open(course)
    page.goto(server.url.replace("/inicio", "/revisao"))


def shown(page):
    """The criterion and the text on screen."""
    case = page.locator("#case")
    return case.get_attribute("data-id").split("/")[1], page.locator("#text").text_content()


def press_truth(page):
    criterion, text = shown(page)
    page.keyboard.press("s" if (met := rain.ANSWERS[text][criterion]) else "n")
    return {(criterion, text): met}


def open_criteria(page, server, course):
    open_inbox(page, server, course)
    page.get_by_role("link", name="Revisar por critério").click()
    expect(page.locator("#case")).to_be_visible()


def saved(page):
    expect(page.locator("#saving")).to_have_text("Salvo")


def test_fifty_key_presses_survive_back_a_second_tab_a_restart_and_a_regrade(page, course, request):
    def review():
        request.addfinalizer((started := start("review", "--course", course.root)).stop)
        return started

    rain.grade(course, TEXTS)
    server, errors, loads, decided = review(), [], [], {}
    page.on("pageerror", errors.append)
    stale = page.context.new_page()
    stale.add_init_script("addEventListener('focus', (e) => e.stopImmediatePropagation(), true)")
    open_criteria(stale, server, course)
    open_criteria(page, server, course)
    expect(page).to_have_title("Revisão por critério · Ciências")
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

    page.get_by_role("link", name="← Pendências").click()
    expect(page.locator("main")).to_contain_text("30 decisões")
    page.go_back()
    expect(page.locator("#progress")).to_contain_text("30 ao todo")

    server.stop()
    decided |= press_truth(page)
    expect(page.locator("#saving")).to_contain_text("NÃO SALVO")
    server = review()
    saved(page)
    server.stop()

    room.grade_class(None, course)
    export_class("csv", course)
    scores = [5 * sum(met for (_, t), met in decided.items() if t == text) for text in TEXTS]
    assert [row["score"] for row in rain.rows(course).values()] == scores
    assert (len(decided), errors) == (51, [])


def test_a_comment_reaches_one_student_and_only_a_saved_one_is_a_shortcut(page, server, course):
    rain.grade(course, [TEXTS[0]] * 3 + [TEXTS[1]] * 3)
    open_criteria(page, server, course)
    expect(page.locator("#authors")).to_contain_text("Texto de 3 estudantes")
    box, first = page.get_by_role("textbox"), shown(page)
    expect(box).to_have_count(1)
    one = page.locator("#authors a").first.inner_text()
    expect(box).to_have_accessible_name(re.compile(f"Comentário só para {one}"))
    page.keyboard.press("c")
    page.keyboard.type("Fulana, você copiou. Não? Sim.")
    page.get_by_role("button", name="Guardar como comentário pronto").click()
    expect(page.locator("#remarks")).to_contain_text("Tire o nome")
    assert shown(page) == first
    page.reload()
    expect(box).to_have_value("Fulana, você copiou. Não? Sim.")
    assert [s.person.name for s in graded(course) if s.entries[0].comment] == [one]

    page.keyboard.press("ArrowRight")
    page.keyboard.press("1")
    expect(box).to_have_value("")
    for text in ("Cite o sol.", "Cite as nuvens.", "Veja o texto de Número100."):
        box.fill(text)
        page.get_by_role("button", name="Guardar como comentário pronto").click()
        expect(page.locator("#remarks")).to_contain_text(text)
    box.fill("")
    page.get_by_role("button", name="Apagar o comentário pronto 1").click()
    expect(page.locator("#remarks kbd")).to_have_text(["2", "3"])
    with page.expect_navigation():
        page.get_by_label("Ocultar nomes").click()
    expect(page.locator("#remarks kbd")).to_have_text(["2"])
    page.keyboard.press("ArrowRight")
    page.keyboard.press("2")
    page.get_by_text("Comentar também").click()
    page.get_by_role("button", name="Repetir o primeiro").click()
    saved(page)
    assert not re.search("Fulana|Número", page.content())
    comments = Counter(
        (s.entries[0].answer == first[1], s.entries[0].comment) for s in graded(course)
    )
    assert comments == {
        (True, "Fulana, você copiou. Não? Sim."): 1,
        (True, ""): 2,
        (False, "Cite as nuvens."): 3,
    }


def test_z_restores_the_verdict_before_and_shows_whose_and_the_rest_is_settled(
    page, server, course, axe
):
    rain.grade(course, rain.TEXTS)
    open_criteria(page, server, course)
    first, author = shown(page), page.locator("#authors a").inner_text()
    for key in ("s", "ArrowLeft", "n"):
        page.keyboard.press(key)
    saved(page)
    for before, score in (("sim", 5), ("sem decisão", None)):
        page.goto(f"{server.base}/revisao/criterios?criterio=chuva/condensacao")
        expect(page.locator("#case")).to_be_visible()
        page.keyboard.press("z")
        expect(page.locator("#message")).to_contain_text(f"de {author} voltou a “{before}”")
        assert shown(page) == first
        (entry,) = (s.entries[0] for s in graded(course) if s.person.name == author)
        assert entry.score == score if score else entry.result is entry.machine
    expect(page.locator("#undo")).to_be_disabled()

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
    scores = {e.answer: e.score for s in graded(course) for e in s.entries}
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


def test_ordinary_nbgrader_cells_are_marked_one_after_another(page, server, course):
    files = {f"101/{name}": book for name, book in rain.hand_in("Ana", "101", None).items()}
    for name in ("extra1.ipynb", "extra2.ipynb"):  # whose cells have the same names
        source = ordinary_notebook("Vapor que condensa.", "x = 2")
        nbformat.write(source, course.root / "source" / rain.NAME / name)
        files[f"101/{name}"] = ordinary_notebook(f"<b>Água</b> de {name}", "x = 1 + 1")
    room.grade_class(room.deliver(course.root / "turma.zip", files), course)
    open_inbox(page, server, course)
    expect(page.locator(".case")).to_have_count(4)
    page.goto(f"{server.base}/revisao/proxima")
    for name, text, mark in [
        ("extra1.orvalho", "<b>Água</b> de extra1", "3,5"),
        ("extra1.teste", "x = 1 + 1", "2"),
        ("extra2.orvalho", "<b>Água</b> de extra2", "1"),
        ("extra2.teste", "x = 1 + 1", "0"),
    ]:
        page.wait_for_url(f"**#exercicio-{name}")
        card = page.locator(f'[data-exercise="{name}"]')
        expect(card).to_contain_text(text)
        card.get_by_label("Comentário").fill(f"Sobre {name}.")
        card.get_by_label("Nota", exact=True).fill(mark)
        card.get_by_role("button", name="Confirmar").click()
    expect(page.locator("main")).to_contain_text("Nada aguarda")
    (standing,) = graded(course)
    assert standing.score == 6.5
    marked = [entry for entry in standing.entries if entry.question.kind]
    assert [e.comment for e in marked] == [f"Sobre {e.question.exercise}." for e in marked]
