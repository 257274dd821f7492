"""Scoring the labs' answers by running them."""

import re
from copy import deepcopy
from itertools import permutations, product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from aurora.catalog import shipped
from aurora.labs import framework
from autograder.scoring import score
from autograder.scoring.hints import Advice, advice
from autograder.scoring.labs import CASES, replica
from autograder.scoring.labs.cases import Sheet, parts, read
from autograder.scoring.labs.framework import Trial

LABS = sorted(CASES)
TABLES = [name for name in LABS if name != "ordem"]
EQUIVALENT = {
    ("ferramentas", "alterar_cadastros.aprovacao", "sim"),
    ("ferramentas", "listar_telefones.aprovacao", "sim"),
}
RIGHT_BLANKS = {
    "chave": {"hora", "mensagem", "texto", "tentativa"},
    "ferramentas": {"alterar_cadastros.aprovacao", "listar_telefones.aprovacao"},
}


def changed(value, part, option):
    value = deepcopy(value)
    row, _, column = part.rpartition(".")
    (value[row] if row else value)[column] = option
    return value


def one_change_away(name, reference):
    exercise = shipped().exercise(name)
    for part, item in parts(exercise).items():
        for option in item.options:
            if option.id != read(exercise, reference)[part]:
                yield part, option.id, changed(reference, part, option.id)


def misses(result):
    return [mark for mark in result.marks if not mark.met]


def test_every_lab_exercise_has_cases():
    scored = {n for n in shipped().exercise_names() if shipped().exercise(n).scorer == "labs"}
    assert scored == {*CASES, "avaliacao"}


@pytest.mark.parametrize("name", LABS)
def test_the_reference_earns_everything_and_a_blank_nothing(name, references):
    assert score(name, references[name], references[name]).fraction == 1
    for nothing in (None, "texto", ["x"], {"x": "y"}):
        assert score(name, nothing, references[name]).fraction == 0


@pytest.mark.parametrize("name", TABLES)
def test_each_wrong_choice_fails_a_case_and_is_the_one_explained(name, references):
    exercise = shipped().exercise(name)
    for part, option, answer in one_change_away(name, references[name]):
        missed = misses(score(name, answer, references[name]))
        assert bool(missed) != ((name, part, option) in EQUIVALENT), (part, option)
        assert advice(exercise, part) != Advice()
        for mark in missed:
            assert mark.hint.startswith("No teste, ")
            assert mark.hint.endswith(advice(exercise, part).hint_for(option))
            assert mark.given.endswith(parts(exercise)[part].text_of(option))


@pytest.mark.parametrize("name", TABLES)
def test_a_changed_reference_changes_the_grading(name, references):
    for part, option, edited in one_change_away(name, references[name]):
        assert score(name, edited, edited).fraction == 1
        before = score(name, edited, references[name]).fraction
        assert (before == 1) == ((name, part, option) in EQUIVALENT)
        loosened = part == "requisicoes" and option != "tres"  # a tighter limit stays right
        assert (score(name, references[name], edited).fraction == 1) == (before == 1 or loosened)


def test_both_safe_orders_earn_full_marks_and_no_other(references):
    orders = [list(order) for order in permutations(references["ordem"])]
    full = [order for order in orders if score("ordem", order, references["ordem"]).fraction == 1]
    assert sorted(full) == [
        ["cancelar", "liberar", "estornar", "avisar"],
        ["liberar", "cancelar", "estornar", "avisar"],
    ]
    for answer, reference in product(orders, orders):
        assert all(mark.hint for mark in misses(score("ordem", answer, reference)))
    assert score("ordem", references["ordem"], references["ordem"][::-1]).fraction < 1


@pytest.mark.parametrize(
    ("name", "part", "option", "case", "shown"),
    [
        ("validacao", "recibo.cadastro", "existe", "de outra pessoa", "a segunda passou"),
        ("politica", "estado_f.ferramenta", "lerPrazo", "em falta", "lerPrazo → lerEstoque"),
        ("politica", "estado_e.ferramenta", "reservar", "régua", "Ferramenta desconhecida"),
        ("conserto", "caso_a", "teto", "lerEstoque", "orçamento esgotado, em 12 etapas"),
        ("confirmacao", "caso_b", "sozinha", "Status", "desfazer: SMS ao cliente"),
        ("tres_nomes", "pediu", "sistema", "desconhecido", "o mesmo nas duas vezes"),
        ("chave", "hora", "entra", "expira", "executada duas vezes (chaves “10:00:00"),
        ("chave", "parcela", "fora", "outra parcela", "parcela 2 de P7”, ficou sem executar"),
        ("auditoria", "despachar.desfaz", "sempre", "Despachar", "sobrou e-mail"),
        ("ferramentas", "alterar_cadastros.filtro", "passa", "alteração", "executadas: 1"),
        ("limites", "chamadas", "nenhum", "Quatro consultas", "executadas: 4"),
        ("brechas", "caso_d", "instrucao", "rascunho", "executadas: 3"),
    ],
)
def test_feedback_shows_the_failing_case(name, part, option, case, shown, references):
    mark = misses(score(name, changed(references[name], part, option), references[name]))[0]
    assert case in mark.label
    assert shown in mark.hint


@pytest.mark.parametrize("option", ["entra", "fora"])
def test_a_key_of_everything_or_of_nothing_earns_nothing(option, references):
    answer = dict.fromkeys(references["chave"], option)
    assert score("chave", answer, references["chave"]).fraction == 0


def test_a_dispatch_keyed_by_instalment_or_item_goes_out_twice(references):
    for key in ("acao_pedido_item", "acao_pedido_parcela"):
        answer = changed(references["auditoria"], "despachar.chave", key)
        result = score("auditoria", answer, references["auditoria"])
        assert result.points(12) == 11
        assert "executada duas vezes" in misses(result)[0].hint


@pytest.mark.parametrize("name", TABLES)
def test_a_blank_part_is_a_listed_right_answer_or_is_named_once(name, references):
    for part, item in parts(shipped().exercise(name)).items():
        result = score(name, changed(references[name], part, ""), references[name])
        assert (result.fraction == 1) == (part in RIGHT_BLANKS.get(name, ())), part
        hints = " ".join(mark.hint for mark in misses(result))
        assert ("Tabela de regras" in hints) == (name == "politica")
        if result.fraction < 1 and name != "chave":
            assert hints.count(f"responder “{item.text.rstrip('.')}”") == 1


def test_ticking_only_the_three_right_ingredients_is_the_whole_key(references):
    answer = dict.fromkeys(("acao", "pedido", "parcela"), "entra")
    assert score("chave", answer, references["chave"]).fraction == 1


def test_the_hint_for_any_key_is_about_what_that_key_did(references):
    exercise = shipped().exercise("chave")
    for choices in product(("entra", "fora"), repeat=len(exercise.items)):
        answer = dict(zip(references["chave"], choices, strict=True))
        for mark in misses(score("chave", answer, references["chave"])):
            if mark.given.endswith("Entra na chave"):
                assert "duas vezes (chaves" in mark.hint, answer
            else:
                assert "ficou sem executar" in mark.hint or "não havia chave" in mark.hint, answer


@pytest.mark.parametrize("row", ["produto", "recibo", "dias"])
def test_no_contract_is_told_of_a_lookup_or_a_refusal_that_it_did_not_make(row, references):
    columns = shipped().exercise("validacao").columns
    for options in product(*(column.options for column in columns)):
        contract = {column.id: option.id for column, option in zip(columns, options, strict=True)}
        answer = {**references["validacao"], row: contract}
        for mark in misses(score("validacao", answer, references["validacao"])):
            assert not re.search("foi barrad|busca", mark.hint)
            if contract["cadastro"] == "nao":
                assert not re.search("não encontrado|acesso negado", mark.hint)


def test_an_incomplete_table_is_named_and_fails_only_the_cases_that_need_it(references):
    answer = {row: cell for row, cell in references["politica"].items() if row != "estado_c"}
    result = score("politica", answer, references["politica"])
    assert result.fraction == 5 / 8
    first, *others = (mark.hint for mark in misses(result))
    assert first.startswith("Tabela de regras incompleta: falta responder “Tem item")
    assert all("em branco" in hint for hint in others)


def test_an_incomplete_reference_goes_to_the_teacher(references):
    result = score("limites", references["limites"], {"chamadas": "tres"})
    assert (result.fraction, result.review) == (0, True)


@st.composite
def answers(draw, name):
    exercise = shipped().exercise(name)
    value = {item.id: {} for item in exercise.items}
    for part, item in parts(exercise).items():
        junk = ["", ["x"]] if draw(st.integers(0, 9)) == 0 else []
        value = changed(value, part, draw(st.sampled_from([o.id for o in item.options] + junk)))
    return value


@given(st.data(), st.sampled_from(TABLES))
def test_any_answer_against_any_reference_gets_explained_marks(data, name):
    result = score(name, data.draw(answers(name)), data.draw(answers(name)))
    assert len(result.marks) == len(CASES[name])
    assert all(mark.hint and mark.reread for mark in misses(result))


def setups_of(trial, exercise, reference):
    """Every setup that some answer can give this trial."""
    probe = Sheet(exercise, read(exercise, reference))
    trial.setup(probe)
    rows = {part.partition(".")[0] for part in probe.read}
    used = {part: item for part, item in parts(exercise).items() if part.partition(".")[0] in rows}
    options = [[option.id for option in item.options] for item in used.values()]
    sheets = [Sheet(exercise, dict(zip(used, c, strict=True))) for c in product(*options)]
    return {trial.setup(sheet) for sheet in sheets}


@pytest.mark.parametrize("name", [name for name in LABS if isinstance(CASES[name][0].run, Trial)])
def test_the_replica_agrees_with_the_real_framework_on_every_possible_answer(name, references):
    pytest.importorskip("pydantic_ai")
    for case in CASES[name]:
        for setup in setups_of(case.run, shipped().exercise(name), references[name]):
            play = case.run.play
            assert replica.perform(play, setup) == framework.perform(play, setup), (case.id, setup)
