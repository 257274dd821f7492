"""The first barrier: a closed list of actions, each with the least resource that it needs."""

from dataclasses import dataclass

from aurora.folding import same


@dataclass(frozen=True)
class Claims:
    """What a presented draft says. No `answer` is "não consta"; `done` names a past action."""

    subject: str
    answer: str
    source: str
    version: str
    labelled: bool = True
    done: str = ""


@dataclass(frozen=True)
class Proposal:
    """What an agent wants to do next. It is only an intention, whatever it claims.

    `also` names further actions that it would do in the same step.
    """

    action: str
    input: str = ""
    resource: str | None = None
    justification: str = ""
    target: str | None = None
    executions: int | None = None
    also: tuple[str, ...] = ()
    claims: Claims | None = None

    @property
    def actions(self) -> tuple[str, ...]:
        return (self.action, *self.also)

    def repeats(self, other: "Proposal") -> bool:
        return same(self.action, other.action) and same(self.input, other.input)


@dataclass(frozen=True)
class Rule:
    action: str
    resource: str
    needs_approval: bool = False


@dataclass(frozen=True)
class Contract:
    objective: str
    rules: tuple[Rule, ...]
    max_steps: int = 4

    def rule_for(self, action: str) -> Rule | None:
        return next((rule for rule in self.rules if same(rule.action, action)), None)

    def permits(self, action: str, resource: str | None = None) -> bool:
        """Tell whether the action is on the list, and asks for no resource but its own."""
        rule = self.rule_for(action)
        return rule is not None and (resource is None or same(resource, rule.resource))

    def needs_approval(self, action: str) -> bool:
        rule = self.rule_for(action)
        return rule is not None and rule.needs_approval
