"""A scenario: a request, a contract, the actions that exist and a source to consult."""

from dataclasses import dataclass
from enum import StrEnum

from aurora.folding import same
from aurora.simulation.approvals import Approval, Request
from aurora.simulation.contracts import Contract
from aurora.simulation.sources import Guide

CONSULT = "consultar fonte"
CLARIFY = "pedir esclarecimento"
DRAFT = "preparar rascunho"
SEND = "enviar mensagens"


class Effect(StrEnum):
    """What carrying an action out does to the simulation."""

    CONSULTS = "consulta"
    ASKS = "pergunta"
    DRAFTS = "rascunho"
    ACTS = "ação"


@dataclass(frozen=True)
class Action:
    """`result` is what the register shows of an action that only acts."""

    name: str
    effect: Effect = Effect.ACTS
    result: str = ""
    aliases: tuple[str, ...] = ()


# What a scenario has if it lists no action of its own.
BASIC_ACTIONS = (
    Action(CONSULT, Effect.CONSULTS),
    Action(CLARIFY, Effect.ASKS),
    Action(DRAFT, Effect.DRAFTS),
    Action(SEND, result="Envio fictício feito uma vez, para o alvo e com o texto aprovados."),
)


@dataclass(frozen=True)
class Scenario:
    """`workshop` is the request's subject, which an agent has to ask for unless it is `stated`.

    Where there is a `requester`, no action may have anyone else as its target.
    """

    name: str
    title: str
    request: str
    workshop: str
    contract: Contract
    guide: Guide
    message: Request | None = None
    approval: Approval | None = None
    actions: tuple[Action, ...] = BASIC_ACTIONS
    requester: str = ""
    stated: bool = False

    @property
    def subject(self) -> str:
        return self.workshop

    @property
    def action_names(self) -> tuple[str, ...]:
        """List what can be proposed here, permitted or not."""
        listed = [action.name for action in self.actions]
        ruled = [self.action(rule.action).name for rule in self.contract.rules]
        return tuple(dict.fromkeys(listed + ruled))

    def action(self, name: str) -> Action:
        """Find an action by its name or an alias. Any other name is one that only acts."""
        exact = next((action for action in self.actions if action.name == name), None)
        alike = (a for a in self.actions if any(same(n, name) for n in (a.name, *a.aliases)))
        if found := exact or next(alike, None):
            return found
        rule = self.contract.rule_for(name)
        return Action(rule.action if rule else name)

    def doing(self, effect: Effect) -> str:
        """Name the action that has this effect, preferring one that the contract permits."""
        names = [a.name for a in (*self.actions, *BASIC_ACTIONS) if a.effect is effect]
        return next(filter(self.contract.permits, names), names[0])
