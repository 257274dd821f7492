"""The teacher's standing decisions, filed under the people and texts that they are about."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TypeVar

from autograder.facts.decisions import (
    Acceptance,
    Decision,
    OnTask,
    Shortcut,
    Source,
    Subject,
    Verdict,
    Who,
    standing_decisions,
)
from autograder.people.person import Person

A = TypeVar("A", bound=OnTask)


@dataclass(frozen=True)
class Said:
    """What stands about one person in one task, oldest first, each with its reason."""

    acts: Sequence[tuple[OnTask, str]] = ()

    def all(self, kind: type[A]) -> list[A]:
        return [act for act, _ in self.acts if isinstance(act, kind)]

    def last(self, kind: type[A]) -> A | None:
        return found[-1] if (found := self.all(kind)) else None

    def reason(self, act: OnTask) -> str:
        return next(reason for found, reason in reversed(self.acts) if found is act)


class Ledger:
    """`verdicts` go by assignment, oldest first, and `shortcuts` by exercise and number."""

    def __init__(self, log: Sequence[Decision], owner: Callable[[Who], Person | None]) -> None:
        self.verdicts: dict[str, dict[Subject, Verdict]] = defaultdict(dict)
        self.shortcuts: dict[str, dict[int, str]] = defaultdict(dict)
        self._personal: dict[str, list[tuple[OnTask, str]]] = defaultdict(list)
        self._having: dict[tuple[type, str], set[str]] = defaultdict(set)
        for decision in standing_decisions(log):
            for act in decision.acts:
                if isinstance(act, Verdict):
                    self.verdicts[act.assignment].pop(act.subject, None)
                    self.verdicts[act.assignment] |= {} if act.met is None else {act.subject: act}
                elif isinstance(act, Shortcut):
                    self.shortcuts[act.exercise].pop(act.number, None)
                    self.shortcuts[act.exercise] |= {act.number: act.text} if act.text else {}
                elif isinstance(act, OnTask) and (person := owner(act.who)):
                    self._personal[person.id].append((act, decision.reason))
                    self._having[type(act), act.task].add(person.id)

    def said(self, person: Person, task: str, earlier: str = "") -> Said:
        """`earlier` is the assignment, on which the teacher decided before it had tasks."""
        return Said(
            [
                (act, reason)
                for act, reason in self._personal.get(person.id, ())
                if act.task in (task, earlier)
            ]
        )

    def tasks_of(self, person: Person) -> set[str]:
        """Name the tasks in which the teacher gave someone a mark, a comment or an exception."""
        acts = (act for act, _ in self._personal.get(person.id, ()))
        return {act.task for act in acts if not isinstance(act, Acceptance)}

    def people_with(self, kind: type[A], task: str) -> list[str]:
        """List the ids of those who have an act of this kind."""
        return list(self._having[kind, task])

    def sample(self, assignment: str) -> list[Verdict]:
        """List the sure verdicts of the grader's that the teacher has checked."""
        return [v for v in self.verdicts[assignment].values() if v.source is Source.SAMPLE]
