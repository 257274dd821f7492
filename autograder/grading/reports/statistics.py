"""The picture of a class, as tables."""

from collections import defaultdict

import pandas as pd

from aurora.catalog import Exercise
from aurora.folding import fold
from aurora.notebook.cells import as_text
from autograder.grading.gradebook import ClassResults, Entry, Standing
from autograder.scoring import Mark

BANDS = 10
SHOWN = 12
MIN_COPIED = 80  # shorter texts coincide by chance


def distribution(results: ClassResults) -> pd.DataFrame:
    """Count the students in each tenth of the scale. Full marks belong to the last."""
    width = (results.maximum or 1) / BANDS
    bands = pd.Series([min(int(s.score / width + 1e-9), BANDS - 1) for s in results.graded])
    counts = bands.value_counts().reindex(range(BANDS), fill_value=0)
    starts = pd.Series(range(BANDS)) * width
    return pd.DataFrame({"start": starts, "end": starts + width, "students": counts})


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
        if e.result.answered and e.score < e.question.points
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


def identical_texts(results: ClassResults) -> list[tuple[Entry, list[Standing], bool]]:
    """Group the texts that differ only in form, telling which of them are the reference's."""
    groups: dict[tuple[str, str], list[tuple[Standing, Entry]]] = defaultdict(list)
    for standing in results.graded:
        for entry in standing.entries:
            if entry.exercise.kind == "text" and len(as_text(entry.answer)) >= MIN_COPIED:
                groups[entry.question.exercise, _letters(entry.answer)].append((standing, entry))
    keys = {q.exercise: _letters(q.reference) for q in results.assignment.questions}
    return [
        (group[0][1], [standing for standing, _ in group], text == keys[exercise])
        for (exercise, text), group in groups.items()
        if len(group) > 1 or text == keys[exercise]
    ]


def _letters(answer: object) -> str:
    return "".join(filter(str.isalnum, fold(answer))) if isinstance(answer, str) else ""
