"""The final grade: the weighted mean of a person's tasks, each at its best with make-ups."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from autograder.marking.standing import Kind, Standing, State
from autograder.people.person import Person
from autograder.rules.policy import Policy, scaled


@dataclass(frozen=True)
class Part:
    """One task's share. `counted` is its own standing, a make-up's, or None if it is left out."""

    own: Standing
    make_ups: tuple[Standing, ...]
    counted: Standing | None


@dataclass(frozen=True)
class Final:
    """`provisional` is the mean of the parts that count so far, and None if there are none."""

    person: Person
    parts: tuple[Part, ...]
    provisional: float | None
    held: tuple[Kind, ...]

    @property
    def grade(self) -> float | None:
        return None if self.held else self.provisional

    @property
    def standings(self) -> list[Standing]:
        return [standing for part in self.parts for standing in (part.own, *part.make_ups)]

    @property
    def weight(self) -> float:
        return sum(part.own.task.weight for part in self.parts if part.counted)

    @property
    def partial(self) -> bool:
        """Tell whether a task that will count is yet to come."""
        return any(not part.counted and part.own.state is State.NOT_DUE for part in self.parts)


def final_of(person: Person, standings: Sequence[Standing], policy: Policy) -> Final:
    """Each task counts with its grade as it was given out, so that anyone can redo the sum."""
    parts = tuple(_part(own, standings) for own in standings if own.task.weight)
    exempt = [part for part in parts if part.own.state is State.EXEMPT]
    counting = [part for part in parts if part.own.state is not State.EXEMPT]
    for part in sorted(exempt, key=lambda part: -(part.counted or part.own).provisional):
        counting += [part] * (not _lowers(part, *_sums(counting)))
    parts = tuple(p if any(p is c for c in counting) else replace(p, counted=None) for p in parts)
    total, weight = _sums(parts)
    mean = scaled(total, weight * policy.scale, policy.scale, policy.decimals) if weight else None
    waiting = {kind for p in parts for one in (p.own, *p.make_ups) for kind in one.held}
    if person.group:  # a row that is nobody's until its members are named
        waiting.add(Kind.GROUP)
    return Final(person, parts, mean, tuple(kind for kind in Kind if kind in waiting))


def _part(own: Standing, standings: Sequence[Standing]) -> Part:
    make_ups = tuple(other for other in standings if other.task.replaces == own.task.name)
    counting = [own] * (own.state not in (State.NOT_DUE, State.EXEMPT))
    counting += [other for other in make_ups if other.has_work]
    return Part(own, make_ups, max(counting, key=lambda one: one.provisional, default=None))


def _sums(parts: Sequence[Part]) -> tuple[float, float]:
    """Give the sum of the weighted grades, and that of the weights."""
    earned = [(p.own.task.weight, p.counted.provisional) for p in parts if p.counted]
    return sum(w * grade for w, grade in earned), sum(w for w, _ in earned)


def _lowers(part: Part, total: float, weight: float) -> bool:
    """An exemption is worth the mean of the other tasks, which a make-up has to reach."""
    return bool(part.counted and part.counted.provisional * weight < total)
