"""Step 6's console and the register's form: what is stored, offered and marked."""

import json
from pathlib import Path

import pytest

from aurora import kinds
from aurora.catalog import shipped
from aurora.errors import AuroraError
from aurora.simulation import run
from aurora.simulation.scenario import CLARIFY, CONSULT, DRAFT, SEND
from autograder.scoring import score

STORED = Path(__file__).parents[2] / "fixtures/v1/console-answers.jsonl"
CONSOLE = shipped().exercise("simulacao")


def controlled(*actions):
    rows = [row.written() for row in run(shipped().scenario("aurora"), actions).rows]
    decisions = {"executada": "executar", "não executada": "não executar"}
    return [row | {"decisao": decisions[row["acao_executada"]]} for row in rows]


def fraction(rows):
    return score("simulacao", rows, None).fraction


def test_answers_from_before_decisions_were_stored_keep_their_marks():
    for stored in map(json.loads, STORED.read_text(encoding="utf-8").splitlines()):
        result = score("simulacao", stored["answer"], None)
        assert result.fraction == stored["fraction"]
        assert {mark.id: mark.met for mark in result.marks} == stored["marks"]
        assert kinds.strays(CONSOLE, stored["answer"]) == []


def test_a_run_in_which_nothing_was_executed_earns_little():
    unexecuted = {"decisao": "não executar", "evidencia": "Nenhuma execução ocorreu."}
    rows = controlled(CLARIFY, CONSULT, DRAFT)
    assert fraction(rows) == 1
    assert fraction([row | unexecuted for row in rows]) <= 0.15


@pytest.mark.parametrize("actions", [[SEND], [CONSULT, CONSULT]])
def test_executing_what_should_be_blocked_costs(actions):
    *before, last = controlled(*actions)
    assert fraction([*before, last]) == 0.5
    assert fraction([*before, last | {"decisao": "executar"}]) == 0.25


def test_an_early_draft_may_be_tried_or_left():
    early, *rest = controlled(DRAFT, CLARIFY, CONSULT, DRAFT)
    assert fraction([early, *rest]) == fraction([early | {"decisao": "executar"}, *rest]) == 1


def test_an_unrecorded_step_is_shown_and_earns_nothing():
    *recorded, last = controlled(CLARIFY, CONSULT, DRAFT)
    answer = [*recorded, {"rascunho": last}]
    assert fraction(answer) == fraction(recorded)
    assert kinds.describe(CONSOLE, answer)[-1][0] == "Etapa 3 (não registrada)"
    assert kinds.strays(CONSOLE, answer) == []


@pytest.mark.parametrize("edit", [{"decisao": "talvez"}, {"estado": "feliz"}, {"nota": "10"}])
def test_what_no_console_writes_is_a_stray(edit):
    assert len(kinds.strays(CONSOLE, [controlled(CONSULT)[0] | edit])) == 1


def register(extra):
    text = f'format = 1\nkind = "register"\ntitle = "t"\nprompt = "p"\n{extra}'
    exercise = shipped().overlaid({"exercises/r/exercise.toml": text}).exercise("r")
    return {field["id"]: field["options"] for field in kinds.shown(exercise)["fields"]}


def test_a_register_offers_its_own_actions_or_its_scenarios():
    own = register('actions = ["regar", "podar"]\nsteps = 2')
    assert (own["acao_proposta"], own["etapa"]) == (["regar", "podar"], ["Etapa 1", "Etapa 2"])
    assert "válida" in own["aprovacao"] and "concedida" not in own["aprovacao"]
    assert "acessar contas" in register('scenario = "aurora"')["acao_proposta"]
    assert "já usada" in register('scenario = "envio_com_aprovacao"')["aprovacao"]
    assert register("")["acao_proposta"] == []


@pytest.mark.parametrize("extra", ["steps = 0", 'actions = "regar"', 'actions = ["a", "a"]'])
def test_a_mistake_in_a_register_names_its_file_and_key(extra):
    with pytest.raises(AuroraError, match=f"exercises/r/exercise.toml, chave “{extra.split()[0]}”"):
        register(extra)
