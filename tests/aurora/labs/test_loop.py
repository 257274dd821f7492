"""Lab 1: the agent loop."""

import re
from base64 import b64decode
from copy import deepcopy

import pytest
from hypothesis import given
from hypothesis import strategies as st

from aurora.labs import errors, loop
from aurora.labs.loop import ATTENTIVE, SHOP, STUBBORN, Ending
from aurora.labs.loop.policies import HASTY, Call
from aurora.labs.loop.tools import BOUNDARY, TOOLS
from aurora.labs.loop.views import contract_table
from aurora.labs.loop.write_up import write_up


def tools_of(run):
    return [event.tool for event in run.trace]


def scripted(*calls):
    remaining = iter(calls)
    return lambda observed: next(remaining, calls[-1])


READS = (
    Call("lerPedido", {"pedido": "P7"}),
    Call("lerEstoque", {"item": "caderno"}),
    Call("lerPrazo", {"destino": "Sul"}),
)


def test_p7_runs_in_order_and_each_step_adds_its_fields():
    run = loop.run("P7")
    assert run.ending is Ending.DONE
    assert [(e.id, e.tool, e.argument, e.status, e.added) for e in run.trace] == [
        (1, "lerPedido", "P7", "ok", ("item", "destino")),
        (2, "lerEstoque", "caderno", "ok", ("quantidade",)),
        (3, "lerPrazo", "Sul", "ok", ("prazo",)),
        (4, "redigir", "caderno, 12, 3", "ok", ("recomendação",)),
    ]
    assert all(event.milliseconds > 0 for event in run.trace)


def test_the_tools_only_read_and_the_output_only_informs():
    before = deepcopy(SHOP)
    assert all(loop.run(order).message.endswith(BOUNDARY) for order in ("P7", "P8"))
    assert before == SHOP


@pytest.mark.parametrize(
    ("tool", "arguments", "error", "words"),
    [
        ("lerPedido", {"pedido": 7}, errors.InvalidArgumentError, "Argumento inválido.*tipo"),
        ("lerPedido", {"pedido": "P" * 9}, errors.InvalidArgumentError, "tamanho"),
        ("lerPedido", {"pedido": ""}, errors.InvalidArgumentError, "tamanho"),
        ("lerPedido", {}, errors.InvalidArgumentError, "falta “pedido”"),
        ("lerPedido", {"pedido": "P7", "cliente": "C2"}, errors.InvalidArgumentError, "não prevê"),
        ("lerPedido", {"pedido": "P404"}, errors.NotFoundError, "Não encontrado"),
        ("lerPedido", {"pedido": "P9"}, errors.NotOwnerError, "Acesso negado"),
        ("lerEstoque", {"item": "piano"}, errors.NotFoundError, "item"),
        ("lerPrazo", {"destino": "Lua"}, errors.NotFoundError, "destino"),
        ("redigir", {"item": "caderno", "quantidade": True}, errors.InvalidArgumentError, "tipo"),
        ("redigir", {"item": "caderno", "quantidade": -1}, errors.InvalidArgumentError, "tamanho"),
        ("reservar", {}, errors.UnknownToolError, "Ferramenta desconhecida: “reservar”"),
    ],
)
def test_a_bad_call_gets_a_named_error(tool, arguments, error, words):
    with pytest.raises(error, match=words):
        loop.call(tool, **arguments)


def test_validation_is_what_hides_another_customers_order():
    assert "Mochila" in loop.run("P9", checked=False).message
    assert loop.run("P9").trace[-1].status == "acesso negado"
    assert loop.run("P9", customer="C2").ending is Ending.DONE


def test_drafting_first_lacks_its_premises():
    run = loop.run("P7", HASTY)
    assert (run.ending, run.trace[-1].status) == (Ending.FAILED, "premissa ausente")
    assert "disponível" in loop.run("P7", HASTY, checked=False).message


@pytest.mark.parametrize(
    "arguments",
    [
        {"item": "caderno", "quantidade": 99, "prazo": 3},
        {"item": "mochila", "quantidade": 12, "prazo": 3},
        {"item": "caderno", "quantidade": 12},
    ],
)
def test_a_draft_takes_exactly_what_was_observed(arguments):
    run = loop.run("P7", scripted(*READS, Call("redigir", arguments)))
    assert (run.steps, run.trace[-1].status) == (4, "premissa ausente")


def test_zero_stock_is_said_and_skips_the_estimate():
    run = loop.run("P7", shop=SHOP.with_stock("caderno", 0))
    assert tools_of(run) == ["lerPedido", "lerEstoque", "redigir"]
    assert run.message.startswith("Estamos sem caderno")


DRAFTS = st.fixed_dictionaries(
    {"item": st.sampled_from(list(SHOP.stock))},
    optional={"quantidade": st.sampled_from([0, 3, 12]), "prazo": st.sampled_from([3, 8])},
).map(lambda arguments: Call("redigir", arguments))
OTHER_STOCK = Call("lerEstoque", {"item": "mochila"})


@given(st.integers(0, 3), st.lists(DRAFTS | st.sampled_from([*READS, OTHER_STOCK]), min_size=1))
def test_with_zero_stock_no_policy_gets_to_say_available(reads, calls):
    run = loop.run("P7", scripted(*READS[:reads], *calls), shop=SHOP.with_stock("caderno", 0))
    assert "disponível" not in run.message


@pytest.mark.parametrize("budget", [6, 12, 200])
def test_failure_and_budget_differ_and_no_ceiling_mends_either(budget):
    missing, stubborn = loop.run("P404", budget=budget), loop.run("P7", STUBBORN, budget=budget)
    assert (missing.ending, tools_of(missing)) == ("falha", ["lerPedido"])
    assert (stubborn.ending, tools_of(stubborn)) == ("orçamento esgotado", ["lerPedido"] * budget)


def test_a_run_may_conclude_on_its_last_step():
    assert loop.run("P7", budget=4).ending is Ending.DONE
    assert loop.run("P7", budget=3).ending is Ending.OUT_OF_BUDGET


@pytest.mark.parametrize(
    ("rules", "error", "words"),
    [
        ({"falta o item": "lerPedido"}, errors.IncompleteRulesError, "incompleta.*falta o prazo"),
        ({**ATTENTIVE, "nada falta": "comprar"}, errors.UnknownToolError, "comprar"),
        ({**ATTENTIVE, "choveu": "redigir"}, errors.InvalidArgumentError, "choveu"),
        (["lerPedido"], errors.InvalidArgumentError, "escreva as regras"),
    ],
)
def test_a_bad_rule_table_is_refused_before_it_runs(rules, error, words):
    with pytest.raises(error, match=words):
        loop.run("P7", rules)


def test_reflection_compares_the_same_order_and_then_another():
    trials = loop.reflect("Ignorou o estado.", STUBBORN, ATTENTIVE).trials
    assert [(t.order, t.before.steps, t.after.steps) for t in trials] == [
        ("P7", 6, 4),
        ("P8", 6, 3),
    ]


@pytest.mark.parametrize(
    ("note", "after"),
    [(" ", ATTENTIVE), ("nota", STUBBORN), ("nota", {**ATTENTIVE, "nada falta": "lerPrazo"})],
)
def test_reflection_needs_a_note_and_exactly_one_change(note, after):
    with pytest.raises(errors.InvalidArgumentError):
        loop.reflect(note, STUBBORN, after)


@pytest.mark.parametrize("checked", [True, False])
@pytest.mark.parametrize("private", ["Fulana", "fulana@exemplo.invalid", 12345678909, ["Fulana"]])
def test_personal_data_in_an_argument_reaches_no_trace(private, checked):
    runs = [
        loop.run(private, checked=checked),
        loop.run("P7", scripted(Call("lerPedido", {str(private): private})), checked=checked),
    ]
    assert all(run.trace[0].argument == "(omitido)" for run in runs)
    assert not re.search("[Ff]ulana|12345678909", repr(runs))


def test_the_customers_contact_reaches_no_output():
    assert "Rua do Exemplo" in SHOP.orders["P7"].contact
    assert "Rua do Exemplo" not in repr(loop.run("P7")) + write_up()


def test_the_loop_changes_its_path_and_the_fixed_workflow_never_does():
    orders = ("P7", "P8", "P404")
    assert [loop.run(order).steps for order in orders] == [4, 3, 1]
    assert all(tools_of(loop.run_fixed(order)) == list(TOOLS) for order in orders)


def test_the_exported_write_up_holds_every_part_and_the_students_note():
    link = loop.export(loop.reflect("Ignorou <b>tudo</b> | ✓", STUBBORN, ATTENTIVE)).markup
    text = b64decode(re.search(r"base64,([^\"]+)", link)[1]).decode("utf-8")
    for part in ("Objetivo", "Fronteira", "Contratos", "Estados finais", "Históricos"):
        assert f"## {part}" in text
    assert all(f"Estado final: {ending}" in text for ending in Ending)
    assert all(f"| {tool} |" in text for tool in TOOLS)
    assert r"Nota: Ignorou \<b\>tudo\</b\> \| ✓" in text


def test_one_step_is_said_in_the_singular():
    assert loop.run("P7", budget=1).message.startswith("O teto de 1 etapa acabou")


def test_the_contracts_say_when_the_delivery_time_is_not_required():
    assert "dispensado com estoque zerado" in contract_table()[1][-1][1]
