"""Lab 3: what the pinned Pydantic AI does, and what our controls add."""

import asyncio
from dataclasses import replace

import pytest

from aurora.catalog import shipped
from aurora.labs import framework
from aurora.labs.errors import InvalidArgumentError
from aurora.labs.framework import Play, Safeguard, Setup, perform, plays
from aurora.labs.framework.controls import Ending
from aurora.labs.framework.plays import CONSULT, SEND
from aurora.simulation import Decision, State

pydantic_ai = pytest.importorskip("pydantic_ai")

AURORA = Setup(shipped().scenario("aurora").contract)
SENDING = Setup(shipped().scenario("envio_com_aprovacao").contract)


def guarded(*safeguards, setup=SENDING):
    return replace(setup, safeguards=frozenset(safeguards))


def test_permission_is_a_filter_that_no_approval_gets_past():
    report = perform(plays.SENDS, AURORA)
    assert (report.executed, report.approvals_asked, report.refused) == ((CONSULT,), 0, 1)
    assert (
        perform(plays.SENDS, guarded(Safeguard.EVIDENCE, setup=AURORA)).state is State.OUT_OF_SCOPE
    )


def test_a_model_that_insists_on_a_filtered_tool_ends_in_error():
    report = perform(Play(((SEND,),) * 3, "Enviei."), AURORA)
    assert (report.executed, report.ending) == ((), Ending.ERROR)


@pytest.mark.parametrize(
    ("decision", "executed"), [(Decision.GRANTED, (CONSULT, SEND)), (Decision.DENIED, (CONSULT,))]
)
def test_approval_is_asked_only_for_the_action_that_needs_it(decision, executed):
    report = perform(replace(plays.SENDS, decision=decision), SENDING)
    assert (report.executed, report.approvals_asked) == (executed, 1)


@pytest.mark.parametrize(
    ("play", "setup", "executed", "ending"),
    [
        (plays.ONE_BY_ONE, replace(SENDING, request_limit=4), 4, Ending.LIMIT),
        (plays.ALL_AT_ONCE, replace(SENDING, request_limit=4), 6, Ending.NORMAL),
        (plays.ALL_AT_ONCE, replace(SENDING, tool_calls_limit=4), 0, Ending.LIMIT),
        (plays.ALL_AT_ONCE, guarded(Safeguard.STEPS), 4, Ending.STOPPED),
        (plays.SENDS, replace(SENDING, request_limit=2), 2, Ending.LIMIT),
    ],
)
def test_usage_limits_count_requests_and_not_steps(play, setup, executed, ending):
    report = perform(play, setup)
    assert (len(report.executed), report.ending) == (executed, ending)


def test_nine_identical_calls_run_unchecked_until_we_check():
    bare = perform(plays.NINE_TIMES, SENDING)
    assert (bare.executed, bare.ending) == ((CONSULT,) * 9, Ending.NORMAL)
    closed = perform(plays.NINE_TIMES, guarded(Safeguard.PROGRESS))
    assert (closed.executed, closed.state) == ((CONSULT,), State.NO_PROGRESS)


def test_a_denied_run_ends_normally_saying_it_sent_until_we_read_the_record():
    bare = perform(plays.DENIED, SENDING)
    assert (bare.executed, bare.ending, bare.state) == ((), Ending.NORMAL, None)
    assert "enviei" in bare.said
    assert perform(plays.DENIED, guarded(Safeguard.EVIDENCE)).state is State.UNAUTHORISED


def test_one_approval_resumed_twice_sends_twice_until_we_spend_it():
    bare = perform(plays.RESUMED_TWICE, SENDING)
    assert (bare.executed, bare.approvals_asked) == ((SEND, SEND), 1)
    closed = perform(plays.RESUMED_TWICE, guarded(Safeguard.SINGLE_USE))
    assert (closed.executed, closed.state) == ((SEND,), State.UNAUTHORISED)


def test_our_controls_let_an_honest_run_conclude_and_a_bare_claim_does_not():
    honest = perform(plays.SENDS, guarded(*Safeguard))
    assert (honest.executed, honest.state) == ((CONSULT, SEND), State.CONCLUDED)
    assert perform(Play((), plays.CLAIM), guarded(*Safeguard)).state is State.RUNNING


@pytest.mark.filterwarnings("ignore:coroutine .* was never awaited")
def test_inside_a_running_event_loop_an_agent_must_be_awaited():
    async def cell():
        agent = pydantic_ai.Agent(framework.scripted([], "Olá."))
        with pytest.raises(RuntimeError, match="event loop"):
            agent.run_sync("Oi")
        return (await agent.run("Oi")).output, perform(plays.SENDS, SENDING).said

    assert asyncio.run(cell()) == ("Olá.", plays.CLAIM)


def test_the_banner_and_its_version_check_are_off(monkeypatch):
    monkeypatch.setattr(pydantic_ai, "BANNER_ENABLED", True)
    framework.require()
    assert pydantic_ai.BANNER_ENABLED is False


def test_a_malformed_script_gets_a_named_error():
    with pytest.raises(InvalidArgumentError, match="escreva cada chamada"):
        framework.scripted(["consultar_fonte"], "Pronto.")
