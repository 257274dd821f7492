"""The closed list of actions, each with everything that it sets off."""

from collections.abc import Mapping
from dataclasses import dataclass
from math import inf

from aurora.labs.arguments import Parameter
from aurora.simulation import Contract, Rule

ANY_TIME = inf
NEVER = 0.0


@dataclass(frozen=True)
class Effect:
    """A change in the world, which can be undone for `window` hours."""

    name: str
    window: float = ANY_TIME


@dataclass(frozen=True)
class Action:
    """The first effect is the action's own, and the others are what it triggers.

    `requires` lists the order statuses that it accepts; empty means any.
    """

    name: str
    effects: tuple[Effect, ...]
    parameters: tuple[Parameter, ...] = ()
    requires: tuple[str, ...] = ()
    new_status: str | None = None

    @property
    def window(self) -> float:
        """Hours during which all of it can be undone."""
        return min(effect.window for effect in self.effects)

    def is_reversible(self, review_hours: float) -> bool:
        """Whether all of it can still be undone when someone looks."""
        return review_hours < self.window


Actions = Mapping[str, Action]


def listed(*actions: Action) -> Actions:
    return {action.name: action for action in actions}


def contract_for(actions: Actions, review_hours: float) -> Contract:
    """The simulator's contract for a list: irreversible actions need approval."""
    rules = tuple(
        Rule(action.name, "pedidos", needs_approval=not action.is_reversible(review_hours))
        for action in actions.values()
    )
    return Contract("Atender chamados sobre pedidos da loja.", rules, max_steps=len(rules))


_TEXT = Parameter("texto", str, 200)

ACTIONS = listed(
    Action("criar rascunho", (Effect("rascunho salvo"),), (_TEXT,)),
    Action(
        "cancelar pedido",
        (Effect("pedido cancelado"),),
        requires=("aberto",),
        new_status="cancelado",
    ),
    Action("lançar crédito", (Effect("crédito lançado", 24),), (Parameter("valor", int, 500),)),
    Action(
        "concluir pedido",
        (
            Effect("pedido concluído"),
            Effect("baixa no estoque"),
            Effect("e-mail de cobrança", NEVER),
            Effect("pesquisa de satisfação", NEVER),
        ),
        requires=("aberto",),
        new_status="concluído",
    ),
    Action("avisar cliente", (Effect("aviso enviado", NEVER),), (_TEXT,)),
)
