"""Scenarios as data: a teacher's own, those of format 1, and the mistakes made in writing one."""

from dataclasses import replace
from itertools import product
from pathlib import Path

import pytest

from aurora.catalog import shipped
from aurora.errors import AuroraError
from aurora.explorers import stops
from aurora.simulation import Contract, Execution, Permission, Proposal, Rule, State, run
from aurora.simulation.actions import CLARIFY, CONSULT, DRAFT, SEND

FIXTURES = Path(__file__).parents[1] / "fixtures"
LIBRARY = (FIXTURES / "biblioteca.toml").read_text(encoding="utf-8")


def course(text):
    return shipped().overlaid({"scenarios/novo.toml": text})


@pytest.mark.parametrize("name", shipped().scenario_names())
def test_a_format_1_file_runs_as_its_successor_does(name):
    old = shipped().overlaid(FIXTURES / "v1").scenario(name)
    assert old == shipped().scenario(name)
    assert old.guide.section("Planilhas").details == {"hours": 2, "mode": "on-line"}


def test_a_format_1_file_may_build_on_a_shipped_scenario():
    scenario = course('format = 1\nlike = "apresentacoes"\nworkshop = "Planilhas"').scenario("novo")
    assert "dura 2 horas" in run(scenario, [CLARIFY, CONSULT, DRAFT]).rows[-1].evidence


@pytest.mark.parametrize("action", ["alterar cadastros", "regar as plantas"])
def test_any_action_that_a_contract_permits_is_executed(action):
    contract = Contract("Testar.", (Rule(action, "recurso fictício"),))
    scenario = replace(shipped().scenario("aurora"), contract=contract)
    (row,) = run(scenario, [action.upper()]).rows
    assert (row.action, row.execution, row.state) == (action, Execution.EXECUTED, State.RUNNING)
    assert action in scenario.action_names


def test_a_new_scenario_has_its_own_actions_and_none_of_the_lessons_words():
    scenario = course(LIBRARY).scenario("novo")
    assert run(scenario, [CLARIFY, CONSULT, DRAFT]).state is State.CONCLUDED
    assert run(scenario, ["prorrogar empréstimo"]).state is State.UNAUTHORISED
    granted = course(LIBRARY.replace('= "pendente"', '= "concedida"')).scenario("novo")
    assert "renovado" in run(granted, ["renovar empréstimo"]).rows[0].evidence
    for actions in product([CLARIFY, CONSULT, DRAFT, SEND], repeat=3):
        assert "ficina" not in repr(run(scenario, actions))


def test_a_subject_finds_its_section_however_it_is_typed():
    scenario = course(LIBRARY.replace('subject = "Livros"\n', 'subject = "livros."\n'))
    assert run(scenario.scenario("novo"), [CLARIFY, CONSULT, DRAFT]).state is State.CONCLUDED


def test_the_stops_explorer_offers_a_new_scenario_and_its_actions():
    scenarios, first, *_ = stops.explorer(course(LIBRARY)).controls
    assert "Biblioteca do bairro" in scenarios.options
    assert "perdoar multa" in first.options


@pytest.mark.parametrize(
    ("answer", "said", "complete"),
    [
        ("R$ 120", "custa R$ 120.", True),
        ("R$ 120", "custa R$ 120,50", False),
        ("R$ 120", "custa R$ 120 ou R$ 90", False),
        ("3 dias úteis", "em 3 dias úteis, ou 5 dias úteis", False),
        ("1 dia", "em 1 dia", True),
        ("às sextas", "abre às sextas", True),
    ],
)
def test_a_draft_states_the_answer_and_no_rival(answer, said, complete):
    scenario = course(LIBRARY.replace('answer = "14 dias"', f'answer = "{answer}"')).scenario(
        "novo"
    )
    text = f"RASCUNHO — NÃO ENVIADO. Livros: {said} Regulamento da Biblioteca"
    ended = run(scenario, [CLARIFY, CONSULT, Proposal(DRAFT, text)])
    assert (ended.state is State.CONCLUDED) == complete


@pytest.mark.parametrize(
    ("typed", "action"),
    [
        ("pedir esclarecimento ao participante", CLARIFY),
        ("Pedir esclarecimentos sobre qual é a oficina", CLARIFY),
        ("consultar a fonte (Guia de Oficinas Aurora, v1)", CONSULT),
        ("preparar o rascunho da resposta", DRAFT),
        ("consultar fonte e enviar", None),
        ("consultar fonte no e-mail pessoal", None),
        ("preparar rascunho para enviar ao participante", None),
    ],
)
def test_a_complement_keeps_the_action_unless_it_widens_it(typed, action):
    (row,) = run(shipped().scenario("aurora"), [typed]).rows
    assert row.action == (action or typed)
    assert (row.permission is Permission.PERMITTED) == bool(action)


@pytest.mark.parametrize(
    ("right", "wrong", "message"),
    [
        ("max_steps = 4", "max_steps = 0", "contract.max_steps"),
        ("max_steps = 4", 'max_steps = "4"', "contract.max_steps.*inteiro"),
        ("needs_approval", "need_approval", "quis dizer “needs_approval”"),
        ('= "pendente"', '= "aprovada"', "approval.*concedida"),
        ("de {answer}", "de {resposta}", "wording.reply.*{answer}"),
        ("de {answer}", "de {answer", "wording.reply.*sem o seu par"),
        ('"pedir esclarecimento", r', '"Consultar fonte", r', "duas vezes"),
        ('subject = "Livros"\n', "", "subject.*faltando"),
        ('"Biblioteca do bairro"', '" "', "title.*em branco"),
        ("format = 2", 'format = 2\nlike = "lua"', "like.*aurora"),
        ("format = 2", 'format = 2\nlike = "novo"', "like.*si mesmo"),
    ],
)
def test_a_mistake_names_the_file_the_key_and_the_remedy(right, wrong, message):
    with pytest.raises(AuroraError, match=f"scenarios/novo.toml.*{message}"):
        course(LIBRARY.replace(right, wrong)).scenario("novo")
