"""Four read-only tools, each with its written contract."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

from aurora.labs.arguments import Arguments, Lookup, Parameter, validate
from aurora.labs.errors import MissingPremiseError, UnknownToolError
from aurora.labs.loop.shop import Shop
from aurora.labs.views import counted
from aurora.simulation import Contract, Rule

Observations = Mapping[str, object]

BOUNDARY = "Esta resposta só informa: não confirma compra, reserva nem despacho."


@dataclass(frozen=True)
class Tool:
    name: str
    parameters: tuple[Parameter, ...]
    returns: str
    function: Callable[[Shop, Mapping[str, Any]], Observations]


def _read_order(shop: Shop, arguments: Mapping[str, Any]) -> Observations:
    order = shop.orders[arguments["pedido"]]
    return {"item": order.item, "destino": order.destination}


def _read_stock(shop: Shop, arguments: Mapping[str, Any]) -> Observations:
    return {"quantidade": shop.stock[arguments["item"]]}


def _read_days(shop: Shop, arguments: Mapping[str, Any]) -> Observations:
    return {"prazo": shop.days[arguments["destino"]]}


def _draft(_shop: Shop, arguments: Mapping[str, Any]) -> Observations:
    """Like a model, this fills gaps with plausible words. `check` is what stops it."""
    item, quantity = arguments.get("item", "item"), arguments.get("quantidade")
    if quantity == 0:
        text = f"Estamos sem {item} no estoque. Sugerimos aguardar a reposição."
    else:
        units = "" if quantity is None else f" ({quantity} em estoque)"
        when = f"em {counted(arguments['prazo'], 'dia')}" if "prazo" in arguments else "para breve"
        text = f"{item.capitalize()} disponível{units}, com entrega estimada {when}."
    return {"recomendação": f"{text} {BOUNDARY}"}


_ORDER = Parameter("pedido", str, 8, Lookup.OWNED)
_ITEM = Parameter("item", str, 30, Lookup.EXISTS)
_DESTINATION = Parameter("destino", str, 30, Lookup.EXISTS)
_QUANTITY = Parameter("quantidade", int, 9999)
_DAYS = Parameter("prazo", int, 365, optional=True)

TOOLS = {
    tool.name: tool
    for tool in (
        Tool("lerPedido", (_ORDER,), "item e destino", _read_order),
        Tool("lerEstoque", (_ITEM,), "quantidade", _read_stock),
        Tool("lerPrazo", (_DESTINATION,), "prazo estimado, em dias", _read_days),
        Tool("redigir", (_ITEM, _QUANTITY, _DAYS), "recomendação", _draft),
    )
}
CONTRACT = Contract(
    objective="Informar ao cliente se o item de um pedido dele está em estoque e quando chegaria.",
    rules=tuple(Rule(name, "dados da loja", needs_approval=False) for name in TOOLS),
    max_steps=6,
)


def find(name: object) -> Tool:
    """The tool of that name, if the contract lists it."""
    if not isinstance(name, str) or name not in TOOLS or not CONTRACT.permits(name):
        raise UnknownToolError(f"“{str(name)[:30]}” não está na lista ({', '.join(TOOLS)}).")
    return TOOLS[name]


def check(
    tool: Tool, arguments: Arguments, observed: Observations, shop: Shop, customer: str
) -> None:
    """Refuse a call that comes too early, breaks its contract or brings a value of its own."""
    needed = [p.name for p in tool.parameters if not p.optional or observed.get("quantidade") != 0]
    if missing := [name for name in needed if name not in observed]:
        raise MissingPremiseError(f"{tool.name} precisa de {', '.join(missing)}.")
    validate(tool.parameters, arguments, shop.registry, customer)
    given = dict.fromkeys([*needed, *arguments])
    if invented := [name for name in given if arguments.get(name) != observed.get(name)]:
        raise MissingPremiseError(f"{', '.join(invented)} não confere com o que foi observado.")
