"""How long a lab scenario takes, and scoring an answer that no cache has seen.

Run: python benchmarks/labs.py
"""

import random
import statistics
import sys
import time
from itertools import product

from aurora.catalog import shipped
from aurora.labs import framework
from aurora.labs.explorers import EXPLORERS
from autograder.course import Course, bundled
from autograder.scoring import labs, score
from autograder.scoring.labs import evaluation

ROUNDS = 9
SCENARIO_TARGET_MS = 100
SCORING_TARGET_MS = 50


def timed(work, *arguments):
    start = time.perf_counter()
    work(*arguments)
    return 1000 * (time.perf_counter() - start)


def scenarios(explorer):
    """Every combination of a panel's choices is one scenario."""
    names = [control.id for control in explorer.controls]
    choices = product(*(control.options for control in explorer.controls))
    return [dict(zip(names, chosen, strict=True)) for chosen in choices]


def random_answer(exercise, chance):
    if exercise.kind == "ordering":
        return chance.sample([item.id for item in exercise.items], len(exercise.items))
    return {
        item.id: {column.id: chance.choice(column.options).id for column in exercise.columns}
        or chance.choice(item.options).id
        for item in exercise.items
    }


def slowest_scenario():
    print(f"{'panel':20}{'scenarios':>10}{'slowest ms':>12}   (median of {ROUNDS} runs each)")
    slowest = 0
    for name, explorer in EXPLORERS.items():
        medians = [
            statistics.median(timed(explorer.show, choices) for _ in range(ROUNDS))
            for choices in scenarios(explorer)
        ]
        print(f"{name:20}{len(medians):10}{max(medians):12.1f}")
        slowest = max(slowest, *medians)
    return slowest


def slowest_scoring():
    print(f"\n{'exercise':20}{'cases':>10}{'median ms':>12}   (random answers, cache emptied)")
    chance, slowest = random.Random(0), 0
    for question in Course(bundled()).assignment("laboratorios").questions:
        name, times = question.exercise, []
        for _ in range(3 * ROUNDS):
            answer = random_answer(shipped().exercise(name), chance)
            labs._remembered.cache_clear()
            evaluation._reply.cache_clear()
            times.append(timed(score, name, answer, question.reference))
        cases = len(score(name, None, question.reference).marks)
        print(f"{name:20}{cases:10}{statistics.median(times):12.1f}")
        slowest = max(slowest, statistics.median(times))
    return slowest


def main():
    loading = timed(framework.require) + timed(EXPLORERS["lab3_alegacao"].show, {"controle": ""})
    scenario, scoring = slowest_scenario(), slowest_scoring()
    print(f"\nloading Pydantic AI and its first run, once per kernel: {loading:.0f} ms")
    print(f"slowest scenario: {scenario:.1f} ms, {scenario / SCENARIO_TARGET_MS:.2f} of the target")
    print(f"slowest scoring: {scoring:.1f} ms, {scoring / SCORING_TARGET_MS:.2f} of the target")
    return scenario >= SCENARIO_TARGET_MS or scoring >= SCORING_TARGET_MS


if __name__ == "__main__":
    sys.exit(main())
