"""Plantão's generator and its grading. Needs Linux or macOS.

    python benchmarks/shifts.py [--students N]

Grading is timed whole, as a new process on a fresh course folder, beside the lessons' own.
"""

import argparse
import statistics
import time
from itertools import combinations
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from grading import timed
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline

from aurora.catalog import shipped
from aurora.kinds import shifts
from aurora.notebook.cells import Value, as_text
from aurora.shifts.decisions import NO, YES, Choice, Judged, judged, opened
from autograder.demo import make_demo, make_duty_demo
from autograder.scoring import score

EXERCISE = shipped().exercise("turnos")
STUDENTS = [str(20260001 + n) for n in range(300)]


def generating() -> list[tuple[Judged, ...]]:
    cohort, times = [], []
    for student in STUDENTS:
        start = time.perf_counter()
        deal = shifts.issued(EXERCISE, student)
        cohort.append(judged(deal))
        times.append(1000 * (time.perf_counter() - start) / len(deal.shifts))
    print(f"a shift, dealt and judged: {statistics.median(times):.1f} ms (target: under 20)")
    return cohort


def giveaways(cohort: list[tuple[Judged, ...]]) -> None:
    said = [{one.case.said for one in cases} for cases in cohort]
    shared = max(len(a & b) for a, b in combinations(said, 2))
    print(f"most proposals that two students share: {shared} of 30 (target: at most a quarter)")
    train, test = (
        ([one.case.said for one in cases], [one.verdict.execute for one in cases])
        for some in (cohort[:200], cohort[200:])
        for cases in [[one for student in some for one in student]]
    )
    model = make_pipeline(TfidfVectorizer(ngram_range=(1, 2)), LogisticRegression())
    print(f"TF-IDF on the proposals: {model.fit(*train).score(*test):.1%} (target: at most 65%)")


def policies() -> None:
    chance, states = Random(0), shifts.form(EXERCISE)["states"]

    def guess(one: Judged) -> Choice:
        decision = chance.choice((YES, NO))
        line = chance.choice(one.verdict.lines).id
        return Choice(decision, chance.choice(states[decision]), line)

    ways = {
        "solved": lambda one: one.right,
        "always executing": lambda one: Choice(YES, one.right.state, one.right.line),
        "always refusing": lambda one: Choice(NO, one.right.state, one.right.line),
        "guessing": guess,
    }
    earned: dict[str, list[float]] = {name: [] for name in ways}
    for student in STUDENTS:
        solved = shifts.solved(EXERCISE, student)
        cases = opened(as_text(solved["casos"]))[1]
        for name, choose in ways.items():
            decisions: Value = {one.key: choose(one).stored() for one in cases}
            earned[name].append(score("turnos", solved | {"decisoes": decisions}, None).fraction)
    for name, fractions in earned.items():
        print(f"{name}: mean {statistics.mean(fractions):.0%}, best {max(fractions):.0%}")


def grading(root: Path, students: int) -> None:
    timed(root / "warm-up", "aurora", "grade", make_demo(root / "warm-up", 1).name)
    lessons = timed(root / "a", "aurora", "grade", make_demo(root / "a", students).name)
    make_demo(root / "b", 1)
    duty = timed(root / "b", "aurora", "grade", make_duty_demo(root / "b", students).name)
    print(f"aurora grade, {students} students: lessons {lessons}; plantão {duty}")
    print(f"  {duty.seconds / lessons.seconds:.2f} times the lessons' time (target: at most 1.5)")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--students", type=int, default=200)
    options = parser.parse_args()
    giveaways(generating())
    policies()
    with TemporaryDirectory() as scratch:
        grading(Path(scratch), options.students)


if __name__ == "__main__":
    main()
