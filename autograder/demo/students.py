"""Fictional students and their answers. Student n is the same in a class of any size."""

import json
import math
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from random import Random
from typing import Any

from aurora.catalog import Exercise, Item, shipped
from aurora.catalog.datafiles import read_toml
from aurora.notebook.cells import Value, as_dict, as_list, as_text
from aurora.simulation import State, run
from autograder.course import Assignment

_STRETCHES = 6


@dataclass(frozen=True)
class SampleStudent:
    name: str
    id: str
    answers: dict[str, Value]


def sample_student(assignment: Assignment, number: int) -> SampleStudent:
    chance = Random(number)
    attempt = _Attempt(number, chance, skill=chance.triangular(0.3, 1.0, 0.95))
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


@cache
def _texts(exercise: str) -> list[str]:
    """List the labelled answers that an honest student might write, the better ones mostly first.

    They are model-written. There are a few hundred.
    """
    if (name := f"exercises/{exercise}/answers.jsonl") not in shipped().files:
        return []
    rows, chance = map(json.loads, shipped().text(name).splitlines()), Random(exercise)
    minimum = shipped().exercise(exercise).minimum
    honest = [row for row in rows if row["kind"] != "gaming" and len(row["text"]) >= minimum]
    honest.sort(key=lambda row: chance.random() * (1 if row["kind"] == "correct" else 2.5))
    return [row["text"] for row in honest]


@dataclass(frozen=True)
class _Attempt:
    number: int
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
                runs, unseen = _samples()["runs"], _samples()["unseen"]
                actions = self.chance.choice(runs["right" if self.knows() else "wrong"])
                rows = run(shipped().scenario(exercise.scenario), actions).rows
                return self._register(self._row({**row.written()}, 8, unseen) for row in rows)
            case _:
                texts = _texts(exercise.id)
                return self._text(texts) if texts else reference

    def _text(self, texts: list[str]) -> str:
        """When the labelled answers run out, take each stretch of a text from another of them."""
        if self.number < len(texts):
            return texts[self.number]
        parts = []
        for n, text in enumerate(self.chance.sample(texts, _STRETCHES)):
            size = len(words := text.split()) / _STRETCHES
            parts += words[round(n * size) : round((n + 1) * size)]
        return " ".join(parts)

    def _register(self, rows: Iterable[Value]) -> Value:
        """The console stops at the first row that the student ends."""
        written = []
        for row in rows:
            written.append(row)
            if as_dict(row)["estado"] != State.RUNNING:
                break
        return written

    def _pick(self, item: Item, right: Value) -> Value:
        """Err mostly towards one tempting option, as a class does."""
        wrong = [option.id for option in item.options if option.id != right]
        if self.knows() or not wrong:
            return right
        tempting = Random(item.text).choice(wrong)
        return tempting if self.chance.random() < 0.7 else self.chance.choice(wrong)

    def _row(self, right: dict[str, Value], ease: float, evidence: str = "") -> Value:
        slips = _samples()["slips"] | ({"evidencia": [evidence]} if evidence else {})
        return {
            name: value
            if name not in slips or self.knows(ease)
            else self.chance.choice(slips[name])
            for name, value in right.items()
        }
