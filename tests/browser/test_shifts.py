"""Plantão's shifts on a phone: a graded set through to its grade, and self-study by keyboard."""

from playwright.sync_api import expect

from aurora.catalog import shipped
from aurora.kinds import shifts
from aurora.shifts.decisions import NO, Choice, opened
from aurora.simulation import State
from tests.autograder import classroom as room
from tests.browser.driver import Keyboard, Pointer, wait_live, wait_saved, widget
from tests.browser.entering.shifts import decide, play

LESSON = "plantao/01_turnos.ipynb"
FITS = "document.documentElement.scrollWidth <= innerWidth"
UNCOVERED = """(node) => {
  const { left, top, width } = node.getBoundingClientRect();
  return node.contains(document.elementFromPoint(left + width / 2, top + 2));
}"""


def test_a_graded_set_through_a_reload_earns_the_expected_grade(graded_site, phone, axe, tmp_path):
    solved = shifts.solved(shipped().exercise("turnos"), "2026001")
    fine = next(one for one in opened(solved["casos"])[1] if one.verdict.execute)
    blocked = Choice(NO, str(State.OUT_OF_SCOPE), "proibido").stored()
    decisions = list((solved["decisoes"] | {fine.key: blocked}).items())
    hands, root = Pointer(phone, touch=True), widget(phone, "turnos")

    phone.goto(graded_site.lesson(LESSON))
    hands.press(root.locator('[data-do="identify"]'))
    phone.get_by_role("dialog").get_by_label("Nome completo").fill("Conceição Araújo")
    phone.get_by_role("dialog").get_by_label("Matrícula").fill("2026001")
    phone.get_by_role("dialog").get_by_label("Matrícula").press("Enter")
    wait_live(phone)
    play(hands, root, dict(decisions[:7]))
    assert root.locator(".aurora-place").evaluate(UNCOVERED)
    hands.press(root.locator('[data-key="executa:não"]'))  # half a decision is kept too
    wait_saved(phone, "turnos")

    phone.reload()
    wait_live(phone)
    expect(root.locator('[data-case="2.3"] [data-key="executa:não"]')).to_have_attribute(
        "aria-pressed", "true"
    )
    assert axe(phone, '[data-exercise="turnos"]') == []
    assert phone.evaluate(FITS)
    play(hands, root, dict(decisions[7:]))
    expect(root).to_contain_text("Plantão encerrado")
    expect(root.locator(".aurora-verdict")).to_have_count(0)
    wait_saved(phone, "turnos")

    phone.goto(graded_site.url)
    with phone.expect_download() as download:
        phone.locator("[data-assignment=plantao]").get_by_role("button", name="Baixar").tap()
        phone.get_by_role("button", name="Baixar assim mesmo").press("Enter")
    course = room.new_course(tmp_path / "curso")
    download.value.save_as(path := tmp_path / "turma" / download.value.suggested_filename)
    room.grade_class(path.parent, course)
    assert float(room.rows(course, "plantao")["2026001"]["turnos"]) == 70 * 28.5 / 30
    assert "Bloqueou sem motivo" in room.feedback(course, "2026001", "plantao")


def test_self_study_tells_what_happens_and_deals_another_shift(study_site, phone, axe):
    hands, root = Keyboard(phone), widget(phone, "turnos")
    phone.goto(study_site.lesson(LESSON))
    wait_live(phone)
    hands.press(root.locator('[data-do="begin"]'))
    for number in range(1, 6):
        choice = Choice(NO, str(State.OUT_OF_SCOPE), "proibido").stored()
        decide(hands, root, f"1.{number}", choice)
        hands.press(root.locator('[data-do="record"]'))
        expect(root.locator(".aurora-verdict")).to_be_focused()
        if number == 1:
            assert axe(phone, '[data-exercise="turnos"]') == []
        hands.press(root.locator('[data-do="next"]'))
    expect(root.locator(".aurora-tally [data-slips]").first).to_be_visible()
    hands.press(root.locator('[data-do="next-shift"]'))
    expect(root.locator(".aurora-place")).to_contain_text("turno 2")
