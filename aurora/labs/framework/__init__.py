"""Lab 3: the same controls in Pydantic AI, which is an optional extra and loads on first use."""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any

from aurora.labs.errors import InvalidArgumentError, MissingExtraError
from aurora.labs.framework.controls import Play, Report, Safeguard, Setup

if TYPE_CHECKING:
    from pydantic_ai.models.function import FunctionModel

__all__ = ["Play", "Safeguard", "Setup", "perform", "require", "scripted"]


def require() -> None:
    """Load the framework, or say in plain words how to get it."""
    try:
        import pydantic_ai
    except ImportError:
        raise MissingExtraError(
            "este código usa o Pydantic AI, que não está instalado aqui e não roda na versão "
            "do curso para navegador. Para executá-lo, abra o curso no computador com "
            "“python3 start.py”. Os painéis e os exercícios funcionam sem ele."
        ) from None
    # Its first-run banner is in English, and starts a daily version check over the network.
    pydantic_ai.BANNER_ENABLED = False


def scripted(calls: Sequence[tuple[str, Mapping[str, Any]]], says: str) -> "FunctionModel":
    """A `FunctionModel` that makes one (tool, arguments) call a turn, and then says `says`."""
    require()
    from pydantic_ai import ToolCallPart

    from aurora.labs.framework.agent import scripted_model

    try:
        turns = [[ToolCallPart(tool, dict(arguments))] for tool, arguments in calls]
    except (TypeError, ValueError):
        raise InvalidArgumentError(
            'escreva cada chamada como ("ferramenta", {"argumento": "valor"}).'
        ) from None
    return scripted_model(turns, says)


def perform(play: Play, setup: Setup) -> Report:
    """Run a play in the real framework, on a thread: a notebook's own event loop is taken."""
    require()
    import asyncio
    from concurrent.futures import ThreadPoolExecutor

    from aurora.labs.framework import agent

    with ThreadPoolExecutor(1) as pool:
        return pool.submit(asyncio.run, agent.perform(play, setup)).result()
