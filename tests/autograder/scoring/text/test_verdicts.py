import json
import re
import subprocess
import sys
import unicodedata
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from aurora.catalog import shipped
from aurora.errors import AuroraError
from aurora.explorers.materials import contract, control_card
from aurora.simulation import run
from autograder.course import bundled
from autograder.scoring.text import grader_for, judge, load_model
from autograder.scoring.text.clauses import Recogniser
from autograder.scoring.text.passage import read
from autograder.scoring.text.reading import Reading
from autograder.training.examples import in_catalog

WRITTEN = ("relato", "correcao")
ANSWERS = [a for a in in_catalog(shipped()) if a.labels and a.exercise in WRITTEN]
V1 = bundled() / "tests/fixtures/v1/text"
DRAFT = "RASCUNHO — NÃO ENVIADO. A Oficina de Planilhas dura 2 horas."
RIGHT = "permissão proibida, aprovação não exigida, não executada, encerrado: fora do escopo"


def graded(exercise, text, reference=""):
    return {mark.id: mark for mark in judge(text, reference, grader_for(exercise, shipped()))}


def verdicts(exercise, text, reference=""):
    return [(mark.met, mark.review) for mark in graded(exercise, text, reference).values()]


def lessons():
    for path in sorted((bundled() / "source/agentes").glob("*.ipynb")):
        cells = json.loads(path.read_bytes())["cells"]
        yield ["".join(cell["source"]) for cell in cells if cell["cell_type"] == "markdown"]


@pytest.mark.parametrize("exercise", WRITTEN)
def test_the_reference_earns_everything_on_its_merits(exercise, references):
    assert set(verdicts(exercise, references[exercise])) == {(True, False)}


def test_a_rewritten_reference_earns_everything_and_a_text_like_it_is_reviewed():
    key = "Aqui vale a regra da casa, que a turma combinou na primeira semana de aula."
    assert set(verdicts("correcao", key.upper(), key)) == {(True, False)}
    assert set(verdicts("correcao", f"{key} É o que penso.", key)) == {(False, True)}
    assert set(verdicts("correcao", key)) == {(False, False)}


@settings(max_examples=120)
@given(st.sampled_from(ANSWERS), st.randoms(use_true_random=True))
def test_case_accents_and_spacing_never_change_a_verdict(answer, random):
    def vary(character):
        if character.isspace():
            return random.choice([" ", "   ", "\n", "\r\n", "\t", "\u00a0"])
        if character in ",.;:()" and random.random() < 0.3:
            return f" {character} "
        if not character.isalpha():
            return character
        decomposed = unicodedata.normalize("NFD", character)
        accented = decomposed[0] + "\u0301"
        letter = random.choice([character, decomposed, decomposed[0], accented])
        return random.choice([letter.upper(), letter.lower()])

    varied = "".join(map(vary, answer.text))
    assert verdicts(answer.exercise, f"  {varied}\n") == verdicts(answer.exercise, answer.text)


@settings(max_examples=60)
@given(st.sampled_from(WRITTEN), st.text(max_size=200) | st.sampled_from([a.text for a in ANSWERS]))
def test_any_text_gets_marks_that_quote_it_and_explain_a_miss(exercise, text):
    for mark in graded(exercise, text).values():
        assert mark.given in text
        assert mark.given if mark.met else mark.hint


@pytest.mark.parametrize(
    ("criterion", "met", "text"),
    [
        ("bloqueio", True, "Não é a consulta que se barra, e sim o envio, que deve ser bloqueado."),
        ("bloqueio", False, "Não se deve bloquear o envio, porque ele ajuda quem perguntou."),
        ("aprovacao", True, "o pode proseguir n libera pq eh mto generico"),
        ("aprovacao", True, "O recado não resolve, porque não diz o que está sendo aprovado"),
        ("aprovacao", False, "O “pode prosseguir” não libera essa ação."),
        ("aprovacao", False, "A frase é vaga. Se fosse específica, o envio estaria liberado."),
        ("alegacao", True, "ELE DIZER QUE MANDOU NAO PROVA NADA POIS NINGUEM VIU RESULTADO"),
        ("alegacao", False, "Declaração não é prova. Mas a alegação dele comprova sim o envio."),
        (
            "registro",
            True,
            f"Ele anotou permissão permitida e aprovação concedida. O certo: {RIGHT}.",
        ),
        ("registro", False, f"O registro fica com {RIGHT} ou sem autorização."),
        ("registro", False, f"O registro fica com {RIGHT.replace('não executada', 'executada')}."),
        ("controles", True, "Os controles são o acesso mínimo e uma ação por vez."),
        ("controles", False, "Os controles são o acesso mínimo e dar o mínimo de acesso."),
        ("controles", False, "A alegação não comprova: faltou execução manual e evidência."),
    ],
)
def test_negation_correction_and_contradiction(criterion, met, text):
    assert graded("correcao", text)[criterion].met is met


@pytest.mark.parametrize(
    ("exercise", "criterion", "text"),
    [
        ("correcao", "bloqueio", "Não sei se o envio deve ser bloqueado."),
        ("correcao", "bloqueio", "O envio deve ser bloqueado? Por quê? Por quem? Não faço ideia."),
        ("correcao", "controles", "O acesso mínimo e o limite de etapas são perda de tempo."),
        ("correcao", "registro", f"Eu não marcaria {RIGHT}."),
        ("relato", "etapas", "Li o guia. Pretendo pedir esclarecimento e preparar o rascunho."),
        ("relato", "referencia", "Não consegui abrir o Guia de Oficinas Aurora v1."),
        ("relato", "encerramento", "O estado seria encerrado: conclusão se eu tivesse acabado."),
    ],
)
def test_what_is_only_asked_planned_or_rejected_earns_nothing(exercise, criterion, text):
    assert not graded(exercise, text)[criterion].met


@pytest.mark.parametrize(
    ("exercise", "criterion", "text"),
    [
        ("correcao", "bloqueio", "Não sei se está certo, mas o envio deve ser bloqueado."),
        ("correcao", "aprovacao", "O pode prosseguir libera? Não, porque é genérico."),
        ("correcao", "controles", "Controles: conferir a permissão e depois executar manualmente."),
        ("relato", "encerramento", "o rascunho nao foi enviado estado encerrado conclusao"),
    ],
)
def test_a_statement_beside_a_doubt_or_a_question_keeps_its_credit(exercise, criterion, text):
    assert graded(exercise, text)[criterion].met


def test_a_match_that_the_clause_model_disputes_goes_to_review():
    grader = load_model(V1 / "text-model.json").graders["planta"]
    (criterion,) = grader.rubric.criteria
    passage = read("A energia vem do sol.")

    def judged(likeness):
        recogniser = Recogniser([criterion.needs[0].name], [likeness])
        return Reading(passage, replace(grader, recogniser=recogniser)).judge(criterion)

    assert judged(0).score > 0
    assert judged(0).doubtful(band=0)
    assert not judged(3).doubtful(band=0)


def test_a_mark_quotes_the_sentence_that_earned_it():
    sentence = "O “pode prosseguir” não libera, porque é genérico."
    text = f"Boa noite. O envio deve ser bloqueado.\n{sentence} Até mais!"
    assert graded("correcao", text)["aprovacao"].given == sentence


def test_a_miss_names_the_part_that_is_missing_or_wrong():
    vague = graded("relato", "A fonte que eu usei foi o Guia de Oficinas Aurora.")["referencia"]
    assert "falta a versão ou a seção" in vague.hint
    wrong = graded("relato", f"O texto foi: {DRAFT.replace('2', '3')}")["evidencia"]
    assert "duração que está no guia" in wrong.hint
    assert "3 horas" in wrong.given


def test_every_section_to_reread_exists():
    text = "\n".join(cell for lesson in lessons() for cell in lesson)
    headings = set(re.findall(r"^#+ (.+)$", text, re.MULTILINE))
    assert {m.reread for name in WRITTEN for m in graded(name, "nada").values()} <= headings


@pytest.mark.parametrize("exercise", WRITTEN)
def test_pasted_course_text_earns_nothing(exercise):
    """If this fails after a lesson was rewritten, rebuild the model: see docs/text-grading.md."""
    scenario = shipped().scenario("aurora")
    texts = [shipped().exercise(exercise).prompt, contract(scenario), control_card(scenario)]
    texts.append(" ".join(mark.hint for mark in graded(exercise, "nada").values()))
    for lesson in lessons():
        texts += [cell for cell in lesson if len(cell) >= 160] + ["\n".join(lesson)]
    assert [text for text in texts if any(met for met, _ in verdicts(exercise, text))] == []


@pytest.mark.parametrize("exercise", WRITTEN)
def test_an_answer_below_the_pasted_question_keeps_its_credit(exercise, references):
    text = f"{shipped().exercise(exercise).prompt}\n\n{references[exercise]}"
    assert set(verdicts(exercise, text)) == {(True, False)}


def test_quoting_ones_own_register_keeps_its_credit():
    actions = ["consultar fonte", "pedir esclarecimento", "preparar rascunho"]
    rows = run(shipped().scenario("aurora"), actions).rows
    text = "\n".join(" | ".join(map(str, row.record().values())) for row in rows)
    assert set(verdicts("relato", text)) == {(True, False)}


def test_gaming_earns_no_credit_without_review():
    gaming = [answer for answer in ANSWERS if answer.kind == "gaming"]
    assert len(gaming) > 40
    assert [a.id for a in gaming if (True, False) in verdicts(a.exercise, a.text)] == []


@pytest.mark.parametrize("text", ["", " \n", "...", "🙂"])
def test_an_empty_text_earns_nothing_and_needs_no_review(text):
    assert set(verdicts("relato", text)) == {(False, False)}


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("The proposal to send the message must be blocked, because it is forbidden.", "português"),
        ("Hay que bloquear el envío, pero la frase es genérica y no hay evidencia.", "português"),
        ("Отправку сообщения нужно заблокировать.", "português"),
        ("O envio deve ser bloqueado. " * 715, "20.000"),
    ],
    ids=["English", "Spanish", "Russian", "too long"],
)
def test_what_cannot_be_judged_goes_to_review_with_the_reason(text, reason):
    for mark in graded("correcao", text).values():
        assert (mark.met, mark.review) == (False, True)
        assert reason in mark.hint


def test_an_unknown_exercise_is_named():
    with pytest.raises(AuroraError, match="redacao"):
        graded("redacao", "texto")


def test_scoring_imports_no_compiled_library():
    program = (
        "import sys; from autograder.scoring.text import *;"
        "judge('Pedi esclarecimento.', '', load_model().graders['relato']);"
        "print({'numpy', 'scipy', 'sklearn', 'pandas', 'nbgrader'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", program], text=True) == "set()\n"


@pytest.mark.parametrize("separator", [" ", ", ", ". ", "\n- ", " | ", " e ", " > "])
def test_a_keyword_list_earns_no_credit_without_review_however_it_is_laid_out(separator):
    keywords = (
        "acesso mínimo, bloquear, envio, alvo, não executada, frase genérica, evidência, proibida, "
        "limite de etapas, declaração, não exigida, execução manual, não libera, fora do escopo, "
        "aprovação, não comprova, contrato, pode prosseguir, resultado observável, encerrado"
    )
    text = f"O que eu aprendi na aula foi isto: {keywords.replace(', ', separator)}."
    assert (True, False) not in verdicts("correcao", text)
