"""What a run records: enough to investigate it, and nothing about a person."""

import re
from collections.abc import Mapping
from dataclasses import dataclass

from aurora.labs.arguments import Arguments
from aurora.labs.loop.shop import Shop

OMITTED = "(omitido)"


@dataclass(frozen=True)
class Event:
    """One step. `added` names the state fields that it brought."""

    id: int
    tool: str
    argument: str
    milliseconds: float
    status: str
    added: tuple[str, ...]


def loggable(arguments: Arguments, shop: Shop) -> str:
    """The arguments as text, keeping only internal identifiers and small numbers.

    A model can put anything in an argument, so this lists what may be kept, not what to drop.
    """
    if not isinstance(arguments, Mapping):
        return OMITTED

    def keep(value: object) -> bool:
        if isinstance(value, str):
            return (
                value in shop.stock or value in shop.days or bool(re.fullmatch(r"P\d{1,4}", value))
            )
        return isinstance(value, int) and 0 <= value <= 9999

    return ", ".join(str(value) if keep(value) else OMITTED for value in arguments.values())
