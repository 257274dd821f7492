"""Measure the free-text grader: agreement on the set-apart answers, speed and size.

    python benchmarks/text.py [--asag FOLDER]

FOLDER holds train.jsonl and test.jsonl in the format of `aurora train`. A model is fitted on the
first, with no patterns, measured on the second and thrown away.
"""

import argparse
import statistics
import time
from collections.abc import Sequence
from pathlib import Path

from autograder.course import Course, bundled
from autograder.scoring.text import Model, judge, load_model
from autograder.scoring.text.model import SHIPPED
from autograder.scoring.text.verdicts import LONGEST_TEXT
from autograder.training.agreement import Agreement, Decision
from autograder.training.answers import Answer, read_answers
from autograder.training.materials import gather
from autograder.training.trainer import train


def decide(answers: Sequence[Answer], model: Model) -> list[Decision]:
    return [
        Decision(mark.id, answer.labels[mark.id], mark.met, mark.review)
        for answer in answers
        for mark in judge(answer.text, "", model.graders[answer.exercise])
        if mark.id in answer.labels
    ]


def show(name: str, decisions: Sequence[Decision]) -> None:
    found = Agreement.of(decisions)
    print(
        f"{name:22} {found.decisions:5} decisions  agreement {found.right:6.1%}  "
        f"false credit {found.false_credit:5.1%}  flagged {found.flagged:5.1%}  "
        f"unflagged right {found.unflagged_right:6.1%}"
    )


def milliseconds(exercise: str, text: str, model: Model) -> float:
    start = time.process_time()
    judge(text, "", model.graders[exercise])
    return 1000 * (time.process_time() - start)


def speed(answers: Sequence[Answer], model: Model) -> None:
    """Time a first pass, so that no cache has seen these answers."""
    times = [milliseconds(answer.exercise, answer.text, model) for answer in answers]
    mean, median = statistics.mean(times), statistics.median(times)
    print(f"CPU an answer: mean {mean:.1f} ms, median {median:.1f} ms")
    prose = " ".join(answer.text for answer in answers if answer.kind == "correct")
    for name, text in {"prose": prose, "one word": "não " * LONGEST_TEXT}.items():
        short, long = (
            min(milliseconds("correcao", text[:size], model) for _ in range(3))
            for size in (LONGEST_TEXT // 10, LONGEST_TEXT)
        )
        print(
            f"{LONGEST_TEXT} characters of {name}: {long:.0f} ms, {long / short:.1f}x a tenth of it"
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--asag", type=Path, metavar="FOLDER")
    folder = parser.parse_args().asag

    start = time.process_time()
    model = load_model()
    loading = time.process_time() - start
    print(f"Model: {SHIPPED.stat().st_size / 1e6:.2f} MB, loaded in {loading:.2f} s")
    apart = bundled() / "data/set-apart"
    speed(read_answers(apart, labelled=True), model)
    for path in sorted(apart.glob("*.jsonl")):
        answers = read_answers(path, labelled=True)
        decisions = decide(answers, model)
        show(path.name, decisions)
        for name in dict.fromkeys(decision.criterion for decision in decisions):
            show(f"  {name}", [decision for decision in decisions if decision.criterion == name])
        gaming = [answer for answer in answers if answer.kind == "gaming"]
        credits = sum(d.met and not d.review for d in decide(gaming, model))
        flagged = sum(any(d.review for d in decide([answer], model)) for answer in answers)
        print(f"  unflagged credits in {len(gaming)} gaming answers: {credits}")
        print(f"  answers with a flag: {flagged} of {len(answers)}")
    if folder:
        examples = read_answers(folder / "train.jsonl", labelled=True)
        fitted = train(examples, gather(Course(bundled()))).model
        show(folder.name, decide(read_answers(folder / "test.jsonl", labelled=True), fitted))


if __name__ == "__main__":
    main()
