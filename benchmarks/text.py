"""Measure the free-text grader: agreement on the set-apart answers, speed and size.

    python benchmarks/text.py [--baseline DIR] [--asag FOLDER] [--sets FOLDER]

DIR is a checkout of an earlier release, installed in its own .venv, which grades the same answers.
--asag names a folder with train.jsonl and test.jsonl in the format of `aurora train`. A model is
fitted on the first, with no rubric, measured on the second and thrown away.
"""

import argparse
import json
import subprocess
import sys
import tempfile
from collections.abc import Sequence
from pathlib import Path

from autograder.course import bundled
from autograder.scoring.text.model import SHIPPED
from autograder.training.agreement import Agreement, Decision
from autograder.training.answers import Answer, read_answers

# Runs in either release, so it keeps to what they share. No answer is seen twice by one process.
GRADE = """
import json, sys, time
from autograder.course import Course, bundled
from autograder.scoring import score
keys = {q.exercise: q.reference for q in Course(bundled()).assignment("agentes").questions}
def graded(exercise, text):
    key = keys[exercise]
    if isinstance(key, dict):
        return score(exercise, key | {"evidencia": text}, key).marks
    return score(exercise, text.ljust(1000, "\\u200b"), key).marks  # past the minimum length
start = time.process_time()
graded("relato", "Oi.")
loaded = time.process_time()
found = [{m.id: (m.met, m.review) for m in graded(*answer)} for answer in json.load(sys.stdin)]
print(json.dumps([found, loaded - start, time.process_time() - loaded]))
"""

Verdicts = Sequence[dict[str, tuple[bool, bool]]]


def run(python: Path, *arguments: object, given: object = None) -> str:
    with tempfile.TemporaryDirectory() as elsewhere:  # so that no checkout is on the path
        command = [python, "-X", "utf8", *map(str, arguments)]
        return subprocess.check_output(
            command, input=json.dumps(given), cwd=elsewhere, encoding="utf-8"
        )


def decisions(answers: Sequence[Answer], verdicts: Verdicts) -> list[Decision]:
    return [
        Decision(f"{answer.exercise}.{name}", label, *found[name])
        for answer, found in zip(answers, verdicts, strict=True)
        for name, label in answer.labels.items()
    ]


def show(name: str, decided: Sequence[Decision]) -> None:
    found = Agreement.of(decided)
    silent = sum(d.met != d.label and not d.review for d in decided) / len(decided)
    print(
        f"{name:34}{found.decisions:5} decisions  agreement {found.right:6.1%}  "
        f"false credit {found.false_credit:5.1%}  flagged {found.flagged:5.1%}  "
        f"unflagged right {found.unflagged_right:6.1%}  wrong unflagged {silent:5.1%}"
    )


def measure(path: Path, releases: dict[str, Path]) -> None:
    answers = read_answers(path, labelled=True)
    for release, python in releases.items():
        given = [(answer.exercise, answer.text) for answer in answers]
        verdicts, loading, grading = json.loads(run(python, "-c", GRADE, given=given))
        decided = decisions(answers, verdicts)
        show(f"{path.name}, {release}", decided)
        for name in dict.fromkeys(d.criterion for d in decided) if release == "now" else ():
            show(f"  {name}", [d for d in decided if d.criterion == name])
        flagged = sum(any(review for _, review in found.values()) for found in verdicts)
        gamed = sum(
            [*found.values()].count([True, False])
            for answer, found in zip(answers, verdicts, strict=True)
            if answer.kind == "gaming"
        )
        print(
            f"  {flagged} of {len(answers)} answers have a flag; {gamed} unflagged credits for "
            f"gaming; {1000 * grading / len(answers):.1f} ms an answer, {loading:.2f} s to load"
        )


def measure_new_questions(folder: Path, releases: dict[str, Path]) -> None:
    answers = read_answers(folder / "test.jsonl", labelled=True)
    for release, python in releases.items():
        with tempfile.TemporaryDirectory() as scratch:
            model = Path(scratch, "model.json")
            run(python, "-m", "autograder", "train", folder / "train.jsonl", "--out", model)
            lines = run(
                python, "-m", "autograder", "score", folder / "test.jsonl", "--model", model
            )
        verdicts = [
            {name: (c["met"], c["review"]) for name, c in json.loads(line)["criteria"].items()}
            for line in lines.split("\n")[:-1]
        ]
        show(f"{folder.name}, {release}", decisions(answers, verdicts))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--baseline", type=Path, metavar="DIR")
    parser.add_argument("--asag", type=Path, metavar="FOLDER")
    parser.add_argument("--sets", type=Path, default=bundled() / "data/set-apart", metavar="FOLDER")
    options = parser.parse_args()
    releases = {"now": Path(sys.executable)}
    if options.baseline:
        scripts = "Scripts" if sys.platform == "win32" else "bin"
        releases["baseline"] = options.baseline.resolve() / ".venv" / scripts / "python"

    print(f"Model: {SHIPPED.stat().st_size / 1e6:.2f} MB")
    for path in sorted(options.sets.glob("*.jsonl")):
        measure(path, releases)
    if options.asag:
        measure_new_questions(options.asag.resolve(), releases)


if __name__ == "__main__":
    main()
