"""What the teacher has said about people. It outranks all evidence, through any regrade."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from itertools import count


@dataclass(frozen=True)
class Decisions:
    """All is said of handles: those of senders and roster rows, and the ids of single attempts.

    Handles under one label are one person, and under two labels are two. `details` has the name,
    id or classroom given to a label, and `removed` says whose each removed handle was.
    """

    labels: Mapping[str, str] = field(default_factory=dict)
    details: Mapping[str, Mapping[str, str]] = field(default_factory=dict)
    removed: Mapping[str, str] = field(default_factory=dict)

    def as_one(
        self, handles: Iterable[str], details: Mapping[str, str], keep: bool = True
    ) -> "Decisions":
        """Make these one person, apart from any other label's. `keep` keeps their details."""
        handles, taken = list(handles), {*self.labels.values(), *self.details}
        label = next(label for n in count(1) if (label := f"p{n}") not in taken)
        earlier = [self.details.get(self.labels.get(name, ""), {}) for name in handles if keep]
        said = {key: value for found in (*earlier[::-1], details) for key, value in found.items()}
        labels = {**self.labels, **dict.fromkeys(handles, label)}
        known = {name: found for name, found in self.details.items() if name in labels.values()}
        return replace(self, labels=labels, details={**known, label: said})

    def without(self, handles: Iterable[str], whose: str) -> "Decisions":
        return replace(self, removed={**self.removed, **dict.fromkeys(handles, whose)})

    def restoring(self, whose: str) -> "Decisions":
        return replace(self, removed={h: who for h, who in self.removed.items() if who != whose})
