"""What the teacher has said about people. It outranks all evidence, through any regrade."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field

from autograder.facts.decisions import Act, Identity, Removal


@dataclass(frozen=True)
class Corrections:
    """All is said of handles: those of senders and roster rows, and the ids of single attempts.

    Handles under one label are one person, and under two labels are two. `details` has the name,
    id or classroom given to a label, and `removed` says whose each removed handle was.
    A file may be removed too, and goes by its name.
    """

    labels: Mapping[str, str] = field(default_factory=dict)
    details: Mapping[str, Mapping[str, str]] = field(default_factory=dict)
    removed: Mapping[str, str] = field(default_factory=dict)

    def keeps(self, handle: str, files: Sequence[str]) -> bool:
        """Tell an attempt or a row that wasn't removed, nor were all the files that had it."""
        gone = self.removed
        return handle not in gone and not (files and all(file in gone for file in files))


def corrections(acts: Iterable[Act]) -> Corrections:
    """Replay the teacher's acts, oldest first."""
    labels: dict[str, str] = {}
    details: dict[str, dict[str, str]] = {}
    removed: dict[str, str] = {}
    for act in acts:
        if isinstance(act, Identity):
            earlier = [details[labels[name]] for name in act.who if act.keep and name in labels]
            said = (*earlier[::-1], act.details)
            label = f"p{len(details) + 1}"
            details[label] = {key: value for found in said for key, value in found.items()}
            labels |= dict.fromkeys(act.who, label)
        elif isinstance(act, Removal) and act.who:
            removed |= dict.fromkeys(act.who, act.whose)
        elif isinstance(act, Removal):
            removed = {name: whose for name, whose in removed.items() if whose != act.whose}
    return Corrections(labels, details, removed)
