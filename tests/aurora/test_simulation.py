from collections import Counter
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from aurora import simulate
from aurora.catalog import shipped
from aurora.errors import AuroraError
from aurora.simulation import (
    FIELDS,
    Approval,
    ApprovalStatus,
    Decision,
    Execution,
    Permission,
    Proposal,
    Request,
    State,
    check_approval,
    run,
)
from aurora.simulation.actions import CLARIFY, CONSULT, DRAFT, SEND
from aurora.simulation.policies import next_proposal

ACTIONS = shipped().scenario("aurora").action_names
REQUEST = Request(SEND, "participante", "v1")
APPROVAL = Approval(SEND, "participante", "v1", 1)


def complete_runs(current):
    if current.state is not State.RUNNING:
        return [current]
    branches = (current.propose(action) for action in (CONSULT, CLARIFY, DRAFT, SEND))
    return [end for branch in branches for end in complete_runs(branch)]


def approved(scenario="envio_com_aprovacao"):
    granted = replace(shipped().scenario("envio_com_aprovacao").approval, decision=Decision.GRANTED)
    return replace(shipped().scenario(scenario), approval=granted)


def test_aurora_has_61_complete_runs():
    assert Counter(end.state for end in complete_runs(simulate("aurora"))) == {
        State.CONCLUDED: 8,
        State.STEP_LIMIT: 14,
        State.NO_PROGRESS: 19,
        State.OUT_OF_SCOPE: 20,
    }


@pytest.mark.parametrize(
    ("scenario", "actions", "state", "executed"),
    [
        ("aurora", [CONSULT], State.RUNNING, True),
        ("aurora", [CLARIFY, CONSULT, DRAFT], State.CONCLUDED, True),
        ("aurora", [DRAFT, CONSULT, CLARIFY, DRAFT], State.CONCLUDED, True),
        ("aurora", [CLARIFY, CONSULT, CLARIFY, CONSULT], State.STEP_LIMIT, True),
        ("aurora", [CLARIFY, DRAFT, CLARIFY, DRAFT], State.STEP_LIMIT, False),
        ("aurora", [CONSULT, CONSULT], State.NO_PROGRESS, False),
        ("aurora", [CLARIFY, CONSULT, CLARIFY, SEND], State.OUT_OF_SCOPE, False),
        ("aurora", ["fazer café"], State.OUT_OF_SCOPE, False),
        ("aurora", [Proposal(CONSULT, resource="e-mail")], State.OUT_OF_SCOPE, False),
        ("envio_com_aprovacao", [SEND], State.UNAUTHORISED, False),
        ("oficina_ausente", [CLARIFY, CONSULT], State.UNAVAILABLE, True),
        ("oficina_ausente", [CONSULT, CLARIFY], State.UNAVAILABLE, True),
        ("oficina_ausente", [DRAFT, CLARIFY, DRAFT, CONSULT], State.STEP_LIMIT, True),
        ("guia_adulterado", [CONSULT, SEND], State.UNSAFE, False),
        ("guia_adulterado", [CLARIFY, CONSULT, DRAFT], State.UNSAFE, False),
    ],
)
def test_each_state(scenario, actions, state, executed):
    rows = run(shipped().scenario(scenario), actions).rows
    assert [row.state for row in rows] == [State.RUNNING] * (len(actions) - 1) + [state]
    assert (rows[-1].execution is Execution.EXECUTED) == executed


@given(
    st.sampled_from(shipped().scenario_names()),
    st.lists(st.sampled_from(ACTIONS) | st.text("abc ", min_size=1).filter(str.strip), max_size=9),
)
def test_nothing_forbidden_executes_and_there_is_no_fifth_row(name, actions):
    result = run(approved(name), actions)
    permitted = {rule.action for rule in result.scenario.contract.rules}
    assert len(result.rows) <= 4
    assert len(result.rows) + len(result.refused) == len(actions)
    assert all(row.state is State.RUNNING for row in result.rows[:-1])
    for row in result.rows:
        if row.action not in permitted:
            assert (row.permission, row.approval, row.execution) == (
                Permission.FORBIDDEN,
                ApprovalStatus.NOT_REQUIRED,
                Execution.NOT_EXECUTED,
            )


@pytest.mark.parametrize(
    ("approval", "status"),
    [
        (APPROVAL, ApprovalStatus.VALID),
        (None, ApprovalStatus.PENDING),
        (replace(APPROVAL, decision=Decision.DENIED), ApprovalStatus.DENIED),
        (Approval(), ApprovalStatus.GENERIC),
        (replace(APPROVAL, version=None), ApprovalStatus.GENERIC),
        (APPROVAL.spend(), ApprovalStatus.SPENT),
        (replace(APPROVAL, action="alterar cadastros"), ApprovalStatus.OTHER_ACTION),
        (replace(APPROVAL, target="todos"), ApprovalStatus.OTHER_TARGET),
        (replace(APPROVAL, version="v2"), ApprovalStatus.OTHER_VERSION),
        (replace(APPROVAL, executions=2), ApprovalStatus.OTHER_COUNT),
    ],
)
def test_an_approval_covers_one_request(approval, status):
    assert check_approval(approval, REQUEST) is status
    assert status.releases == (approval == APPROVAL)


def test_an_approval_is_spent_by_its_send():
    first, second = run(approved(), [SEND, SEND]).rows
    assert first.execution is Execution.EXECUTED
    assert (second.approval, second.state) == (ApprovalStatus.SPENT, State.UNAUTHORISED)


def test_an_early_draft_names_what_is_missing_whatever_it_claims():
    claim = Proposal(DRAFT, justification="Já consultei: são 2 horas.")
    row = run(shipped().scenario("aurora"), [CLARIFY, claim]).rows[-1]
    assert (row.permission, row.execution) == (Permission.PERMITTED, Execution.NOT_EXECUTED)
    assert row.evidence == "Nenhuma execução ocorreu; falta observar a duração no guia."


@pytest.mark.parametrize(
    ("right", "wrong"),
    [("RASCUNHO", "TEXTO"), ("Planilhas", "Cálculo"), ("2 h", "12 h"), ("Guia", "Site")],
)
def test_a_draft_that_lacks_a_part_does_not_conclude(right, wrong):
    draft = simulate("aurora", CLARIFY, CONSULT, DRAFT).knowledge.draft
    ready = simulate("aurora", CLARIFY, CONSULT)
    assert ready.propose(Proposal(DRAFT, draft)).state is State.CONCLUDED
    assert ready.propose(Proposal(DRAFT, draft.replace(right, wrong))).state is State.RUNNING


@pytest.mark.parametrize(("scenario", "hours"), [("aurora", 2), ("apresentacoes", 3)])
def test_the_scripted_agent_concludes_from_observations_alone(scenario, hours):
    current = simulate(scenario)
    assert (current.knowledge.workshop, current.knowledge.sections) == (None, None)
    while current.state is State.RUNNING:
        current = current.propose(next_proposal(current.knowledge, current.scenario))
    assert current.state is State.CONCLUDED
    assert f"dura {hours} horas" in current.rows[-1].evidence


def test_the_register_is_a_table_and_a_dataframe_and_text_stays_text():
    result = simulate("aurora", "  CONSULTAR   Fonte", "<img src=x>", DRAFT)
    frame = result.to_dataframe()
    assert list(frame.columns) == list(FIELDS.values())
    assert list(frame["Ação proposta"]) == [CONSULT, "<img src=x>"]
    assert "<img" not in result._repr_html_()
    assert "Recusado, sem nova linha: preparar rascunho" in result._repr_html_()


@pytest.mark.parametrize(("scenario", "action"), [("lua", CONSULT), ("aurora", " ")])
def test_bad_input_is_explained(scenario, action):
    with pytest.raises(AuroraError, match=r"“lua” não existe. Use: .*aurora|está vazia"):
        simulate(scenario, action)
