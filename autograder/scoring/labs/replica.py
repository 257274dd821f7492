"""The rules of Pydantic AI that lab 3's cases meet, so that grading needs no extra.

A test holds this to the real framework on every case, with every possible answer. It covers calls
that need approval only when they come alone in a turn.
"""

from collections.abc import Sequence

from aurora.labs.framework.controls import Controller, Ending, Play, Report, Setup, StopError
from aurora.simulation import Decision, Request


def perform(play: Play, setup: Setup) -> Report:
    controller, calls = Controller(setup), 0
    for requests, turn in enumerate((*play.turns, ())):
        if requests >= setup.request_limit:
            return controller.report(Ending.LIMIT)
        controller.requests += 1
        allowed = [call for call in turn if setup.contract.permits(call.action)]
        for _ in range(len(turn) - len(allowed)):
            controller.note_unlisted()
        calls += len(allowed)
        if setup.tool_calls_limit is not None and calls > setup.tool_calls_limit:
            return controller.report(Ending.LIMIT)
        try:
            _execute(controller, allowed, play)
        except StopError:
            return controller.report(Ending.STOPPED)
    return controller.report(Ending.NORMAL, play.says)


def _execute(controller: Controller, calls: Sequence[Request], play: Play) -> None:
    for call in calls:
        if not controller.contract.needs_approval(call.action):
            controller.admit(call)
            continue
        controller.note_answer(call, play.decision)
        for resumption in range(play.resumes):
            if resumption:
                controller.requests += 1  # the previous resumption's closing words
            controller.resume()
            if play.decision is Decision.GRANTED:
                controller.admit(call)
