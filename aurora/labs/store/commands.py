"""What the agent asks to have done, and the key that identifies it."""

import json
from dataclasses import dataclass, field, replace

from aurora.labs.arguments import Arguments
from aurora.simulation import Request


@dataclass(frozen=True)
class Command:
    """`intent` is what the agent understood it should do. With no `key`, a repeat acts again."""

    action: str
    order: str
    parameters: Arguments = field(default_factory=dict)
    key: str | None = None
    requested_by: str = "cliente C1"
    intent: str = "atender ao chamado"

    @property
    def content(self) -> str:
        """The parameters in one canonical spelling: the content version of an approval."""
        try:
            return json.dumps(dict(self.parameters), ensure_ascii=False, sort_keys=True)
        except (TypeError, ValueError):
            return "(ilegíveis)"

    @property
    def request(self) -> Request:
        return Request(self.action, self.order, self.content)

    def keyed(self, ticket: str) -> "Command":
        """This command with a key made from its case, and so the same on every attempt."""
        return replace(self, key=f"{self.action}/{self.order}/{ticket}")
