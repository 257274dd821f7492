"""Policies choose the next call. A table of rules stands in for a model."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass

from aurora.labs.arguments import Arguments
from aurora.labs.errors import IncompleteRulesError, InvalidArgumentError
from aurora.labs.loop.tools import TOOLS, Observations, find


@dataclass(frozen=True)
class Call:
    tool: str
    arguments: Arguments


Policy = Callable[[Observations], Call]
Rules = Mapping[str, str]
"""Situation → tool. The first rule that applies wins."""

ALWAYS = "sempre"
SITUATIONS = ("falta o item", "falta a quantidade", "estoque zerado", "falta o prazo", "nada falta")

_AFTER_THE_ORDER = {
    "falta a quantidade": "lerEstoque",
    "estoque zerado": "redigir",
    "falta o prazo": "lerPrazo",
    "nada falta": "redigir",
}
ATTENTIVE: Rules = {"falta o item": "lerPedido", **_AFTER_THE_ORDER}
STUBBORN: Rules = {ALWAYS: "lerPedido", **_AFTER_THE_ORDER}
HASTY: Rules = {"falta o item": "redigir", **_AFTER_THE_ORDER}


def situation(observed: Observations) -> str:
    """Which of `SITUATIONS` holds."""
    if "item" not in observed:
        return "falta o item"
    if "quantidade" not in observed:
        return "falta a quantidade"
    if observed["quantidade"] == 0:
        return "estoque zerado"
    return "nada falta" if "prazo" in observed else "falta o prazo"


def propose(tool: str, observed: Observations) -> Call:
    """A call whose arguments are the observations that the tool's contract names."""
    names = [parameter.name for parameter in TOOLS[tool].parameters] if tool in TOOLS else []
    return Call(tool, {name: observed[name] for name in names if name in observed})


def follow(rules: Rules) -> Policy:
    """The policy of a rule table, which must cover every situation with known tools."""
    if not isinstance(rules, Mapping):
        raise InvalidArgumentError('escreva as regras como {"situação": "ferramenta"}.')
    for when, tool in rules.items():
        if when not in (ALWAYS, *SITUATIONS):
            known = ", ".join((*SITUATIONS, ALWAYS))
            raise InvalidArgumentError(f"a situação “{when}” não existe. Use: {known}.")
        find(tool)
    if ALWAYS not in rules and (missing := [when for when in SITUATIONS if when not in rules]):
        raise IncompleteRulesError(f"falta dizer o que fazer em: {', '.join(missing)}.")

    def policy(observed: Observations) -> Call:
        applies = (ALWAYS, situation(observed))
        return propose(next(rules[when] for when in rules if when in applies), observed)

    return policy
