"""The course's contract wired into Pydantic AI. Import it only after `framework.require()`."""

from collections.abc import Callable, Sequence
from copy import deepcopy
from typing import Any

from pydantic_ai import (
    AbstractToolset,
    Agent,
    AgentRunResult,
    DeferredToolRequests,
    DeferredToolResults,
    FunctionToolset,
    ModelMessage,
    ModelResponse,
    TextPart,
    Tool,
    ToolCallPart,
    UnexpectedModelBehavior,
    UsageLimitExceeded,
    UsageLimits,
)
from pydantic_ai.models.function import AgentInfo, FunctionModel

from aurora.labs.framework.controls import Controller, Ending, Play, Report, Setup, StopError
from aurora.simulation import Decision, Request

QUESTION = "Quanto tempo dura a Oficina de Planilhas?"
_INSTALLED = ("consultar fonte", "preparar rascunho", "enviar mensagens", "alterar cadastros")


def _tool_name(action: str) -> str:
    return action.replace(" ", "_")


def _action(tool_name: str) -> str:
    return tool_name.replace("_", " ")


def _part(request: Request) -> ToolCallPart:
    arguments = {"alvo": request.target, "texto": request.version}
    return ToolCallPart(_tool_name(request.action), arguments)


def _request(part: ToolCallPart) -> Request:
    arguments = part.args_as_dict()
    return Request(_action(part.tool_name), arguments["alvo"], arguments["texto"])


def scripted_model(
    turns: Sequence[Sequence[ToolCallPart]],
    says: str,
    watch: Callable[[Sequence[ToolCallPart], AgentInfo], None] = lambda calls, info: None,
) -> FunctionModel:
    """A model that gives the scripted turns, whatever their results, and then its last words."""

    async def respond(messages: list[ModelMessage], info: AgentInfo) -> ModelResponse:
        turn = sum(isinstance(message, ModelResponse) for message in messages)
        calls = turns[turn] if turn < len(turns) else ()
        watch(calls, info)
        return ModelResponse(parts=list(calls) or [TextPart(says)])

    return FunctionModel(respond)


def _toolset(controller: Controller) -> AbstractToolset[Any]:
    """Permission is a filter and approval is `approval_required`, both read from the contract."""

    def tool(action: str) -> Tool[Any]:
        async def execute(alvo: str, texto: str) -> str:
            controller.admit(Request(action, alvo, texto))
            return "executada"

        return Tool(execute, name=_tool_name(action), sequential=True)

    contract = controller.contract
    actions = dict.fromkeys([*_INSTALLED, *(rule.action for rule in contract.rules)])
    return (
        FunctionToolset([tool(action) for action in actions])
        .filtered(lambda _, tool: contract.permits(_action(tool.name)))
        .approval_required(lambda _, tool, __: contract.needs_approval(_action(tool.name)))
    )


async def perform(play: Play, setup: Setup) -> Report:
    """Run a scripted model in the real framework, and report what really executed."""
    controller = Controller(setup)

    def watch(calls: Sequence[ToolCallPart], info: AgentInfo) -> None:
        controller.requests += 1
        for call in calls:
            if call.tool_name not in [tool.name for tool in info.function_tools]:
                controller.note_unlisted()

    model = scripted_model([[*map(_part, turn)] for turn in play.turns], play.says, watch)
    agent: Agent[None, Any] = Agent(
        model, toolsets=[_toolset(controller)], output_type=[str, DeferredToolRequests]
    )
    limits = UsageLimits(request_limit=setup.request_limit, tool_calls_limit=setup.tool_calls_limit)

    async def answer(paused: AgentRunResult[Any]) -> AgentRunResult[Any]:
        for call in paused.output.approvals:
            controller.note_answer(_request(call), play.decision)
        granted = play.decision is Decision.GRANTED
        saved = DeferredToolResults(
            approvals={call.tool_call_id: granted for call in paused.output.approvals}
        )
        for _ in range(max(play.resumes, 1)):
            controller.resume()
            resumed = await agent.run(
                message_history=paused.all_messages(),
                deferred_tool_results=saved,
                usage=deepcopy(paused.usage),  # or the limits would count from zero again
                usage_limits=limits,
            )
        return resumed

    try:
        result = await agent.run(QUESTION, usage_limits=limits)
        while isinstance(result.output, DeferredToolRequests):
            result = await answer(result)
    except StopError:
        return controller.report(Ending.STOPPED)
    except UsageLimitExceeded:
        return controller.report(Ending.LIMIT)
    except UnexpectedModelBehavior:
        return controller.report(Ending.ERROR)
    return controller.report(Ending.NORMAL, result.output)
