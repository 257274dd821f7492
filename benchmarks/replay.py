"""Replay labelled answers as a teacher's new questions, and count the decisions that they take.

    python benchmarks/replay.py FOLDER [--classes N] [--size N]

FOLDER holds .jsonl files in the format of `aurora train`, such as PT_ASAG_2018's. For each
question, a class is drawn and reviewed from no labels, with one right answer as the reference.
A class is done when 95% of its verdicts, the teacher's and the predicted ones, are right.
"""

import argparse
import random
import statistics
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from autograder.training.answers import read_answers
from autograder.training.learner import Learner

GOAL = 0.95


class Settled(NamedTuple):
    """The moment at which the queue first offers to settle the rest."""

    decisions: int
    rest: int
    wrong: int


def replay(
    learner: Learner, truth: Sequence[bool], order: Sequence[int] | None = None
) -> tuple[int, Settled | None]:
    """Review in the queue's order, or in a fixed one, and count the decisions up to the goal."""
    verdicts: dict[int, bool] = {}
    done = settled = None
    while len(verdicts) < len(truth):
        outlook = learner.outlook(verdicts)
        wrong = sum(met != truth[n] for n, met in outlook.predicted.items())
        if done is None and wrong <= (1 - GOAL) * len(truth):
            done = len(verdicts)
        if settled is None and outlook.safe:
            settled = Settled(len(verdicts), len(outlook.predicted), wrong)
        if done is not None and (settled or order):
            break
        asked = order[len(verdicts)] if order else outlook.queue[0]
        verdicts[asked] = truth[asked]
    return len(truth) if done is None else done, settled


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("folder", type=Path)
    parser.add_argument("--classes", type=int, default=5, help="drawn for each question")
    parser.add_argument("--size", type=int, default=200, help="answers in a class")
    options = parser.parse_args()

    questions = defaultdict(list)
    for answer in read_answers(options.folder, labelled=True):
        for criterion, met in answer.labels.items():
            questions[f"{answer.exercise}.{criterion}"].append((answer.text, met))
    draw = random.Random(0)
    queued, shuffled, offers = [], [], []
    print(f"{'decisions until 95%':24}{'queue':>8}{'random':>8}")
    for name, answers in sorted(questions.items()):
        for _ in range(options.classes):
            draw.shuffle(answers)
            key = next(answer for answer in answers if answer[1])
            texts, truth = zip(*[a for a in answers if a is not key][: options.size], strict=True)
            learner = Learner(texts, key[0])
            done, settled = replay(learner, truth)
            queued.append(done)
            shuffled.append(replay(learner, truth, range(len(truth)))[0])
            offers += [settled] if settled else []
        last = slice(-options.classes, None)
        print(
            f"{name:24}{statistics.mean(queued[last]):8.0f}{statistics.mean(shuffled[last]):8.0f}"
        )
    saved = 1 - sum(queued) / sum(shuffled)
    print(
        f"{'mean':24}{statistics.mean(queued):8.0f}{statistics.mean(shuffled):8.0f}"
        f"  {saved:.0%} fewer (random order uses the same predictions)"
    )
    if offers:
        right = 1 - sum(offer.wrong for offer in offers) / sum(offer.rest for offer in offers)
        whole = [1 - offer.wrong / (offer.decisions + offer.rest) for offer in offers]
        print(
            f"Settling was offered in {len(offers)} of {len(queued)} classes, after "
            f"{statistics.mean(offer.decisions for offer in offers):.0f} decisions on average. "
            f"{right:.1%} of the settled verdicts were right; "
            f"the worst class ended {min(whole):.1%} right."
        )


if __name__ == "__main__":
    main()
