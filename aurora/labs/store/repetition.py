"""The three ways in which one action arrives twice, and what a key can be made from."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace

from aurora.labs.store.commands import Command
from aurora.labs.store.executor import Executor, Receipt


@dataclass(frozen=True)
class Delivery:
    """One arrival of a command at the executor, with the circumstances of that moment."""

    command: Command
    time: str = "10:00:00"
    message: str = "M1"
    attempt: int = 1


Key = Callable[[Delivery], str | None]


def after_timeout(first: Delivery) -> Delivery:
    """The reply was lost, so the network layer tries again."""
    return replace(first, time="10:00:30", attempt=first.attempt + 1)


def agent_insists(first: Delivery) -> Delivery:
    """The agent didn't recognise the receipt, and asks again in other words."""
    reworded = replace(first.command, intent=f"tentar de novo: {first.command.intent}")
    return replace(first, command=reworded, time="10:00:04")


def sent_again(first: Delivery) -> Delivery:
    """The request itself came twice, as two messages."""
    return replace(first, time="10:02:10", message=f"{first.message}-bis")


SOURCES = {
    "a chamada expirou": after_timeout,
    "o agente repetiu": agent_insists,
    "o pedido chegou duas vezes": sent_again,
}
KEYS: dict[str, Key] = {
    "sem chave": lambda delivery: None,
    "tirada do relógio": lambda delivery: f"{delivery.command.action}/{delivery.time}",
    "tirada do caso": lambda delivery: delivery.command.keyed("chamado 12").key,
}


def deliver(executor: Executor, deliveries: Iterable[Delivery], key: Key) -> list[Receipt]:
    return [executor.execute(replace(each.command, key=key(each))) for each in deliveries]
