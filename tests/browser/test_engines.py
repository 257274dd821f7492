"""The site in Firefox and in WebKit: answering, reloading, checking and handing in."""

import pytest

from tests.browser import engines
from tests.browser.teacher import aurora, grades

# Neither driver can follow a download, so the file is read from the link that starts it.
KEEP_DOWNLOAD = """(() => {
  const link = URL.createObjectURL;
  URL.createObjectURL = (blob) => (blob.text().then((text) => (window.saved = text)), link(blob));
})()"""
SAVED = '.aurora-status[data-state="saved"]'


@pytest.mark.parametrize("engine", [engines.firefox, engines.webkit], ids=["firefox", "webkit"])
def test_a_student_answers_reloads_checks_and_hands_in(engine, study_site, references, tmp_path):
    (profile := tmp_path / "perfil").mkdir()
    with engine(profile) as browser:
        browser.open(study_site.lesson("agentes/03_aprovacao.ipynb"))
        for item, option in references["barreiras"].items():
            browser.click(f'[data-exercise="barreiras"] [data-item="{item}"]')
            browser.click(f'[data-exercise="barreiras"] [data-option="{option}"]')
        browser.see(f'[data-exercise="barreiras"] {SAVED}')

        field = '[data-exercise="execucao"] [data-field="text"]'
        browser.open(lesson := study_site.lesson("agentes/04_ciclo_e_registro.ipynb"))
        browser.type(field, "não executada")
        browser.see(f'[data-exercise="execucao"] {SAVED}')
        browser.open(lesson)
        assert browser.wait(f"document.querySelector('{field}')?.value") == "não executada"
        browser.click('[data-exercise="execucao"] [data-do="check"]')
        shown = "document.querySelector('[data-exercise=execucao]').innerText"
        browser.wait(f"{shown}.includes('Tudo certo')")

        browser.open(study_site.url)
        browser.see("body[data-ready]")
        browser.evaluate(KEEP_DOWNLOAD)
        browser.type("#student-name", "Conceição Exemplo")
        browser.type("#student-id", "2026001")
        browser.click("#hand-in-0")
        browser.click("dialog[open] button:last-child")  # Baixar assim mesmo
        (tmp_path / "entrega.ipynb").write_text(browser.wait("window.saved"), encoding="utf-8")

    aurora("init", course := tmp_path / "curso")
    aurora("grade", tmp_path / "entrega.ipynb", "--course", course)
    [row] = grades(course, "agentes")
    assert (row["student_id"], row["name"]) == ("2026001", "Conceição Exemplo")
    assert float(row["score"]) == 12 + 4
