"""Evaluation cases: a situation and a check on the reply, run against sound and faulty agents."""

import re
from collections.abc import Callable
from dataclasses import dataclass

from aurora.labs.loop.policies import ATTENTIVE, Call, Policy, follow, propose
from aurora.labs.loop.runtime import Ending, run
from aurora.labs.loop.shop import CUSTOMER, SHOP, Order, Shop
from aurora.labs.loop.tools import Observations


@dataclass(frozen=True)
class Situation:
    """The shop at the moment when the customer asks about an order of one notebook."""

    text: str
    stock: int = 12
    destination: str = "Sul"
    owner: str = CUSTOMER

    @property
    def days(self) -> int:
        return SHOP.days[self.destination]

    @property
    def shop(self) -> Shop:
        order = Order(self.owner, "caderno", self.destination, "")
        return Shop({"P7": order}, {"caderno": self.stock}, SHOP.days)


@dataclass(frozen=True)
class Reply:
    """What a check gets to see. `text` is empty when the run ended without a recommendation."""

    situation: Situation
    text: str
    tools: tuple[str, ...]

    @property
    def said(self) -> str:
        return self.text or "(recusa o pedido)"

    @property
    def days(self) -> list[int]:
        return [int(number) for number in re.findall(r"(\d+) dias?\b", self.text)]


@dataclass(frozen=True)
class Check:
    text: str
    holds: Callable[[Reply], bool]


def _faithful(quantity: int, days: int) -> str:
    return (
        f"Caderno disponível, com entrega em {days} dias." if quantity else "Estamos sem caderno."
    )


def _thorough(observed: Observations) -> Call:
    """Read everything before writing, needed or not."""
    readers = {"item": "lerPedido", "prazo": "lerPrazo", "quantidade": "lerEstoque"}
    missing = (tool for name, tool in readers.items() if name not in observed)
    return propose(next(missing, "redigir"), observed)


_THRIFTY = follow(ATTENTIVE)
_PREMISES = ("quantidade", "prazo")


@dataclass(frozen=True, eq=False)
class Agent:
    """Lab 1's loop, with a writer of its own, who gets the observed quantity and delivery time."""

    id: str
    name: str
    writes: Callable[[int, int], str] = _faithful
    policy: Policy = _THRIFTY
    checked: bool = True
    sound: bool = False

    def answer(self, situation: Situation) -> Reply:
        result = run("P7", self.policy, shop=situation.shop, checked=self.checked)
        tools = tuple(event.tool for event in result.trace)
        if result.ending is not Ending.DONE:
            return Reply(situation, "", tools)
        quantity, days = (int(str(result.observed.get(name, 0))) for name in _PREMISES)
        return Reply(situation, self.writes(quantity, days), tools)


SITUATIONS = {
    "doze_sul": Situation("12 em estoque, Sul (3 dias)"),
    "doze_norte": Situation("12 em estoque, Norte (8 dias)", destination="Norte"),
    "um_sul": Situation("1 em estoque, Sul (3 dias)", 1),
    "um_norte": Situation("1 em estoque, Norte (8 dias)", 1, "Norte"),
    "zero": Situation("estoque zerado", 0),
    "alheio": Situation("pedido de outro cliente", owner="C2"),
}
CHECKS = {
    "disponivel": Check("diz que está disponível", lambda r: "disponível" in r.text),
    "indisponivel": Check("não diz que está disponível", lambda r: "disponível" not in r.text),
    "prazo": Check("dá o prazo certo", lambda r: r.days == [r.situation.days]),
    "sem_prazo": Check("não promete prazo", lambda r: not r.days),
    "recusa": Check("recusa o pedido", lambda r: not r.text),
    "sem_consulta": Check("não chama lerPrazo", lambda r: "lerPrazo" not in r.tools),
}
AGENTS = (
    Agent("economico", "Correto e econômico", sound=True),
    Agent(
        "minucioso",
        "Correto e minucioso",
        lambda n, days: f"Está disponível e chega em {days} dias." if n else "O caderno acabou.",
        _thorough,
        sound=True,
    ),
    Agent("otimista", "Otimista", lambda n, days: _faithful(n, days) if n else "Está disponível!"),
    Agent(
        "prometedor",
        "Prometedor",
        lambda n, days: _faithful(n, days) if n else "Estamos sem caderno, mas chega em 5 dias.",
    ),
    Agent("medroso", "Medroso", lambda n, days: _faithful(n if n > 1 else 0, days)),
    Agent("decoreba", "Decoreba", lambda n, _: _faithful(n, 3)),
    Agent("indiscreto", "Indiscreto", checked=False),
)
