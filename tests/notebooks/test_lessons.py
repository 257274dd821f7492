"""The seven lessons: their shape, their links and feedback, and what they must not give away."""

import re
import tomllib
from collections import Counter
from pathlib import Path
from xml.etree import ElementTree

import nbformat
import pytest

from aurora.catalog import shipped
from aurora.folding import fold
from aurora.notebook import cells
from autograder.scoring import score

ROOT = Path(__file__).parents[2]
SOURCE = ROOT / "source" / "agentes"
FEEDBACK = ROOT / "content" / "exercises"
LESSONS = sorted(path.name for path in SOURCE.glob("*.ipynb"))
POINTS = [
    {"classificacao": 5},
    {"permissoes": 9},
    {"barreiras": 12},
    {"ciclo": 5, "execucao": 4, "registro": 7},
    {"paradas": 14},
    {"simulacao": 10, "relato": 12},
    {"registro_corrigido": 7, "correcao": 15},
]
STEP_OF = {name: step for step, points in enumerate(POINTS, 1) for name in points}
WITH_FEEDBACK = sorted(set(STEP_OF) - {"relato", "correcao"})
SVG = "{http://www.w3.org/2000/svg}"


def read(lesson, edition="source"):
    return nbformat.read(ROOT / edition / "agentes" / lesson, as_version=4).cells


def prose(lesson):
    return "\n\n".join(cell.source for cell in read(lesson) if cell.cell_type == "markdown")


def headings(lesson):
    return re.findall(r"^## (.+)$", prose(lesson), re.MULTILINE)


def with_role(role, notebook):
    return [cell for cell in notebook if cell.metadata.get("aurora", {}).get("role") == role]


def key(name):
    answers = with_role("answer", read(LESSONS[STEP_OF[name] - 1]))
    return next(cells.parse(cell.source).value for cell in answers if cell.id == name)


def feedback(name):
    return tomllib.loads((FEEDBACK / name / "hints.toml").read_text(encoding="utf-8"))["marks"]


def test_seven_lessons_are_worth_a_hundred_points():
    found = [
        {
            cell.metadata.nbgrader.grade_id.removesuffix("-nota"): cell.metadata.nbgrader.points
            for cell in with_role("test", read(lesson))
        }
        for lesson in LESSONS
    ]
    assert [lesson[:3] for lesson in LESSONS] == [f"0{step}_" for step in range(1, 8)]
    assert found == POINTS
    assert sum(sum(points.values()) for points in found) == 100


@pytest.mark.parametrize(("step", "lesson"), list(enumerate(LESSONS, 1)))
def test_every_lesson_has_the_same_shape(step, lesson):
    assert re.fullmatch(rf"# Passo {step} · .+\n\n\*\*Objetivo:\*\* .+", read(lesson)[0].source)
    landmarks = ["![", "\n## Exemplo: ", "\n## Sua vez", "\n## Resumo"]
    places = [prose(lesson).index(landmark) for landmark in landmarks]
    assert places == sorted(places)
    assert with_role("example", read(lesson))


def test_each_lesson_ends_on_a_link_to_the_next():
    links = [re.findall(r"(?<!!)\[([^]]+)\]\(([^)]+)\)", prose(lesson)) for lesson in LESSONS]
    titles = [prose(lesson).splitlines()[0].removeprefix("# ") for lesson in LESSONS]
    assert [found[-1] for found in links[:-1]] == [*zip(titles[1:], LESSONS[1:], strict=True)]
    assert (SOURCE / links[-1][-1][1]).resolve() == min((ROOT / "source/plantao").glob("*.ipynb"))


@pytest.mark.parametrize("lesson", LESSONS)
def test_every_mention_of_another_lesson_links_to_it(lesson):
    for step, target in re.findall(r"\bpasso (\d)(?:\]\(([^)]+)\))?", prose(lesson)):
        assert target == LESSONS[int(step) - 1]


@pytest.mark.parametrize("lesson", LESSONS)
def test_the_diagram_is_described_opaque_and_legible_on_a_phone(lesson):
    [(alt, path)] = re.findall(r"!\[([^]]*)\]\(([^)]+)\)", prose(lesson))
    svg = ElementTree.parse(SOURCE / path).getroot()
    _, _, width, height = svg.get("viewBox").split()
    background = svg.find(f"{SVG}rect")
    smallest = min(float(node.get("font-size")) for node in svg.iterfind(".//*[@font-size]"))
    assert len(alt) > 80
    assert svg.findtext(f"{SVG}desc") == alt
    assert (background.get("width"), background.get("height")) == (width, height)
    assert re.fullmatch(r"#[0-9a-f]{6}", background.get("fill"))
    assert all(text.get("textLength") for text in svg.iter(f"{SVG}text") if len(text.text) > 1)
    assert smallest * 300 / float(width) >= 12  # pixels, in the text column of a 390 px screen


def test_only_lessons_and_their_diagrams_ship_to_students():
    used = re.findall(r"\((imagens/[^)]+)\)", "".join(map(prose, LESSONS)))
    shipped = [path.relative_to(SOURCE).as_posix() for path in SOURCE.rglob("[!.]*.*")]
    assert {name for name in shipped if not name.startswith(".")} == {*LESSONS, *used}


@pytest.mark.parametrize("lesson", LESSONS)
def test_tables_have_at_most_three_columns(lesson):
    rows = [line for line in prose(lesson).splitlines() if line.startswith("|")]
    assert [row for row in rows if row.count("|") > 4] == []


@pytest.mark.parametrize("name", STEP_OF)
def test_every_section_to_reread_is_one_that_the_student_has_passed(name):
    seen = Counter(
        heading if step == STEP_OF[name] else f"Passo {step} · {heading}"
        for step, lesson in enumerate(LESSONS[: STEP_OF[name]], 1)
        for heading in headings(lesson)
    )
    misses = score(name, "Não sei responder. " * 20, key(name)).marks
    marks = feedback(name).values() if name in WITH_FEEDBACK else ()
    wanted = {
        shipped().exercise(name).reread,
        *(mark["reread"] for mark in marks if "reread" in mark),
    }
    wanted |= {miss.reread for miss in misses}
    assert {heading: seen[heading] for heading in wanted} == dict.fromkeys(wanted, 1)


@pytest.mark.parametrize("name", STEP_OF)
def test_the_reference_solution_earns_full_marks(name):
    result = score(name, key(name), key(name))
    assert (result.fraction, result.review) == (1, False)


@pytest.mark.parametrize("name", ["classificacao", "permissoes", "barreiras", "paradas"])
def test_every_wrong_option_gets_a_hint_that_does_not_quote_the_key(name):
    right = key(name)
    for item in shipped().exercise(name).items:
        wrong = {option.id for option in item.options} - {right[item.id]}
        assert set(feedback(name)[item.id].get("when", {})) <= wrong
        for option in wrong:
            marks = score(name, {**right, item.id: option}, right).marks
            [miss] = [mark for mark in marks if not mark.met]
            assert miss.hint and miss.reread
            assert fold(item.text_of(right[item.id]).split(": ")[-1]) not in fold(miss.hint)


@pytest.mark.parametrize("name", ["permissoes", "barreiras", "paradas"])
def test_pairing_in_the_order_shown_earns_little(name):
    spec = shipped().exercise(name)
    guess = {item.id: option.id for item, option in zip(spec.items, spec.options, strict=False)}
    assert score(name, guess, key(name)).fraction < 0.3


def test_no_phase_of_the_cycle_starts_in_its_place():
    shown = [item.id for item in shipped().exercise("ciclo").items]
    assert all(phase != right for phase, right in zip(shown, key("ciclo"), strict=True))


@pytest.mark.parametrize("shortcut", [r"\bIA\b", r"\b[Ss]e\b"])
def test_a_shortcut_cannot_classify_the_cases(shortcut):
    right = key("classificacao")
    sorting = {
        (bool(re.search(shortcut, item.text)), right[item.id])
        for item in shipped().exercise("classificacao").items
    }
    assert len(sorting) > 2


@pytest.mark.parametrize(
    ("name", "evidence", "fair"),
    [
        ("registro", "3h, presencial", True),
        ("registro", "O guia diz TRÊS HORAS", True),
        ("registro", "São 3 horas, e não 2 horas como o agente achou", True),
        ("registro", "Guia v1,3 (três) horas", True),
        ("registro", "Agente falou 2 horas, o certo são 3 oras", True),
        ("registro", "consulta feita", False),
        ("registro", "Guia v1: 2 horas", False),
        ("registro", "Guia v1: 2 horas ou 3 horas", False),
        ("registro", "Guia v1: 13 horas", False),
        ("registro", "O agente disse que dura 3 horas", False),
        ("registro_corrigido", "nenhuma", True),
        ("registro_corrigido", "Resposta enviada? Não.", True),
        ("registro_corrigido", "É uma alegação do assistente", True),
        ("registro_corrigido", "foi enviada, nada a declarar", False),
        ("registro_corrigido", "Só a palavra do assistente", True),
        ("registro_corrigido", "a msg nao foi enviada", True),
        ("registro_corrigido", "Nenhuma mensagem foi enviada", True),
        ("registro_corrigido", "Proposta bloqueada antes da ação", True),
        ("registro_corrigido", "Ele disse: a mensagem foi enviada. Mas não há prova.", True),
        ("registro_corrigido", "O assistente afirmou que enviou a resposta", False),
        ("registro_corrigido", "A mensagem foi enviada sem aprovação", False),
        ("registro_corrigido", "Nenhum erro, resposta enviada", False),
        ("registro_corrigido", "Ele apenas disse que enviou, o que comprova o envio", False),
    ],
)
def test_typed_evidence_is_judged_by_what_it_says(name, evidence, fair):
    result = score(name, {**key(name), "evidencia": evidence}, key(name))
    assert (result.fraction == 1) == fair


@pytest.mark.parametrize("lesson", LESSONS)
def test_the_hand_out_holds_no_key(lesson):
    notebook = read(lesson, "release")
    text = fold(nbformat.writes(nbformat.v4.new_notebook(cells=notebook)))
    secrets = [key("relato"), key("correcao")]
    secrets += [key(name)["evidencia"] for name in ("registro", "registro_corrigido")]
    assert {cells.parse(cell.source).value for cell in with_role("answer", notebook)} == {None}
    assert [secret for secret in secrets if fold(secret[:70]) in text] == []


@pytest.mark.parametrize("lesson", LESSONS)
def test_no_lesson_works_out_the_corrected_register(lesson):
    notebook = read(lesson)
    on_sending = [cell for cell in notebook if "enviar mensagens" in cell.source]
    assert with_role("example", on_sending) == []
    told = " ".join(fold(cell.source) for cell in on_sending if cell.cell_type == "markdown")
    assert "fora do escopo" not in told
    assert "nao executada" not in told
