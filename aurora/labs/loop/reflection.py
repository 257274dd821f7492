"""Limited reflection: one note, one changed rule, and the same orders before and after."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import zip_longest

from aurora.labs.errors import InvalidArgumentError
from aurora.labs.loop.policies import Rules, follow
from aurora.labs.loop.runtime import Run, run


@dataclass(frozen=True)
class Trial:
    order: str
    before: Run
    after: Run


@dataclass(frozen=True)
class Reflection:
    note: str
    change: str
    rules: Rules
    trials: tuple[Trial, ...]


def reflect(
    note: str, before: Rules, after: Rules, orders: Sequence[str] = ("P7", "P8")
) -> Reflection:
    """Compare two rule tables that differ in one row, so that any gain is that row's."""
    if not isinstance(note, str) or not note.strip():
        raise InvalidArgumentError("escreva a nota antes de mudar a regra.")
    old, new = follow(before), follow(after)
    changed = [pair for pair in zip_longest(before.items(), after.items()) if pair[0] != pair[1]]
    if len(changed) != 1:
        raise InvalidArgumentError(
            f"mude exatamente uma regra, sem trocar a ordem das linhas. Mudaram: {len(changed)}."
        )
    was, now = (" → ".join(rule) if rule else "nenhuma regra" for rule in changed[0])
    trials = tuple(Trial(order, run(order, old), run(order, new)) for order in orders)
    return Reflection(note.strip(), f"“{was}” virou “{now}”", dict(after), trials)
