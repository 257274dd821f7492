"""How long checking an answer takes, and what importing the course costs beside anywidget.

Run: python benchmarks/exercises.py
"""

import os
import statistics
import subprocess
import sys
import time

from autograder import study
from autograder.course import Course, bundled

IMPORTS = ("anywidget", "aurora", "aurora.widgets")
ROUNDS = 15


def milliseconds(function, *arguments, **options):
    start = time.perf_counter()
    function(*arguments, **options)
    return (time.perf_counter() - start) * 1000


def checking():
    course = Course(bundled())
    print(f"{'exercise':20}{'first ms':>10}{'median ms':>11}   (target: under 50)")
    for name in course.assignments():
        for question in course.assignment(name).questions:
            reference = question.reference
            study.enable({question.exercise: reference})  # as the set-up cell does
            # A text differs each time, so that no cache can answer.
            answers = [
                f"{reference} {n}" if isinstance(reference, str) else reference
                for n in range(ROUNDS)
            ]
            times = [milliseconds(study.check, question.exercise, reference, a) for a in answers]
            print(f"{question.exercise:20}{times[0]:10.1f}{statistics.median(times):11.2f}")


def importing():
    """Time whole interpreters, in turns, and take away one that imports nothing."""
    env = {name: value for name, value in os.environ.items() if name != "PYTHONDONTWRITEBYTECODE"}
    times = {module: [] for module in ("sys", *IMPORTS)}
    for _ in range(ROUNDS):
        for module, samples in times.items():
            command = [sys.executable, "-c", f"import {module}"]
            samples.append(milliseconds(subprocess.run, command, check=True, env=env))
    cost = {m: statistics.median(times[m]) - statistics.median(times["sys"]) for m in IMPORTS}
    print(f"\n{'import':20}{'ms':>10}{'× anywidget':>13}   (target: at most 1.5)")
    for module in IMPORTS:
        print(f"{module:20}{cost[module]:10.0f}{cost[module] / cost['anywidget']:13.2f}")


if __name__ == "__main__":
    checking()
    importing()
