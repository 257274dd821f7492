"""The static site on a phone, under a sub-path, with nothing but its own host to talk to."""

import csv
import json
import random
import re
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest
from playwright.sync_api import expect

from aurora.catalog import shipped
from aurora.notebook import cells
from autograder.course import Course, bundled
from autograder.editions.init import init_course
from autograder.editions.local.scripts import joined
from autograder.editions.site.build import build_site
from autograder.study import check
from tests.browser.driver import answer, wait_saved, widget
from tests.browser.hosting import Site, hosting

CYCLE = "agentes/04_ciclo_e_registro.ipynb"
FROM_22_PX = re.compile(r"^(2[2-9]|[3-9]\d)")
FIXTURES = Path(__file__).parents[1] / "fixtures"


def go_home(page):
    page.get_by_role("link", name="← Início").tap()
    page.wait_for_selector("[data-ready]")
    return page.locator("[data-assignment=agentes]")


def hand_in(page, folder):
    """Download the lessons' file into a folder, whatever is missing, and return its path."""
    page.get_by_role("button", name="Baixar o arquivo de entrega Os sete").tap()
    with page.expect_download() as download:
        page.get_by_role("button", name="Baixar assim mesmo").tap()
    download.value.save_as(path := folder / download.value.suggested_filename)
    return path


def answers_in(path):
    sources = ["".join(cell["source"]) for cell in json.loads(path.read_bytes())["cells"]]
    parsed = [cells.parse(source) for source in sources if cells.exercise_of(source)]
    return {cell.exercise: cell.value for cell in parsed if cell.value is not None}


def test_after_one_visit_the_whole_course_is_done_with_no_server(
    host, graded_site, phone, references, tmp_path
):
    phone.goto(graded_site.url)
    expect(phone.locator("#offline")).to_contain_text("Pronto para usar sem internet")
    assert phone.context.new_cdp_session(phone).send("Page.getAppManifest")["errors"] == []
    host.dropping.add("/")

    phone.goto(graded_site.lesson(CYCLE).replace("/index.html", ""))  # with no last slash
    go_home(phone).get_by_role("link", name="Passo 1").tap()
    assignment = Course(bundled()).assignment("agentes")
    for number, notebook in enumerate(assignment.notebooks, 1):
        expect(phone.locator(".course-lesson h1")).to_contain_text(f"Passo {number}")
        phone.wait_for_function("[...document.images].every((image) => image.naturalWidth)")
        for question in (q for q in assignment.questions if q.notebook == notebook):
            answer(phone, question.exercise, question.reference, "touch")
            if question.exercise == "execucao":
                phone.reload()
                wait_saved(phone, "ciclo")
        assert phone.get_by_role("button", name="Conferir").count() == 0
        if number < 7:
            phone.get_by_role("link", name=f"Passo {number + 1}").last.tap()

    unit = go_home(phone)
    expect(unit.locator(".tally")).to_have_text("11 de 11 exercícios respondidos")
    expect(phone.locator("#resume")).to_contain_text("ir para a entregaDepois: Plantão")
    phone.get_by_label("Nome completo").fill("Conceição Araújo")
    phone.get_by_label("Matrícula").fill("2026001")
    with phone.expect_download() as download:
        unit.get_by_role("button", name="Baixar o arquivo de entrega").tap()
    download.value.save_as(tmp_path / "turma" / download.value.suggested_filename)

    init_course(course := tmp_path / "curso")
    grade = [sys.executable, "-m", "autograder", "grade", tmp_path / "turma", "--course", course]
    subprocess.run([*grade, "--assignment", "agentes"], check=True)
    with (course / "reports/agentes/grades.csv").open(encoding="utf-8-sig") as file:
        [row] = csv.DictReader(file)
    assert (row["student_id"], row["name"]) == ("2026001", "Conceição Araújo")
    assert row["held"] == "copy"  # she typed the reference texts
    assert float(row["score"]) == float(row["max_score"]) == 100


def test_the_graded_site_holds_no_key(graded_site, references):
    contents = {}
    for path in (path for path in graded_site.folder.rglob("*") if path.is_file()):
        contents[path.relative_to(graded_site.folder).as_posix()] = path.read_bytes()
        if path.name == "course.zip":
            with zipfile.ZipFile(path) as archive:
                contents |= {name: archive.read(name) for name in archive.namelist()}
    assert "aurora/content/exercises/relato/exercise.toml" in contents
    assert [name for name in contents if re.search("autograder|hints|rubric", name)] == []
    hints = re.findall(r'"([^"\n]{50})', shipped().text("exercises/classificacao/hints.toml"))
    assert hints
    for text in (references["relato"][:50], references["correcao"][:50], *hints):
        for spelling in (text, json.dumps(text)[1:-1]):
            assert [name for name, data in contents.items() if spelling.encode() in data] == []
    notebooks = [json.loads(contents[name]) for name in contents if name.endswith(".ipynb")]
    sources = ["".join(cell["source"]) for notebook in notebooks for cell in notebook["cells"]]
    answers = [cells.parse(source).value for source in sources if cells.exercise_of(source)]
    assert answers == [None] * len(references)


def test_answering_waits_for_no_python_and_dropped_downloads_are_retried(
    host, study_site, phone, references, axe
):
    host.dropping |= {"/python-", "04_ciclo_e_registro.ipynb.json", "ciclo.svg"}
    phone.goto(study_site.lesson(CYCLE))
    expect(phone.get_by_text("continua tentando sozinho")).to_be_visible()
    host.dropping.remove("04_ciclo_e_registro.ipynb.json")
    answer(phone, "execucao", references["execucao"], "touch")
    host.dropping.remove("ciclo.svg")
    phone.wait_for_function("[...document.images].every((image) => image.naturalWidth)")

    answer(phone, "ciclo", references["ciclo"], "touch")
    widget(phone, "ciclo").get_by_role("button", name="Conferir").tap()
    expect(widget(phone, "ciclo")).to_contain_text("Tudo certo")  # a closed one needs no Python
    widget(phone, "execucao").get_by_role("button", name="Conferir").tap()
    expect(phone.get_by_text("O Python está a caminho. Esta parte")).to_be_visible()
    for scheme in ("light", "dark"):
        phone.emulate_media(color_scheme=scheme)
        assert axe(phone) == []
    workers = []
    phone.on("worker", lambda worker: workers.append(worker))
    host.dropping.clear()
    expect(widget(phone, "execucao")).to_contain_text("Tudo certo")

    # The same Python then checks other lessons, which were never opened, with no server.
    go_home(phone)
    expect(phone.locator("#offline")).to_contain_text("Pronto para usar sem internet")
    host.dropping.add("/")
    for lesson, exercise in [("Passo 7", "correcao"), ("Laboratório 2", "confirmacao")]:
        phone.locator(".lessons").get_by_role("link", name=lesson).tap()
        answer(phone, exercise, references[exercise], "touch")
        widget(phone, exercise).get_by_role("button", name="Conferir").tap()
        expect(widget(phone, exercise).locator(".aurora-marks")).to_contain_text("Certo:")
        go_home(phone)
    expect(phone.locator("[data-group=mastered] li, [data-group=review] li")).to_have_count(4)
    assert len(workers) == 1
    assert sum(path.endswith(".wasm") for path in host.served) == 1


def test_recorded_verdicts_are_the_scorers_own(study_site, page, references):
    chance, cases = random.Random(1), []
    for lesson in study_site.folder.glob("lessons-*/*/*.ipynb.json"):
        outputs = (
            o for cell in json.loads(lesson.read_bytes())["cells"] for o in cell.get("outputs", ())
        )
        for shown in (o["widget"] for o in outputs if "verdicts" in o.get("widget", ())):
            spec = shipped().exercise(shown["state"]["exercise"]["id"])
            for _ in range(30):
                items = chance.sample(spec.items, len(spec.items))
                value = [item.id for item in items]
                if spec.kind != "ordering":
                    picked = items[: chance.randint(1, len(items))]
                    value = {item.id: chance.choice(item.options).id for item in picked}
                cases.append((shown["verdicts"], value, check(spec.id, references[spec.id], value)))
    assert len(cases) >= 5 * 30
    page.goto(study_site.url)
    replies = page.evaluate(
        """async ([script, cases]) => {
          const file = new Blob([script], { type: "text/javascript" });
          const { recordedReply } = await import(URL.createObjectURL(file));
          return cases.map(([verdicts, value]) => recordedReply(verdicts, value));
        }""",
        [joined("site/verdicts.js"), json.loads(json.dumps(cases))],
    )
    assert replies == json.loads(json.dumps([expected for *_, expected in cases]))


def test_text_follows_the_browsers_font_size(study_site, phone):
    phone.context.new_cdp_session(phone).send("Page.setFontSizes", {"fontSizes": {"standard": 24}})
    phone.goto(study_site.lesson(CYCLE))
    for text in (".course-text p", ".aurora-prompt", ".course-bar a", "#home section p"):
        expect(phone.locator(text).first).to_have_css("font-size", FROM_22_PX)
    assert phone.evaluate("document.documentElement.scrollWidth") == 390


def test_where_the_host_allows_it_the_address_needs_no_last_slash(host, graded_site, phone):
    host.headers["Service-Worker-Allowed"] = "/"
    phone.goto(graded_site.url)
    expect(phone.locator("#offline")).to_contain_text("Pronto para usar sem internet")
    host.dropping.add("/")
    phone.goto(graded_site.url.rstrip("/"))
    expect(phone.get_by_role("link", name="Começar o curso")).to_be_visible()


def test_back_from_releia_returns_to_the_exercise(study_site, phone, references):
    phone.goto(study_site.lesson(CYCLE))
    answer(phone, "ciclo", references["ciclo"][::-1], "touch")
    widget(phone, "ciclo").get_by_role("button", name="Conferir").tap()
    for _ in range(2):
        (link := widget(phone, "ciclo").locator(".aurora-marks a").last).tap()
        expect(link).not_to_be_in_viewport()
        phone.go_back()
        expect(link).to_be_in_viewport()


def test_a_changed_option_or_key_is_no_longer_answered_or_mastered(
    host, phone, references, tmp_path
):
    (tmp_path / "notebooks/agentes").mkdir(parents=True)
    for name in ("02_permissoes.ipynb", "04_ciclo_e_registro.ipynb"):
        shutil.copy(bundled() / "notebooks/agentes" / name, tmp_path / "notebooks/agentes")
    site = host.publish("mudado", tmp_path, graded=False)
    for lesson, exercise in [("agentes/02_permissoes.ipynb", "permissoes"), (CYCLE, "ciclo")]:
        phone.goto(site.lesson(lesson))
        answer(phone, exercise, references[exercise], "touch")
        widget(phone, exercise).get_by_role("button", name="Conferir").tap()
        expect(widget(phone, exercise)).to_contain_text("Tudo certo")
        wait_saved(phone, exercise)
    expect(go_home(phone).locator("[data-group=mastered] li")).to_have_count(2)

    def change(lesson, old, new):
        text = (path := tmp_path / "notebooks" / lesson).read_text(encoding="utf-8")
        old = json.dumps(old)[1:-1]
        assert old in text
        path.write_text(text.replace(old, json.dumps(new)[1:-1]), encoding="utf-8")

    change(CYCLE, '["propor", "verificar"', '["verificar", "propor"')
    file, option = (
        "exercises/permissoes/exercise.toml",
        next(iter(references["permissoes"].values())),
    )
    content = {file: shipped().text(file).replace(f'id = "{option}"', 'id = "nova"')}
    change("agentes/02_permissoes.ipynb", "aurora.prepare()", f"aurora.prepare({content!r})")
    host.publish("mudado", tmp_path, graded=False)
    phone.reload()
    expect(phone.locator(".lessons .state").first).to_have_text("Em andamento")
    expect(phone.locator("[data-group=unchecked] li")).to_have_count(2)
    phone.goto(site.lesson(CYCLE))
    wait_saved(phone, "ciclo")
    expect(widget(phone, "ciclo")).not_to_contain_text("Tudo certo")


def test_every_lesson_fits_240_px_with_no_error_and_no_missing_file(study_site, phone, axe):
    faults = []
    phone.on("console", lambda said: said.type == "error" and faults.append(said.text))
    phone.on("response", lambda reply: reply.status >= 400 and faults.append(reply.url))
    phone.set_viewport_size({"width": 240, "height": 600})
    phone.goto(study_site.url)
    phone.wait_for_selector("[data-ready]")
    assert axe(phone) == []
    width = "document.documentElement.scrollWidth"
    assert phone.evaluate(width) == 240
    for number in range(phone.locator(".lessons a").count()):
        phone.locator(".lessons a").nth(number).tap()
        phone.get_by_text("Mais opções").tap()
        assert phone.locator(".course-menu > div").bounding_box()["x"] >= 0
        phone.keyboard.press("Escape")
        assert (phone.url, phone.evaluate(width)) == (phone.url, 240)
        phone.emulate_media(color_scheme=("light", "dark")[number % 2])
        assert axe(phone) == []
        phone.go_back()
    assert faults == []


def test_each_stop_state_has_its_own_mark_in_a_lessons_text(graded_site, phone):
    phone.goto(graded_site.lesson("agentes/05_paradas.ipynb"))
    terms = phone.locator(".course-text td [data-term]")
    expect(terms).to_have_text([re.compile("^encerrado: ")] * 7)
    marks = terms.evaluate_all(
        "all => all.map((term) => getComputedStyle(term, ':before').content)"
    )
    assert len(set(marks)) == 7


def test_a_reload_and_back_keep_the_place(graded_site, phone):
    phone.goto(graded_site.lesson(CYCLE) + "#exercicio-registro")
    expect(widget(phone, "registro")).to_be_in_viewport()
    widget(phone, "execucao").locator("input").tap()
    top = "document.querySelector('[data-exercise=execucao]')?.getBoundingClientRect().top"
    before = phone.evaluate(top)
    phone.reload()
    phone.wait_for_function(f"Math.abs({top} - {before}) < 3")
    go_home(phone)
    phone.go_back()
    phone.wait_for_function(f"Math.abs({top} - {before}) < 3")
    phone.goto(graded_site.lesson("agentes/nao_existe.ipynb"))
    phone.wait_for_url(graded_site.url)
    expect(phone.get_by_role("link", name="Continuar de onde parei")).to_be_visible()


def test_a_rebuilt_site_reaches_the_student_and_keeps_the_answers(host, phone, tmp_path):
    lesson = tmp_path / "release" / CYCLE
    shutil.copytree(bundled() / "release/agentes", lesson.parent)
    site = host.publish("refeito", tmp_path, graded=True)
    phone.goto(site.lesson(CYCLE))
    answer(phone, "execucao", "a minha resposta", "touch")
    phone.wait_for_selector("#offline[data-state=ready]", state="attached")

    lesson.write_bytes(lesson.read_bytes().replace(b"# Passo 4", b"# Corrigido: Passo 4"))
    host.publish("refeito", tmp_path, graded=True)
    for connection in (set(), {"/"}):
        host.dropping |= connection
        phone.reload()
        expect(phone.locator(".course-lesson h1")).to_contain_text("Corrigido")
        expect(widget(phone, "execucao").locator("input")).to_have_value("a minha resposta")
        phone.wait_for_selector("#offline[data-state=ready]", state="attached")
    assert sum(path.endswith(".wasm") for path in host.served) == 1
    kept = phone.evaluate(
        "caches.open('aurora /turma/refeito/').then((c) => c.keys())"
        ".then((all) => all.map(({ url }) => url))"
    )
    assert sum(url.endswith(CYCLE) for url in kept) == 1


def upgraded(host, phone, released, name, graded):
    """Publish over a release's site. The fixtures are its list of entries and its storage."""
    folder = host.root / name
    folder.mkdir()
    shutil.copy(released / "aurora-site.json", folder)
    for entry in json.loads((folder / "aurora-site.json").read_bytes())["entries"]:
        (folder / entry).touch()
    phone.goto(f"{host.url}/{name}/index.html")
    phone.evaluate(
        """async ({ indexedDB: { name, version, work }, localStorage: items }) => {
          Object.assign(localStorage, items);
          const opening = indexedDB.open(name, version);
          opening.onupgradeneeded = () => {
            const table = opening.result.createObjectStore("work");
            for (const [path, record] of Object.entries(work)) table.put(record, path);
          };
          await new Promise((resolve) => (opening.onsuccess = resolve));
        }""",
        json.loads((released / "storage.json").read_bytes()),
    )
    build_site(folder, bundled(), graded=graded)
    return Site(folder, f"{host.url}/{name}/"), *released.glob("entrega-*.ipynb")


def test_a_site_from_the_second_release_keeps_its_answers_results_and_undo(host, phone, tmp_path):
    site, old = upgraded(host, phone, FIXTURES / "v2/site", "anterior", graded=False)
    phone.goto(site.url)
    phone.get_by_role("button", name="Sim, continuar como Conceição").tap()
    expect(phone.locator("[data-group=mastered] li")).to_have_count(1)
    new = hand_in(phone, tmp_path)
    assert answers_in(new) == answers_in(old)
    assert answers_in(new).keys() == {"ciclo", "execucao", "relato", "correcao"}
    assert b"# minha nota" in new.read_bytes()

    phone.get_by_role("button", name="Desfazer a restauração").tap()
    phone.get_by_role("button", name="Sim, desfazer").tap()
    expect(phone.locator("#restore-status")).to_contain_text("foi desfeita")
    phone.goto(site.lesson(CYCLE))
    expect(widget(phone, "execucao").locator("input")).to_have_value("antes de restaurar")
    expect(widget(phone, "ciclo")).to_contain_text("Tudo certo")


def test_a_site_from_the_first_release_is_upgraded_with_its_answers(host, phone, tmp_path):
    site, old = upgraded(host, phone, FIXTURES / "v1/site", "antigo", graded=True)
    assert not (site.folder / "extensions").exists()
    expected = answers_in(old)
    expected["relato"] += ", que a aba fechou sem salvar"  # it was only a draft
    phone.goto(site.lesson("agentes/06_simulacao.ipynb"))
    phone.get_by_role("button", name="Sim, continuar").tap()
    expect(widget(phone, "relato").locator("textarea")).to_have_value(expected["relato"])
    wait_saved(phone, "relato")
    expect(phone.get_by_label("Código em Python")).to_have_value(re.compile("# minha nota"))
    go_home(phone)
    new = hand_in(phone, tmp_path)
    assert (new.name, answers_in(new)) == (old.name, expected)
    assert expected.keys() == {"ciclo", "execucao", "relato"}

    phone.locator("#restore-file").set_input_files(old)
    phone.get_by_role("button", name="Trocar pelas do arquivo").tap()
    expect(phone.locator("#restore-status")).to_contain_text("restauradas: 1. Já estavam iguais: 2")


def test_a_page_whose_scripts_were_dropped_loads_again(host, graded_site, phone):
    host.dropping.add("/site.js")
    phone.goto(graded_site.lesson(CYCLE))
    expect(phone.get_by_text("A conexão caiu")).to_be_visible()
    host.dropping.clear()
    expect(widget(phone, "ciclo")).to_be_visible()


@pytest.mark.parametrize(("lacking", "told"), [("any", 0), ("timeout", 1)])
def test_an_older_browser_is_helped_or_told(graded_site, phone, lacking, told):
    phone.add_init_script(f"delete AbortSignal.{lacking}")
    phone.goto(graded_site.url)
    expect(phone.get_by_text("antigo demais")).to_have_count(told)
    assert phone.evaluate(
        """() => {
          const source = new AbortController();
          const signal = AbortSignal.any([new AbortController().signal, source.signal]);
          const before = signal.aborted;
          source.abort("why");
          return [before, signal.reason];
        }"""
    ) == [False, "why"]


def test_in_another_sites_frame_it_offers_a_tab_of_its_own(graded_site, page, tmp_path):
    frame = f'<iframe src="{graded_site.lesson(CYCLE)}" width="400" height="600"></iframe>'
    (tmp_path / "index.html").write_text(frame, encoding="utf-8")
    with hosting(tmp_path) as school:
        page.goto(school.url)
        with page.context.expect_page() as opened:
            page.frame_locator("iframe").get_by_role("link", name="em uma aba própria").click()
    expect(widget(opened.value, "ciclo")).to_be_visible()
    expect(opened.value.get_by_text("dentro de outro site")).to_have_count(0)


def test_blocked_then_full_storage_shows_as_not_saved(graded_site, phone, tmp_path):
    # What Chromium does when a site may keep no data, until the test allows it again.
    phone.add_init_script(
        """window.blocked = true;
        navigator.storage.persist = async () => (window.askedToPersist = true);
        for (const name of ["indexedDB", "localStorage", "sessionStorage", "caches"]) {
          const real = window[name];
          Object.defineProperty(window, name, { get() {
            if (window.blocked) throw new DOMException("denied", "SecurityError");
            return real;
          } });
        }"""
    )
    phone.goto(graded_site.lesson(CYCLE))
    warning, field = (
        phone.locator(".course-bar .course-warning"),
        widget(phone, "execucao").locator("input"),
    )
    expect(warning).to_contain_text("não deixa o curso guardar")  # before any work is at risk
    field.fill("não executada")
    unsaved = widget(phone, "execucao").locator("[data-state=unsaved]")
    expect(unsaved).to_be_visible()

    devtools = phone.context.new_cdp_session(phone)
    origin = {"origin": phone.evaluate("origin")}
    devtools.send("Storage.overrideQuotaForOrigin", {**origin, "quotaSize": 1})
    phone.evaluate("window.blocked = false")
    phone.get_by_role("button", name="Tentar de novo").tap()
    expect(warning).to_contain_text("O espaço deste navegador acabou")
    expect(unsaved).to_be_visible()

    go_home(phone)
    phone.get_by_label("Nome completo").fill("Ana")
    phone.get_by_label("Matrícula").fill("a1")
    assert answers_in(hand_in(phone, tmp_path)) == {"execucao": "não executada"}
    phone.go_back()

    devtools.send("Storage.overrideQuotaForOrigin", origin)
    wait_saved(phone, "execucao")
    expect(warning).to_be_empty()
    assert phone.evaluate("window.askedToPersist")


def test_two_tabs_on_plain_http_keep_each_others_answers(graded_site, phone):
    phone.context.add_init_script("delete Navigator.prototype.locks")
    tabs = {"execucao": phone, "registro": phone.context.new_page()}
    for exercise, tab in tabs.items():
        tab.goto(graded_site.lesson(CYCLE))
        # Both save at the same instant, with a write so slow that each would miss the other's.
        widget(tab, exercise).locator("input, textarea").evaluate(
            """(field) => {
              const open = indexedDB.open.bind(indexedDB);
              indexedDB.open = (...given) => {
                const [real, slow] = [open(...given), { get result() { return real.result; } }];
                real.onupgradeneeded = () => slow.onupgradeneeded();
                real.onsuccess = () => setTimeout(slow.onsuccess, 150);
                return slow;
              };
              (window.signal = new BroadcastChannel("agora")).onmessage = () => {
                field.value = "desta aba";
                field.dispatchEvent(new Event("input"));
              };
            }"""
        )
    phone.evaluate("new BroadcastChannel('agora').postMessage('')")
    for exercise, tab in tabs.items():
        wait_saved(tab, exercise)
    phone.reload()
    for exercise in tabs:
        expect(widget(phone, exercise).locator("input, textarea")).to_have_value("desta aba")
