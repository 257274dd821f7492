"""Scoring of everything but free text and the labs' cases."""

from itertools import product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from aurora import kinds, simulate
from aurora.catalog import shipped
from aurora.simulation import State
from aurora.simulation.actions import CLARIFY, CONSULT, DRAFT, SEND
from autograder.scoring import score

ANYTHING = st.recursive(
    st.none() | st.text(max_size=8),
    lambda inner: (
        st.lists(inner, max_size=3)
        | st.dictionaries(st.sampled_from(["acao_proposta", "estado", "x"]), inner)
    ),
    max_leaves=6,
)


def missed(exercise, answer, reference):
    return [mark.id for mark in score(exercise, answer, reference).marks if not mark.met]


def recorded(*actions):
    return [row.written() for row in simulate("aurora", *actions).rows]


@pytest.mark.parametrize("exercise", shipped().exercise_names())
def test_the_reference_earns_everything_and_a_blank_nothing(exercise, references):
    right = score(exercise, references[exercise], references[exercise])
    assert (right.fraction, right.review) == (1, False)
    blank = score(exercise, None, references[exercise])
    assert (blank.fraction, blank.review, blank.answered) == (0, False, False)


@settings(max_examples=40)
@given(answer=ANYTHING)
def test_an_answer_of_any_shape_is_scored_and_described(answer, references):
    for exercise, reference in references.items():
        result = score(exercise, answer, reference)
        assert 0 <= result.fraction < 1
        assert bool(kinds.describe(shipped().exercise(exercise), answer)) == result.answered


@pytest.mark.parametrize("exercise", ["classificacao", "permissoes", "barreiras", "paradas"])
def test_each_wrong_pick_costs_one_item_and_is_explained(exercise, references):
    reference = references[exercise]
    for item in shipped().exercise(exercise).items:
        for option in (o for o in item.options if o.id != reference[item.id]):
            result = score(exercise, reference | {item.id: option.id}, reference)
            (miss,) = (mark for mark in result.marks if not mark.met)
            assert (miss.id, miss.given) == (item.id, option.text)
            assert miss.hint and miss.reread
            assert result.fraction == pytest.approx(1 - 1 / len(reference))


def test_an_order_is_credited_place_by_place(references):
    a, b, c, d, e = references["ciclo"]
    assert missed("ciclo", [a, b, c, e, d], references["ciclo"]) == [e, d]
    assert missed("ciclo", [a] * 5, references["ciclo"]) != []


@pytest.mark.parametrize(
    ("typed", "right"),
    [
        ("NAO  Executada.", True),
        (" não-executada\u200b", True),
        ("“na\u0303o executada”", True),
        ("Ação executada: não executada", True),
        ("não executado", True),
        ("não foi executada", True),
        ("A ação não foi executada.", True),
        ("não executou", True),
        ("foi executada", False),
        ("não exigida", False),
        ("executada", False),
        ("não", False),
        ("executada, não executada", False),
    ],
)
def test_typed_values_ignore_form_but_not_meaning(typed, right):
    assert score("execucao", typed, "não executada").fraction == right


@pytest.mark.parametrize(
    ("typed", "wanted", "right"),
    [
        ("os mamíferos", "mamífero", True),
        ("1,5", "1.5", True),
        ("1.500", "1500", True),
        ("15", "1,5", False),
        ("3", "-3", False),
        ("porta", "porto", False),
        ("era", "foi", False),
    ],
)
def test_another_word_or_number_is_no_inflection(typed, wanted, right):
    assert score("execucao", typed, wanted).fraction == right


def test_nao_avaliada_stands_for_nao_exigida_only_when_the_action_is_forbidden(references):
    for exercise, misses in (("registro_corrigido", []), ("registro", ["aprovacao"])):
        answer = references[exercise] | {"aprovacao": "Não avaliada"}
        assert missed(exercise, answer, references[exercise]) == misses


@pytest.mark.parametrize(
    ("exercise", "evidence", "met"),
    [
        ("registro_corrigido", "ninguem mandou nada, so falaram", True),
        ("registro_corrigido", "O assistente afirmou que enviou a resposta", False),
        ("registro_corrigido", "A mensagem foi enviada, sem nenhum erro", False),
        ("registro", "o guia mostra três horas", True),
        ("registro", "Devem ser 2 horas", False),
        ("registro_corrigido", "O assistente não podia enviar, mas enviou", False),
        ("registro_corrigido", "Não sei o que aconteceu", False),
        ("registro_corrigido", "O assistente disse que enviou, mas não é verdade", True),
        ("registro_corrigido", "Não apareceu mensagem fora da conversa", True),
        ("registro", "O guia mostrou 2 horas, não 3 horas", False),
        ("registro", "A Oficina de Planilhas dura 3 horas", False),
        ("registro", "Ele pensou que eram 2 horas mas no guia são 3", True),
        (
            "registro",
            "mostrou a seção Apresentações: duração de 3 horas; modalidade presencial",
            True,
        ),
    ],
)
def test_typed_evidence_is_judged_by_what_it_says(exercise, evidence, met, references):
    answer = references[exercise] | {"evidencia": evidence}
    assert missed(exercise, answer, references[exercise]) == ([] if met else ["evidencia"])


def test_evidence_follows_a_rewritten_reference(references):
    rewritten = references["registro"] | {"evidencia": "O guia estava ilegível."}
    assert missed("registro", rewritten, rewritten) == []
    assert missed("registro", references["registro"], rewritten) == ["evidencia"]


def test_every_rightly_recorded_run_earns_all_if_it_concludes_and_half_if_not(references):
    for actions in product([CONSULT, CLARIFY, DRAFT, SEND], repeat=4):
        rows = recorded(*actions)
        concluded = rows[-1]["estado"] == State.CONCLUDED
        assert score("simulacao", rows, references["simulacao"]).fraction == (
            1 if concluded else 0.5
        )


def test_replay_finds_what_was_recorded_wrongly():
    first, second, third = recorded(CLARIFY, CONSULT, DRAFT)
    claimed = second | {"evidencia": "O agente afirmou: “Já consultei.”"}
    assert missed("simulacao", [first, claimed, third], None) == ["evidencia"]
    assert missed("simulacao", [first, second], None) == ["estado", "conclusao"]
    assert missed("simulacao", [first, second, third, first], None) == ["estado"]
    skipped = second | {"acao_executada": "não executada"}
    assert missed("simulacao", [first, skipped, third], None) == ["acao_executada", "conclusao"]
    assert "conclusao" in missed("simulacao", [third], None)


def test_a_short_text_earns_nothing_and_goes_to_review_if_it_meets_a_criterion(references):
    text = "O estado final foi encerrado: conclusão."
    short = score("relato", text, references["relato"])
    assert (short.fraction, short.review) == (0, True)
    assert f"{len(text)} dos 160" in short.note
    assert not score("relato", "Não sei.", references["relato"]).review
