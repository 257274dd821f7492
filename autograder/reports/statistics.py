"""The picture of a class, as tables."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from operator import itemgetter
from statistics import fmean, median
from typing import Any

from aurora.catalog import Exercise
from aurora.folding import fold
from autograder.marking.standing import Entry, Standing
from autograder.marking.term import Results
from autograder.reports.cards import is_personal
from autograder.scoring import Mark

BANDS = 10
SHOWN = 12

Table = list[dict[str, Any]]


def distribution(results: Results) -> Table:
    """Count the students in each tenth of the scale. Full marks belong to the last."""
    width, step = (results.task.maximum or 1) / BANDS, results.policy.scale / BANDS
    counts = Counter(min(int(s.score / width + 1e-9), BANDS - 1) for s in results.graded)
    return [{"start": n * step, "end": (n + 1) * step, "students": counts[n]} for n in range(BANDS)]


def summary(results: Results) -> dict[str, float]:
    scores = [standing.score for standing in results.graded] or [0.0]
    return {
        "mean": fmean(scores),
        "median": median(scores),
        "low": min(scores),
        "high": max(scores),
    }


def difficulty(results: Results) -> Table:
    """Rank the exercises by the share of their points that was earned, hardest first."""
    return sorted(exercises(results), key=itemgetter("share"))


def exercises(results: Results) -> Table:
    answers: dict[str, list[Entry]] = defaultdict(list)
    for entry in (e for standing in results.graded for e in standing.entries if e.question.points):
        answers[entry.question.exercise].append(entry)
    average = {name: fmean(entry.score for entry in own) for name, own in answers.items()}
    return [
        {
            "exercise": name,
            "name": own[0].exercise.title,
            "points": own[0].question.points,
            "average": average[name],
            "share": min(average[name] / own[0].question.points, 1),
            "full": sum(entry.score >= entry.question.points for entry in own),
            "blank": sum(not entry.result.answered for entry in own),
        }
        for name, own in answers.items()
    ]


def _misses(results: Results) -> Iterator[tuple[str, Exercise, Mark]]:
    """List each missed mark of an attempt, unless the teacher gave the exercise full marks."""
    return (
        (s.key, e.exercise, mark)
        for s in results.graded
        for e in s.entries
        if e.result.answered and e.score < e.question.points and not is_personal(e.exercise)
        for mark in e.result.marks
        if not mark.met
    )


def _mistake(exercise: Exercise, mark: Mark) -> tuple[str, str]:
    """Say where a miss is and what was chosen, in terms that several students can share."""
    if exercise.scorer:  # one choice fails many cases
        return mark.given or mark.label, ""
    own_words = exercise.kind == "text" or mark.id == "evidencia"
    return mark.label, "" if own_words else mark.given


def misconceptions(results: Results) -> tuple[Table, Table]:
    """Return the commonest mistakes, and the commonest wrong choice in place of a right one."""
    mistakes: dict[tuple[str, str, str], set[str]] = defaultdict(set)
    swaps: dict[tuple[str, str, str], set[str]] = defaultdict(set)
    hints: dict[tuple[str, str, str], str] = {}
    for student, exercise, mark in _misses(results):
        label, given = _mistake(exercise, mark)
        mistakes[exercise.title, label, given].add(student)
        hints.setdefault((exercise.title, label, given), mark.hint)
        if given and mark.expected:
            swaps[exercise.title, mark.expected, given].add(student)
    return _top(mistakes, "label", hints), _top(swaps, "expected", {})


def _top(
    students: Mapping[tuple[str, str, str], set[str]],
    column: str,
    hints: Mapping[tuple[str, str, str], str],
) -> Table:
    commonest = sorted(students, key=lambda miss: (-len(students[miss]), miss))[:SHOWN]
    return [
        dict(zip(("name", column, "given"), miss, strict=True))
        | {"students": len(students[miss]), "hint": hints.get(miss, "")}
        for miss in commonest
    ]


def classes(results: Results) -> Table:
    """Compare the classes, where there are several."""
    members: dict[str, list[Standing]] = defaultdict(list)
    for standing in results.by_person:
        members[standing.person.classroom].append(standing)
    rows: Table = []
    for name, people in sorted(members.items(), key=lambda item: (not item[0], fold(item[0]))):
        scores = [standing.score for standing in people if standing.has_work]
        mean = sum(scores) / (len(scores) or 1)
        rows.append({"name": name, "people": len(people), "handed_in": len(scores), "mean": mean})
    return rows if len(rows) > 1 else []
