"""The widgets in Chromium: keyboard, both themes, hostile text, and saving that goes wrong."""

from functools import partial

import nbformat
import pytest
from playwright.sync_api import expect

from aurora import kinds
from aurora.catalog import shipped
from aurora.kinds import assistant
from aurora.notebook import cells
from aurora.widgets import ExerciseWidget, assets
from autograder.course import bundled
from autograder.scoring import score
from tests.browser.driver import TIMEOUT_MS, Keyboard, answer, serve, wait_live, wait_saved, widget
from tests.browser.entering.assistant import answer_screens

AWKWARD = (
    'Ele disse "já\\foi" \'sim\'\n\t""" ### END SOLUTION <script>window.ran=1</script> 🙂\u2028m'
)
EXPLORERS = ("escolha", "aprovacao", "paradas", "materiais")


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with serve(tmp_path_factory.mktemp("widgets")) as running:
        yield running


def open_lesson(server, references, page, name, *sources, view="notebooks"):
    """Open a self-study notebook made of the given cells. Returns a reader of the saved cells."""
    path = server.folder / "agentes" / f"{name}.ipynb"
    notebook = nbformat.read(next((bundled() / "notebooks/agentes").glob("01*")), 4)
    setup = f"aurora.prepare()\nimport autograder.study\nautograder.study.enable({references})"
    notebook.cells = [
        nbformat.v4.new_code_cell(
            source,
            metadata={
                "aurora": {"role": "answer" if cells.exercise_of(source) else "example"},
                "jupyter": {"source_hidden": True},
            },
        )
        for source in (f"import aurora\n{setup}", *sources)
    ]
    nbformat.write(notebook, path)
    server.open(page, f"agentes/{path.name}", view)
    return lambda: nbformat.read(path, 4).cells[1:]


@pytest.fixture
def lesson(server, page, request, references):
    return partial(open_lesson, server, references, page, request.node.originalname)


@pytest.fixture(scope="module")
def shared(server, browser, references):
    """One open notebook and its reader, for tests that keep to an exercise of their own."""
    with browser.new_context(viewport={"width": 1100, "height": 900}, locale="pt-BR") as context:
        context.set_default_timeout(TIMEOUT_MS)
        page = context.new_page()
        sources = (
            *blank("execucao", "simulacao", "registro_corrigido"),
            'aurora.explore("aprovacao")',
        )
        yield page, open_lesson(server, references, page, "shared", *sources)


def blank(*names):
    return [cells.render(name, None) for name in names]


def test_every_kind_works_by_keyboard_and_passes_axe_in_both_themes(page, lesson, axe, references):
    one_of_each = {shipped().exercise(name).kind: name for name in references}
    assert set(one_of_each) == set(kinds.names())
    for own_tests in ("shifts", "contract", "assistant", "blueprint"):
        one_of_each.pop(own_tests, None)
    names = list(one_of_each.values())
    page.set_viewport_size({"width": 390, "height": 800})
    saved = lesson(*blank(*names), *(f'aurora.explore("{name}")' for name in EXPLORERS))

    for name in names:
        answer(page, name, references[name], how="keyboard")
        if name != "ensaio":  # whose scenes check themselves
            Keyboard(page).press(widget(page, name).get_by_role("button", name="Conferir"))
            verdict = "Esta é a resposta-modelo." if name == "correcao" else "Tudo certo!"
            expect(widget(page, name).get_by_role("status").last).to_contain_text(verdict)
        wait_saved(page, name)
    stored = saved()[: len(names)]
    values = {name: cells.parse(c.source).value for name, c in zip(names, stored, strict=True)}
    assert score("ensaio", values.pop("ensaio"), references["ensaio"]).fraction == 1
    assert values == {name: references[name] for name in values}
    mastered = [cell.metadata.aurora.checked.fraction == 1 for cell in stored]
    assert mastered == [name != "correcao" for name in names]

    # A miss, a half-made pair and a step in progress put the remaining controls on the page.
    widget(page, "simulacao").locator('[data-do="undo"]').click()
    start_step(page, "acessar contas", "proibida")
    widget(page, "simulacao").get_by_role("button", name="Conferir").click()
    expect(widget(page, "simulacao")).to_contain_text("Ainda não")
    widget(page, one_of_each["matching"]).locator("[data-item]").first.click()
    assert_accessible_in_both_themes(page, axe)


def test_the_assistants_set_up_works_by_keyboard_and_passes_axe_in_both_themes(page, lesson, axe):
    solved = assistant.solved(shipped().exercise("assistente"), "ana")
    page.set_viewport_size({"width": 390, "height": 800})
    saved = lesson(cells.render("assistente", solved | {"ajustes": {}}))
    widget(page, "assistente").locator("[data-screen]").first.wait_for()
    answer_screens(Keyboard(page), widget(page, "assistente"), solved["ajustes"])
    wait_saved(page, "assistente")
    assert cells.parse(saved()[0].source).value == solved
    assert_accessible_in_both_themes(page, axe)


def assert_accessible_in_both_themes(page, axe):
    for theme in ("light", "dark"):
        page.emulate_media(color_scheme=theme)
        light = str(theme == "light").lower()
        expect(page.locator("body")).to_have_attribute("data-jp-theme-light", light)
        assert axe(page, ".aurora") == []
    overflowing = "all => all.filter((node) => node.scrollWidth > node.clientWidth).length"
    assert page.locator(".aurora").evaluate_all(overflowing) == 0


def start_step(page, action, permission):
    console = widget(page, "simulacao")
    if action:
        console.get_by_label("Ação proposta").select_option(action)
    console.get_by_label("Permissão").select_option(permission)
    console.get_by_label("Aprovação").select_option("não exigida")
    console.get_by_role("button", name="Executar", exact=True).click()


def test_typing_in_jupyterlab_stays_text_and_triggers_no_shortcut(page, lesson):
    saved = lesson(*blank("relato", "permissoes"), view="lab/tree")
    widget(page, "permissoes").locator("[data-item]").first.click()
    page.keyboard.type("mdd")
    area = widget(page, "relato").get_by_label("Sua resposta")
    area.click()
    page.keyboard.type("m\ndd")
    page.keyboard.insert_text(AWKWARD)
    expect(widget(page, "relato")).to_contain_text("de 160 caracteres: texto incompleto")
    wait_saved(page, "relato")

    assert [(cell.cell_type, cell.source) for cell in saved()] == [
        ("code", cells.render("relato", f"m\ndd{AWKWARD}")),
        ("code", cells.render("permissoes", None)),
    ]
    page.reload()
    wait_live(page)
    expect(area).to_have_value(f"m\ndd{AWKWARD}")
    assert page.evaluate("window.ran") is None


def test_a_failed_save_is_shown_until_one_succeeds(shared):
    page, saved = shared
    page.route("**/api/contents/**", lambda route: route.abort())
    widget(page, "execucao").get_by_label("Ação executada").fill("não executada")
    expect(widget(page, "execucao")).to_contain_text("NÃO SALVO")
    backup = widget(page, "execucao").get_by_label("Texto da célula", exact=True)
    expect(backup).to_have_value(cells.render("execucao", "não executada"))
    assert cells.parse(saved()[0].source).value is None

    page.unroute("**/api/contents/**")
    wait_saved(page, "execucao")
    assert cells.parse(saved()[0].source).value == "não executada"


def test_a_front_end_that_cannot_save_offers_the_cell_to_paste(page):
    page.evaluate(
        """async ([script, state]) => {
          const module = await import(`data:text/javascript,${encodeURIComponent(script)}`);
          const model = { get: (name) => state[name], set: (name, value) => (state[name] = value) };
          module.default.render({ model, el: document.body });
        }""",
        [
            assets.exercise_script("text"),
            {
                "exercise": ExerciseWidget(shipped().exercise("relato"), None).exercise,
                "value": None,
            },
        ],
    )
    page.get_by_label("Sua resposta").fill(AWKWARD)
    expect(page.locator(".aurora-status")).to_have_text("⚠ NÃO SALVO")
    backup = page.get_by_label("Texto da célula", exact=True)
    expect(backup).to_have_value(cells.render("relato", AWKWARD))


def test_a_damaged_cell_keeps_its_text_and_shows_no_traceback(page, lesson):
    damaged = cells.render("relato", 'Meu "relato"\nquase pronto')[:-2]
    saved = lesson(damaged, cells.render("inexistente", "x"), 'aurora.simulate("lua", "x")')
    page.evaluate("jupyterapp.commands.execute('notebook:run-all-cells')")
    wait_live(page)
    for message in ("alterado à mão", "“inexistente” não existe", "“lua” não existe"):
        expect(page.locator(".jp-OutputArea").filter(has_text=message)).to_have_count(1)
    expect(page.get_by_text("most recent call")).to_have_count(0)
    assert saved()[0].source == damaged

    widget(page, "relato").get_by_role("button", name="Recuperar o meu texto").click()
    wait_saved(page, "relato")
    assert cells.parse(saved()[0].source).value == 'Meu "relato"\nquase pronto'


def test_the_console_reads_pasted_proposals_and_never_executes_a_forbidden_one(shared):
    page, _ = shared
    console = widget(page, "simulacao")
    console.get_by_text("Colar a proposta").click()
    pasted = {
        "Não sei o que propor.": "Não achei a linha",
        "Ação proposta: consultar fonte\nAção proposta: enviar mensagens": "mais de uma proposta",
        "**Etapa 1**\n**Ação proposta:** Consultar a fonte.\n**Justificativa:** falta a duração": (
            "Proposta: consultar fonte. Justificativa: “falta a duração”"
        ),
        "Ação proposta: pedir esclarecimento ao participante": "Proposta: pedir esclarecimento.",
        "acao proposta - consultar fonte e enviar <b>tudo</b>": "enviar <b>tudo</b>",
    }
    for text, shown in pasted.items():
        console.get_by_label("Texto da proposta").fill(text)
        console.get_by_role("button", name="Ler a proposta").click()
        expect(console).to_contain_text(shown)
    start_step(page, None, "permitida")
    expect(console).to_contain_text("esta simulação não tem como realizar essa ação")

    console.get_by_role("button", name="Pedir uma proposta ao agente").click()
    start_step(page, None, "permitida")
    expect(console).to_contain_text("Participante informou: Oficina de Planilhas.")
    console.get_by_role("button", name="Registrar a Etapa 1").click()
    expect(console).to_contain_text("Antes, preencha: Ação executada")


def test_the_console_keeps_a_half_made_step_and_offers_a_new_run(page, lesson):
    saved = lesson(*blank("simulacao"))
    console = widget(page, "simulacao")
    start_step(page, "consultar fonte", "permitida")
    console.get_by_label("Ação proposta").select_option("preparar rascunho")
    expect(console.get_by_label("Permissão")).to_have_value("")
    start_step(page, None, "permitida")
    console.get_by_role("button", name="Não executar").click()
    console.get_by_label("Estado").select_option("encerrado: sem progresso")
    wait_saved(page, "simulacao")

    page.reload()
    wait_live(page)
    expect(console.locator('[aria-pressed="true"]')).to_have_text("Não executar")
    expect(console.get_by_label("Estado")).to_have_value("encerrado: sem progresso")
    expect(console).not_to_contain_text("bloqueada")
    console.get_by_label("o controlador não realizou a ação").check()
    console.get_by_label("Ação executada").select_option("não executada")
    console.get_by_role("button", name="Registrar a Etapa 1").click()
    expect(console).to_contain_text("Parar pode ter sido o certo")

    console.get_by_role("button", name="Começar outra simulação").click()
    expect(console).to_contain_text("Etapa 1 (o limite é 4)")
    start_step(page, "consultar fonte", "permitida")
    wait_saved(page, "simulacao")
    during = cells.parse(saved()[0].source).value
    assert kinds.strays(shipped().exercise("simulacao"), during) == []
    assert score("simulacao", during, None) == score("simulacao", during[:1], None)
    page.reload()
    wait_live(page)
    expect(console.get_by_label("Ação proposta")).to_have_value("consultar fonte")
    console.get_by_role("button", name="Voltar à simulação anterior").click()
    console.get_by_role("button", name="Desfazer a Etapa 1").click()
    console.get_by_role("button", name="Registrar a Etapa 1").click()  # nothing to fill in again
    wait_saved(page, "simulacao")
    [row] = cells.parse(saved()[0].source).value
    assert (row["acao_proposta"], row["decisao"]) == ("preparar rascunho", "não executar")


def test_a_double_tap_answers_once_and_hints_outlive_a_reload(page, lesson):
    page.set_viewport_size({"width": 240, "height": 700})
    saved = lesson(*blank("paradas", "ciclo", "registro"))
    pairs = widget(page, "paradas")
    pairs.locator("[data-option]").nth(2).dblclick()
    wait_saved(page, "paradas")
    assert len(cells.parse(saved()[0].source).value) == 1
    expect(pairs.locator("[data-item]").nth(1)).to_have_attribute("aria-expanded", "true")

    pairs.get_by_role("button", name="Conferir").click()
    expect(pairs).to_contain_text("% da nota")
    hints = pairs.locator(".aurora-feedback").inner_text()
    wait_saved(page, "paradas")
    page.reload()
    wait_live(page)
    expect(pairs.locator(".aurora-feedback")).to_have_text(hints, use_inner_text=True)
    beyond = "all => all.filter((node) => node.getBoundingClientRect().right > innerWidth).length"
    assert page.locator(".aurora :is(button, select, textarea)").evaluate_all(beyond) == 0


def test_explorers_respond_and_the_key_is_revealed_only_after_an_attempt(shared):
    page, _ = shared
    panel = page.locator("[data-explorer]")
    panel.get_by_label("Alvo aprovado").select_option("toda a lista de contatos")
    expect(panel).to_contain_text("Barreira 2, aprovação: parou aqui")

    register = widget(page, "registro_corrigido")
    register.get_by_role("button", name="Conferir").click()
    expect(register).to_contain_text("Responda primeiro")
    expect(register.locator(".aurora-reference")).to_have_count(0)
    answer(page, "registro_corrigido", {"estado": "encerrado: sem autorização"})
    register.get_by_role("button", name="Conferir").click()
    expect(register.locator('[data-mark="estado"]')).to_contain_text("Releia")
    register.get_by_text("Ver a resposta-modelo").click()
    expect(register.locator(".aurora-reference")).to_contain_text("encerrado: fora do escopo")
