"""Lab 3: the same controls in Pydantic AI, which is an optional extra and loads on first use."""

import os
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any

from aurora.labs.errors import InvalidArgumentError, MissingExtraError
from aurora.labs.framework.controls import Play, Report, Safeguard, Setup
from aurora.labs.framework.discretion import without_keys
from aurora.views import Html, notice

if TYPE_CHECKING:
    from pydantic_ai.models.function import FunctionModel

    from aurora.labs.framework.live import Conversation

__all__ = ["Play", "Safeguard", "Setup", "perform", "require", "scripted", "with_model"]

_LONGEST_WAIT = 3600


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


async def with_model(
    model: str, place: str = "aurora", *, request: str = "", address: str = "", wait: float = 120
) -> "Conversation | Html":
    """Have a real model propose the actions at a place, and return what the controller recorded.

    `model` is "ollama:NAME", "llama.cpp" or Pydantic AI's "PROVIDER:NAME". `request` replaces the
    place's own, `address` a local server's usual one, and `wait` is in seconds, for each reply.
    """
    if "NBGRADER_EXECUTION" in os.environ:  # a student's cell must not spend the teacher's key
        return notice("Durante a correção, nenhum modelo é chamado.")
    _check([model, place, request, address], wait)
    require()
    if not model.strip():
        return notice("Nenhum modelo foi chamado. Escreva o nome de um entre as aspas de “modelo”.")
    from aurora.labs.framework import connections, live, places
    from aurora.session import catalog

    scenario = places.scenario_at(catalog(), place.strip())
    async with connections.connected(model.strip(), address.strip()) as found:
        return await live.converse(found, scenario, request.strip() or scenario.request, wait)


def _check(texts: Sequence[object], wait: object) -> None:
    for text in texts:
        if not isinstance(text, str):
            raise InvalidArgumentError("o modelo, o lugar, o pedido e o endereço vão entre aspas.")
        if without_keys(text) != text:
            raise InvalidArgumentError(
                "parece haver uma chave de acesso neste código. Apague-a agora: o que está no "
                "caderno fica salvo e vai na entrega. A chave vai em uma variável de ambiente."
            )
    if not isinstance(wait, int | float) or not 0 < wait <= _LONGEST_WAIT:
        raise InvalidArgumentError(f"a espera é um número de segundos, até {_LONGEST_WAIT}.")
