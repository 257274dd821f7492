"""How often honest answers are held as copies, and how many copies are found.

    python benchmarks/copies.py

Classes are drawn from the project's model-written answers, with no text used twice. A disguised
copy has every sixth word replaced by a word from another answer.
"""

import json
from random import Random
from statistics import mean

from autograder.course import Course, bundled
from autograder.marking.copies import course_wording, groups

EXERCISES = ("relato", "correcao")
SHORTEST = 160  # characters; a shorter answer earns nothing
CLASSES, COPIED = 20, 0.1


def independent(exercise: str) -> list[str]:
    files = [*bundled().glob("data/*/*.jsonl"), *bundled().glob("content/exercises/*/*.jsonl")]
    whole = sorted(file for file in files if not file.name.startswith("sentences"))
    rows = [json.loads(line) for file in whole for line in file.read_text("utf-8").splitlines()]
    texts = {row["text"] for row in rows if row.get("exercise") == exercise}
    return sorted(text for text in texts if len(text) >= SHORTEST)


def disguised(text: str, vocabulary: list[str], chance: Random) -> str:
    start = chance.randrange(6)
    words = enumerate(text.split())
    return " ".join(chance.choice(vocabulary) if n % 6 == start else word for n, word in words)


def found(texts: list[str], copies: list[str], wording: list[str]) -> float:
    """Give the share of the copies, which are of the first texts, that joined their sources."""
    together = groups(texts + copies, wording)
    return mean(any({n, n + len(texts)} <= {*g} for g in together) for n in range(len(copies)))


def measure(exercise: str, size: int) -> None:
    course, chance, pool = Course(bundled()), Random(1), independent(exercise)
    wording = course_wording(course.catalog.exercise(exercise), course.assignment("agentes"))
    vocabulary, honest, exact, hidden = " ".join(pool).split(), [], [], []
    for _ in range(CLASSES):
        texts = chance.sample(pool, size)
        sources = texts[: round(size * COPIED)]
        honest.append(sum(map(len, groups(texts, wording))) / size)
        exact.append(found(texts, sources, wording))
        hidden.append(found(texts, [disguised(t, vocabulary, chance) for t in sources], wording))
    print(f"{exercise}, {CLASSES} classes of {size}")
    print(f"  honest texts held: {mean(honest):.1%}, at worst {max(honest):.1%}")
    print(f"  copies found: {mean(exact):.1%} word for word, {mean(hidden):.1%} disguised")


if __name__ == "__main__":
    for name in EXERCISES:
        for students in (40, 200):
            measure(name, students)
