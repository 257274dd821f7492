"""How well copies are found, and what finding them adds to grading a large class.

    python benchmarks/copies.py [--students N]

The independent answers are the project's model-written ones. Each is copied with every sixth word
replaced by a word from another answer. In the timed class every student has different texts.
"""

import argparse
import json
import time
from dataclasses import replace
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from grading import ours

from autograder.course import Course, bundled
from autograder.demo import ASSIGNMENT
from autograder.grading import gradebook
from autograder.grading.copies import course_wording, find_copies, groups
from autograder.grading.gradebook import ClassResults
from autograder.grading.reports.pages import render

EXERCISES = ("relato", "correcao")
SHORTEST = 160  # characters; a shorter answer earns nothing


def independent(exercise: str) -> list[str]:
    files = [*bundled().glob("data/*/*.jsonl"), *bundled().glob("content/exercises/*/*.jsonl")]
    whole = [file for file in files if not file.name.startswith("sentences")]
    rows = [json.loads(line) for file in whole for line in file.read_text("utf-8").splitlines()]
    texts = {row["text"] for row in rows if row.get("exercise") == exercise}
    return sorted(text for text in texts if len(text) >= SHORTEST)


def disguised(text: str, vocabulary: list[str], chance: Random) -> str:
    start = chance.randrange(6)
    words = enumerate(text.split())
    return " ".join(chance.choice(vocabulary) if n % 6 == start else word for n, word in words)


def accuracy(exercise: str) -> None:
    course, chance = Course(bundled()), Random(1)
    wording = course_wording(course.catalog.exercise(exercise), course.assignment(ASSIGNMENT))
    texts = independent(exercise)
    size, vocabulary = len(texts), " ".join(texts).split()
    flagged = sum(len(group) * (len(group) - 1) for group in groups(texts, wording))
    copies = [disguised(text, vocabulary, chance) for text in texts]
    together = groups(texts + copies, wording)
    found = sum(n + size in group for group in together for n in group if n < size)
    print(f"{exercise}, {size} independent answers")
    print(f"  copies found: {found / size:.1%}")
    print(f"  independent pairs grouped: {flagged / size / (size - 1):.3%} (target: under 1%)")


def with_distinct_texts(results: ClassResults) -> ClassResults:
    """The sample class repeats a few sentences, which would leave little to compare."""
    chance, texts = Random(1), {name: independent(name) for name in EXERCISES}
    vocabulary = " ".join(texts["relato"]).split()
    standings = []
    for standing in results.graded:
        entries = tuple(
            replace(entry, answer=disguised(chance.choice(texts[name]), vocabulary, chance))
            if (name := entry.question.exercise) in texts
            else entry
            for entry in standing.entries
        )
        standings.append(replace(standing, entries=entries))
    return replace(results, standings=tuple(standings))


def cost(students: int) -> None:
    with TemporaryDirectory() as scratch:
        whole = ours(Path(scratch), students).seconds
        with gradebook.connect(gradebook.Settings.load(Course(Path(scratch)))) as book:
            results = gradebook.class_results(book, ASSIGNMENT)
        times = []
        for name, graded in (("sample", results), ("distinct", with_distinct_texts(results))):
            start = time.perf_counter()
            render("copies.html", copies=find_copies(graded))
            times.append((name, time.perf_counter() - start))
    without = whole - times[0][1]
    print(f"aurora grade, {students} students: {whole:.1f} s")
    for name, seconds in times:
        print(
            f"  copies, {name} texts: {seconds:.2f} s, adding {seconds / without:.1%} (target: 20%)"
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--students", type=int, default=2000)
    students = parser.parse_args().students
    for exercise in EXERCISES:
        accuracy(exercise)
    cost(students)


if __name__ == "__main__":
    main()
