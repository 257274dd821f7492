"""The feedback page and the class report, on a phone and in both themes."""

from tests.autograder import classroom as room
from tests.autograder.classroom import DOUBTFUL, KEY, hand_in


def test_the_pages_fit_a_phone_and_can_be_read_in_both_themes(tmp_path, page, axe):
    course = room.new_course(tmp_path)
    swapped = KEY["paradas"] | {"caso_e": "sem_autorizacao"}
    room.grade(course, hand_in("Ana", "1", "2026-03-02", paradas=swapped) | hand_in("Bia", "2"))
    room.grade(course, hand_in("Ana", "1", "2026-03-09", paradas=None, relato=DOUBTFUL), "b.zip")
    page.set_viewport_size({"width": 390, "height": 800})
    for path in ("feedback/1/agentes/devolutiva.html", "reports/agentes/relatorio.html"):
        page.goto((tmp_path / path).as_uri())
        page.evaluate("document.querySelectorAll('details').forEach((part) => part.open = true)")
        backgrounds = set()
        for theme in ("light", "dark"):
            page.emulate_media(color_scheme=theme)
            backgrounds.add(page.evaluate("getComputedStyle(document.body).backgroundColor"))
            assert axe(page) == []
        assert len(backgrounds) == 2
        assert page.evaluate("document.documentElement.scrollWidth") <= 390
