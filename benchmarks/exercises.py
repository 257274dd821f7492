"""How long checking an answer takes, and what importing the course costs beside anywidget.

Run: python benchmarks/exercises.py [--baseline CHECKOUT]
"""

import argparse
import os
import statistics
import subprocess
import sys
import time
from pathlib import Path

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


def importing(baseline):
    """Time whole interpreters, in turns, and take away one that imports nothing."""
    env = {name: value for name, value in os.environ.items() if name != "PYTHONDONTWRITEBYTECODE"}
    runs = {module: (module, bundled()) for module in ("sys", *IMPORTS)}
    if baseline:
        runs |= {f"baseline {module}": (module, baseline) for module in IMPORTS[1:]}
    times = {name: [] for name in runs}
    for _ in range(ROUNDS):
        for name, (module, folder) in runs.items():
            command = [sys.executable, "-c", f"import {module}"]
            took = milliseconds(subprocess.run, command, check=True, env=env, cwd=folder)
            times[name].append(took)
    empty = statistics.median(times.pop("sys"))
    cost = {name: statistics.median(samples) - empty for name, samples in times.items()}
    print(f"\n{'import':24}{'ms':>6}{'× anywidget':>13}   (target: at most 1.5)")
    for name, took in cost.items():
        print(f"{name:24}{took:6.0f}{took / cost['anywidget']:13.2f}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--baseline", type=Path, help="another checkout, to import beside this one")
    baseline = parser.parse_args().baseline
    checking()
    importing(baseline)
