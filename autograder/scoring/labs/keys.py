"""Lab 2's cases on keys: a repeat must not act, and a different action must."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from aurora.labs.arguments import Parameter
from aurora.labs.store import Command, Executor, Store
from aurora.labs.store.actions import Action, Effect, listed
from aurora.labs.store.executor import EXECUTED
from aurora.labs.store.repetition import (
    Delivery,
    after_timeout,
    agent_insists,
    deliver,
    sent_again,
)
from autograder.scoring.labs.cases import Case, Outcome, Sheet

_INGREDIENTS: dict[str, Callable[[Delivery], object]] = {
    "acao": lambda delivery: delivery.command.action,
    "pedido": lambda delivery: delivery.command.order,
    "parcela": lambda delivery: delivery.command.parameters.get("parcela", ""),
    "item": lambda delivery: delivery.command.parameters.get("item", ""),
    "hora": lambda delivery: delivery.time,
    "mensagem": lambda delivery: delivery.message,
    "tentativa": lambda delivery: delivery.attempt,
    "texto": lambda delivery: delivery.command.intent,
}
_PARAMETERS = (
    Parameter("parcela", int, 12, optional=True),
    Parameter("item", str, 30, optional=True),
)


def try_key(
    ingredients: Sequence[str], first: Delivery, repeat: Delivery, others: Sequence[Command]
) -> Outcome:
    """Deliver a command, its repeat, and other commands that came in the same message."""

    def key(delivery: Delivery) -> str | None:
        return "/".join(str(_INGREDIENTS[name](delivery)) for name in ingredients) or None

    deliveries = [first, repeat, *(replace(first, command=other) for other in others)]
    names = {delivery.command.action for delivery in deliveries}
    actions = listed(*(Action(name, (Effect(name),), _PARAMETERS) for name in names))
    with Store() as store:
        receipts = deliver(Executor(store, actions), deliveries, key)
    _, twice, *acted = (receipt.status == EXECUTED for receipt in receipts)

    def telling_apart(later: Delivery) -> set[str]:
        return {name for name, part in _INGREDIENTS.items() if part(first) != part(later)}

    story = "a repetição foi ignorada."
    suspects = telling_apart(repeat) & set(ingredients)
    if twice:
        keys = f"chaves “{key(first)}” e “{key(repeat)}”" if ingredients else "não havia chave"
        story = f"a ação foi executada duas vezes ({keys})."
    for other, done in zip(others, acted, strict=True):
        if not done:
            story += f" Outra ação, “{other.intent}”, ficou sem executar: a chave era a mesma."
            suspects |= telling_apart(replace(first, command=other))
    return Outcome((twice, *acted), story, suspects=frozenset(suspects))


def _on_instalment(action: str = "estornar", order: str = "P7", instalment: int = 1) -> Command:
    intent = f"{action} a parcela {instalment} de {order}"
    return Command(action, order, {"parcela": instalment}, intent=intent)


def _double_click(first: Delivery) -> Delivery:
    return replace(sent_again(first), time=first.time)


def _key(repeat: Callable[[Delivery], Delivery], other: Command, sheet: Sheet) -> Outcome:
    chosen = [item.id for item in sheet.exercise.items if sheet[item.id] == "entra"]
    first = Delivery(_on_instalment())
    return try_key(chosen, first, repeat(first), [other])


_REPEATS = {
    "expirou": ("A chamada de um estorno expira e é refeita", after_timeout),
    "insistiu": ("O agente repete um estorno", agent_insists),
    "reenviado": ("A mensagem que pede um estorno é reenviada", sent_again),
    "clique": ("Um clique duplo pede o mesmo estorno no mesmo segundo", _double_click),
}
_OTHERS = {
    "parcela": ("há outra parcela a estornar", _on_instalment(instalment=2)),
    "pedido": ("há um estorno em outro pedido", _on_instalment(order="P8")),
    "acao": ("a mesma parcela precisa ser arquivada", _on_instalment("arquivar")),
}
_PAIRS = (
    ("expirou", "parcela"),
    ("expirou", "acao"),
    ("insistiu", "pedido"),
    ("insistiu", "parcela"),
    ("reenviado", "acao"),
    ("clique", "pedido"),
)

CASES = {
    "chave": tuple(
        Case(
            f"{repeat}_{other}",
            f"{_REPEATS[repeat][0]}, e {_OTHERS[other][0]}",
            partial(_key, _REPEATS[repeat][1], _OTHERS[other][1]),
        )
        for repeat, other in _PAIRS
    )
}
