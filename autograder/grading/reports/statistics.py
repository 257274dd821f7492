"""The picture of a class, as tables."""

from collections import defaultdict

import pandas as pd

from aurora.catalog import Exercise
from aurora.folding import fold
from autograder.grading.gradebook import ClassResults, Entry, Standing
from autograder.grading.reports.cards import is_personal
from autograder.scoring import Mark

BANDS = 10
SHOWN = 12


def distribution(results: ClassResults) -> pd.DataFrame:
    """Count the students in each tenth of the scale. Full marks belong to the last."""
    width = (results.maximum or 1) / BANDS
    bands = pd.Series([min(int(s.score / width + 1e-9), BANDS - 1) for s in results.graded])
    counts = bands.value_counts().reindex(range(BANDS), fill_value=0)
    step = results.policy.scale / BANDS
    starts = pd.Series(range(BANDS)) * step
    return pd.DataFrame({"start": starts, "end": starts + step, "students": counts})


def summary(results: ClassResults) -> dict[str, float]:
    scores = pd.Series([standing.score for standing in results.graded] or [0.0])
    return {
        "mean": scores.mean(),
        "median": scores.median(),
        "low": scores.min(),
        "high": scores.max(),
    }


def difficulty(results: ClassResults) -> pd.DataFrame:
    """Rank the exercises by the share of their points that was earned, hardest first."""
    rows = [
        (e.question.exercise, e.exercise.title, e.question.points, e.score, not e.result.answered)
        for standing in results.graded
        for e in standing.entries
        if e.question.points
    ]
    table = pd.DataFrame(rows, columns=["exercise", "name", "points", "score", "blank"])
    table["full"] = table["score"] >= table["points"]
    grouped = table.groupby(["exercise", "name", "points"], sort=False, as_index=False).agg(
        average=("score", "mean"), full=("full", "sum"), blank=("blank", "sum")
    )
    grouped["share"] = (grouped["average"] / grouped["points"]).fillna(1.0).clip(upper=1.0)
    return grouped.sort_values("share", kind="stable")


def _misses(results: ClassResults) -> pd.DataFrame:
    """List each missed mark of an attempt, unless the teacher gave the exercise full marks."""
    rows = [
        (s.key, e.exercise.title, *_mistake(e.exercise, mark), mark.expected, mark.hint)
        for s in results.graded
        for e in s.entries
        if e.result.answered and e.score < e.question.points and not is_personal(e.exercise)
        for mark in e.result.marks
        if not mark.met
    ]
    return pd.DataFrame(rows, columns=["key", "name", "label", "given", "expected", "hint"])


def _mistake(exercise: Exercise, mark: Mark) -> tuple[str, str]:
    """Say where a miss is and what was chosen, in terms that several students can share."""
    if exercise.scorer:  # one choice fails many cases
        return mark.given or mark.label, ""
    own_words = exercise.kind == "text" or mark.id == "evidencia"
    return mark.label, "" if own_words else mark.given


def misconceptions(results: ClassResults) -> tuple[pd.DataFrame, pd.DataFrame]:
    """Return the commonest mistakes, and the commonest wrong choice in place of a right one."""
    misses = _misses(results)
    mistakes = misses.groupby(["name", "label", "given"], as_index=False).agg(
        students=("key", "nunique"), hint=("hint", "first")
    )
    chosen = misses[(misses["given"] != "") & (misses["expected"] != "")]
    swaps = chosen.groupby(["name", "expected", "given"], as_index=False).agg(
        students=("key", "nunique")
    )
    return _top(mistakes), _top(swaps)


def _top(table: pd.DataFrame) -> pd.DataFrame:
    return table.sort_values("students", ascending=False, kind="stable").head(SHOWN)


def review_queue(results: ClassResults) -> list[tuple[Standing, Entry]]:
    """List the pending answers exercise by exercise, so that one rubric is in mind at a time."""
    order = {question.exercise: n for n, question in enumerate(results.assignment.questions)}
    pending = [(s, entry) for s in results.graded for entry in s.entries if entry.pending]
    return sorted(pending, key=lambda item: order[item[1].question.exercise])


def classes(results: ClassResults) -> list[dict[str, object]]:
    """Compare the classes, where there are several."""
    members: dict[str, list[Standing]] = defaultdict(list)
    for standing in results.standings:
        members[standing.classroom].append(standing)
    rows: list[dict[str, object]] = []
    for name, people in sorted(members.items(), key=lambda item: (not item[0], fold(item[0]))):
        scores = [standing.score for standing in people if standing.key]
        mean = sum(scores) / (len(scores) or 1)
        rows.append({"name": name, "people": len(people), "handed_in": len(scores), "mean": mean})
    return rows if len(rows) > 1 else []
