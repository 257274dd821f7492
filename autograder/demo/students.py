"""Fictional students and their answers. Student n is the same in a class of any size."""

import math
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from random import Random
from typing import Any

from aurora.catalog import Exercise, Item, shipped
from aurora.catalog.datafiles import read_toml
from aurora.notebook.cells import Value, as_dict, as_list, as_text
from aurora.simulation import run
from autograder.course import Assignment


@dataclass(frozen=True)
class SampleStudent:
    name: str
    id: str
    answers: dict[str, Value]


def sample_student(assignment: Assignment, number: int) -> SampleStudent:
    chance = Random(number)
    attempt = _Attempt(chance, skill=chance.triangular(0.3, 1.0, 0.95))
    answers = {
        q.exercise: attempt.answer(shipped().exercise(q.exercise), q.reference)
        for q in assignment.questions
    }
    return SampleStudent(*identity(number), answers)


def identity(number: int) -> tuple[str, str]:
    """Return a student's name and matrícula."""
    given, family = _samples()["given_names"], _samples()["family_names"]
    name = f"{given[number % len(given)]} {family[(number + number // len(given)) % len(family)]}"
    return name, f"DEMO{number + 1:04d}"


@cache
def _samples() -> dict[str, Any]:
    return read_toml(Path(__file__).with_name("samples.toml"))


@dataclass(frozen=True)
class _Attempt:
    chance: Random
    skill: float

    def knows(self, ease: float = 1.0) -> bool:
        return self.chance.random() < math.pow(self.skill, 1 / ease)

    def answer(self, exercise: Exercise, reference: Value) -> Value:
        if not self.knows(ease=12):
            return None
        key = as_dict(reference)
        match exercise.kind:
            case "choice" | "matching":
                return {item.id: self._pick(item, key.get(item.id)) for item in exercise.items}
            case "table":
                return {
                    item.id: {
                        column.id: self._pick(column, as_dict(key.get(item.id)).get(column.id))
                        for column in exercise.columns
                    }
                    for item in exercise.items
                }
            case "ordering":
                order = list(as_list(reference))
                if not self.knows() and len(order) > 1:
                    n = self.chance.randrange(len(order) - 1)
                    order[n : n + 2] = order[n + 1], order[n]
                return order
            case "fill":
                return as_text(reference).capitalize() if self.knows() else "executada"
            case "register":
                return self._row(key, ease=2)
            case "simulation":
                runs = _samples()["runs"]
                actions = self.chance.choice(runs["right" if self.knows() else "wrong"])
                rows = run(exercise.scenario, actions).rows
                return [self._row({**row.written()}, ease=8) for row in rows]
            case _:
                parts = _samples()["texts"].get(exercise.id, [])
                said = [self.chance.choice(p["right" if self.knows() else "wrong"]) for p in parts]
                return " ".join(filter(None, said)) or reference

    def _pick(self, item: Item, right: Value) -> Value:
        """Err mostly towards one tempting option, as a class does."""
        wrong = [option.id for option in item.options if option.id != right]
        if self.knows() or not wrong:
            return right
        tempting = Random(item.text).choice(wrong)
        return tempting if self.chance.random() < 0.7 else self.chance.choice(wrong)

    def _row(self, right: dict[str, Value], ease: float) -> Value:
        slips = _samples()["slips"]
        return {
            name: value
            if name not in slips or self.knows(ease)
            else self.chance.choice(slips[name])
            for name, value in right.items()
        }
