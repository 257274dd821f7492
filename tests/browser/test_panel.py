"""The teacher's panel in Chromium: a whole term, and every route."""

import csv
import json
import re
import zipfile
from urllib.parse import quote

import pytest
from openpyxl import load_workbook
from playwright.sync_api import expect

from autograder.course import Course
from autograder.panel.routes import handlers
from tests.autograder import classroom as room
from tests.autograder.panel.running import Client, start

ATTACK = "<script>window.ran=1</script><img src=x onerror=window.ran=1>"
FIRST = [name for name, notebook in room.HOME.items() if notebook < "04"]
SECOND = [name for name in room.KEY if name not in FIRST]
ROSTER = "Nome;Matrícula;Turma\nAna Silva;2027001;A\nBia Souza;2027002;A\nCaio Lima;2027003;A\n"


@pytest.fixture
def panel(tmp_path, page):
    """A panel on an empty folder. The test fails if a page throws, or turns to another host."""
    (tmp_path / "curso").mkdir()
    server, faults = start("teach", tmp_path / "curso"), []
    page.on("pageerror", faults.append)
    page.on("request", lambda sent: sent.url.startswith(server.base) or faults.append(sent.url))
    page.goto(server.url)
    yield server
    server.stop()
    assert faults == []


def press(page, name):
    page.get_by_role("button", name=name).locator("visible=true").first.click()


def visit(page, name):
    page.get_by_role("navigation", name="Painel").get_by_role("link", name=name).click()


def done(page, text):
    expect(page.locator(".toast")).to_contain_text(text)


def fill(within, **fields):
    for label, value in fields.items():
        within.get_by_label(label.replace("_", " ")).locator("visible=true").first.fill(value)


def drop(page, **files):
    visit(page, "Receber")
    page.get_by_label("Escolher arquivos").set_input_files(
        [
            {"name": name.replace("_", "."), "mimeType": "", "buffer": room.as_bytes(content)}
            for name, content in files.items()
        ]
    )
    expect(page.locator("h1")).to_have_text("O que chegou")


def download(page, name):
    with page.expect_download() as coming:
        page.get_by_role("link", name=name).click()
    return coming.value.path()


def week(blank, ana={}, bia={}):  # noqa: B006
    """A download from Moodle. All that isn't given here is the reference solution."""
    none, files = dict.fromkeys(blank), {}
    for n, (name, own) in enumerate({"Ana Silva": ana, "Bia Souza": bia}.items(), 1):
        files |= room.moodle(
            name, len(blank) * 10 + n, room.hand_in(name, f"202700{n}", **none | own)
        )
    return room.zipped(files)


def test_a_term_from_an_empty_folder_gives_the_grades_that_the_commands_give(page, panel, tmp_path):
    press(page, "Criar curso")
    page.get_by_role("link", name="Definir as tarefas").click()
    for step in "4567":
        page.get_by_label(f"Passo {step} ·").uncheck()
    fill(page, Título="Semana 1", Prazo="2020-03-10", Peso="muito")
    press(page, "Criar a tarefa")
    expect(page.get_by_role("alert")).to_have_text("Em “Peso”, escreva um número de 0 a 1000.")
    fill(page, Peso="40")
    press(page, "Criar a tarefa")
    done(page, "Nova tarefa: “Semana 1”")
    page.get_by_text("Nova tarefa", exact=True).click()
    fill(page, Título="Semana 2", Prazo="2020-03-17", Peso="60")  # the other steps come ticked
    press(page, "Criar a tarefa")
    done(page, "Semana 2")

    visit(page, "Perguntas")
    page.get_by_role("link", name="Fluxo fixo ou agente?").click()
    fill(page, Enunciado="Quem escolhe o próximo passo?")
    press(page, "Salvar a pergunta")
    done(page, "Pergunta alterada")
    visit(page, "Distribuir")
    press(page, "Cadernos")
    with zipfile.ZipFile(download(page, "Baixar semana1-cadernos.zip")) as handed:
        notebooks = sorted(name for name in handed.namelist() if name.endswith(".ipynb"))
        assert [name[8:10] for name in notebooks] == ["01", "02", "03"]
        assert "Quem escolhe o próximo passo?" in json.dumps(
            json.loads(handed.read(notebooks[0])), ensure_ascii=False
        )

    zips = {
        "s1_zip": week(SECOND, bia={FIRST[0]: None}),
        "s2_zip": week(FIRST, bia={"relato": room.DOUBTFUL}),
    }
    drop(page, **zips, lista_csv=ROSTER.encode("cp1252"))
    for said in ("Entregas de “Semana 1”", "Entregas de “Semana 2”", "A lista agora tem 3 pessoas"):
        expect(page.locator("main")).to_contain_text(said)
    page.get_by_role("link", name="Decidir 2 notas retidas").click()
    expect(page.locator(".case.current")).to_contain_text(room.DOUBTFUL)
    page.keyboard.press("n")
    page.keyboard.type("4,5\n")
    done(page, "Bia Souza, em “Relate a sua simulação”: 4,5 de 12")
    expect(page.locator(".case.current")).to_contain_text("igual ao gabarito")
    page.keyboard.press("t")
    expect(page.locator("main")).to_contain_text("Nada aguarda você")

    visit(page, "Turma")
    page.get_by_role("link", name="Caio Lima").click()
    page.get_by_text("Trabalho em papel").click()
    fill(page, Nota_da_tarefa="7,5", Motivo_da_nota="Fez em papel")
    press(page, "Lançar a nota")
    done(page, "nota 7,5 de 10")
    page.get_by_role("link", name="Semana 2").click()
    page.get_by_text("Novo prazo", exact=True).click()
    fill(page, Até_quando="2099-01-31", Motivo_do_prazo="Atestado")
    press(page, "Dar novo prazo")
    done(page, "novo prazo, 31/01/2099, 23:59")
    page.get_by_role("link", name="Anterior").click()
    page.get_by_text("Dispensa", exact=True).click()
    press(page, "Dispensar")
    done(page, "Bia Souza, em “Semana 2”: dispensa")
    page.locator(".toast").get_by_role("button", name="Desfazer").click()
    done(page, "Desfeito")

    visit(page, "Devolver")
    press(page, "Gerar as notas finais")
    table = download(page, "Baixar grades.csv").read_text(encoding="utf-8-sig")
    workbook = tmp_path / "notas.xlsx"
    workbook.write_bytes(download(page, "Baixar notas.xlsx").read_bytes())
    grades = {row["name"]: row["grade"] for row in csv.DictReader(table.splitlines())}
    # Bia has 21 of 26, and 66.5 of 74. Caio's second week is yet to come.
    assert {name: float(grade) for name, grade in grades.items()} == {
        "Ana Silva": 10,
        "Bia Souza": round(0.4 * 8.08 + 0.6 * 8.99, 2),
        "Caio Lima": 7.5,
    }

    twin = room.new_course(tmp_path / "pelos comandos")
    (twin.root / "avaliacao.toml").write_bytes((tmp_path / "curso/avaliacao.toml").read_bytes())
    (roster := tmp_path / "lista.csv").write_text(ROSTER, encoding="utf-8")
    for name, content in zips.items():
        (path := tmp_path / name.replace("_", ".")).write_bytes(content)
        room.aurora(twin, "grade", path, "--roster", roster)
    room.aurora(twin, "people", "mark", "2027002", "4,5", "--task=semana2", "--exercise=relato")
    room.aurora(twin, "holds", "accept", "--kind", "copy")
    room.aurora(twin, "people", "mark", "2027003", "7,5", "--task=semana1", "--reason=Fez em papel")
    room.aurora(twin, "people", "extend", "2027003", "2099-01-31", "--task=semana2")
    room.aurora(twin, "export", "final")
    assert table == (twin.root / "reports/final/grades.csv").read_text(encoding="utf-8-sig")
    theirs = load_workbook(twin.root / "reports/final/notas.xlsx").active
    assert list(load_workbook(workbook).active.values) == list(theirs.values)


def test_one_form_saves_after_staying_for_it_and_next_term_opens_by_itself(page, panel):
    press(page, "Criar curso")
    expect(page.locator(".toast")).to_be_visible()
    visit(page, "Regras")
    page.get_by_label("Desconto por dia").fill("5")
    page.evaluate("document.querySelectorAll('details').forEach((d) => (d.open = true))")
    fill(page, Título="Semana 1")
    with page.expect_event("dialog") as asking:
        press(page, "Criar a tarefa")
    asking.value.dismiss()
    expect(page.get_by_text("Salvo.")).to_be_visible()
    press(page, "Salvar as regras")
    done(page, "Regras de avaliação alteradas")

    page.goto(f"{panel.base}/cursos")
    page.locator('form[action="/cursos/proximo"] [name=nome]').fill("Outro semestre")
    press(page, "Começar")
    expect(page.locator("main")).to_contain_text("pronto para a nova turma")


def test_every_route_needs_the_token_and_every_page_is_accessible(page, panel, tmp_path, axe):
    routes = [(re.compile(path), kind, options) for path, kind, *options in handlers()]
    stranger = Client(panel, token=False)
    for path, *_ in routes:
        address = example(path)
        for method in ("GET", "POST", "PUT", "DELETE"):
            assert stranger.send(method, address, b"" if method != "GET" else None).status == 403
    for address in ("/api", "/api/contents", "/static/favicon.ico", "/login", "/logout", "/lab"):
        assert stranger.get(address).status == 403
        assert page.request.get(panel.base + address).status == 404

    reached, checked = set(), set()

    def check(address=None, status=200):
        if address:
            assert page.goto(panel.base + address).status == status, address
        for seen in filter(None, (address, page.url.removeprefix(panel.base))):
            path = re.split("[?#]", seen)[0]
            reached.add(next(route for route, *_ in routes if route.fullmatch(path)).pattern)
        expect(page.locator("#loading, fieldset:disabled").locator("visible=true")).to_have_count(0)
        if (content := page.locator("main").inner_text()) not in checked:
            checked.add(content)
            page.evaluate("document.querySelectorAll('details').forEach((d) => (d.open = true))")
            page.emulate_media(color_scheme=("light", "dark")[len(checked) % 2])
            assert page.locator("html").get_attribute("lang") == "pt-BR"
            assert page.evaluate("document.documentElement.scrollWidth") == 390, page.url
            assert page.evaluate("[window.ran, document.querySelector('[src=x]')]") == [None] * 2
            assert not re.search(
                r" --[a-z]|aurora [a-z]+|registro_corrigido", page.inner_text("main")
            )
            assert axe(page, "body") == [], page.url

    page.set_viewport_size({"width": 390, "height": 800})
    check()
    page.get_by_label("Um curso em branco").check()
    press(page, "Criar curso")
    expect(page.locator("h1")).to_have_text("Curso em branco")
    for address in ("/turma", "/perguntas", "/perguntas/nova", "/historico"):
        check(address)

    course = room.new_course(tmp_path / "outro")
    page.goto(f"{panel.base}/cursos")
    press(page, "Abrir outro")
    expect(page.locator("h1")).to_contain_text("Defina as tarefas")
    folder = '"><img src=x onerror=window.ran=1>'
    files = room.moodle("Ana Silva", 7, room.hand_in("Ana Silva", "1", relato=room.DOUBTFUL))
    attacker = room.hand_in(f"Bia {ATTACK}", "2", relato=f"{ATTACK} {room.DOUBTFUL}")
    drop(page, turma_zip=room.zipped(files | room.under(f"{folder}/", attacker)), nada_zip="x")
    check()
    page.goto(f"{panel.base}/revisao?tipo=copy")
    press(page, "Aceitar as 2 notas")
    done(page, "resultado aceito")
    check()
    expect(page.locator("main")).to_contain_text(ATTACK)
    student = page.get_by_role("link", name="Bia").first.get_attribute("href")
    page.goto(f"{panel.base}/devolver")
    press(page, "Gerar as notas finais")
    expect(page.locator("main")).to_contain_text("2 notas retidas ficaram de fora")
    check()
    with room.nbgrader_book(Course(course.root)) as book:
        id = book.find_submission_notebook("06_simulacao", "agentes", "1").id
    for address in (
        *("/", "/cursos", "/perguntas", "/perguntas/editar/relato", "/regras", "/distribuir"),
        *("/receber", "/revisao/criterios", "/revisao/proxima", "/turma/analise", student),
        *("/devolver", "/devolver?tarefa=agentes", "/copias", "/historico"),
        student.replace("?", "/devolutiva?"),
        *("/formgrader/manage_students", "/formgrader/gradebook/agentes/06_simulacao"),
        f"/formgrader/manage_students/{quote('1')}/agentes",
        *(f"/formgrader/submissions/{id}/{step}" for step in ("", "next", "prev_incorrect")),
    ):
        check(address)
    for address in ("/formgrader/submissions/nada/", "/formgrader/gradebook/nada", "/nada"):
        check(address, 404)
    pages = {
        path.pattern
        for path, _, options in routes
        if options and "get" in options[0] and not re.search("/api/|/baixar", path.pattern)
    }
    assert pages - reached == set()
    page.context.clear_cookies()
    check("/revisao", 403)
    expect(page.locator("main")).to_contain_text("endereço que aparece no terminal")


def example(route):
    """An address that a route takes."""
    address = route.pattern.replace(".*", "/x")
    address = re.sub(r"\[[^]]*\]\+|\.\+", "x", address).replace("\\", "")
    while "(" in address:
        address = re.sub(r"\((?:\?:)?([^()|]*)[^()]*\)\??", r"\1", address)
    address = address.replace("?", "")
    assert route.fullmatch(address)
    return address
