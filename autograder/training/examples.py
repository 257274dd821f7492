"""Choose what `aurora train` learns from: the files that it is given, and the course's own."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from aurora.catalog import Catalog
from aurora.errors import AuroraError
from autograder.course import Course
from autograder.invocation import COMMAND
from autograder.scoring.text.rubric import Rubric
from autograder.training.answers import REVIEWED, Answer, read_answers
from autograder.training.reviews import FOLDER, all_reviews


def examples(
    course: Course, files: Sequence[Path], rubrics: Mapping[str, Rubric], *, reviews: bool
) -> list[Answer]:
    """The answers in `files`, or the course's if there are none; with `reviews`, the teacher's too.

    An exercise's example sentences always come along, since they define its rubric's signals.
    """
    given = [answer for file in files for answer in read_answers(file, labelled=True)]
    reviewed = _still_fitting(all_reviews(course), rubrics)
    kept = _still_fitting(in_catalog(course.catalog), rubrics)
    if reviews and not reviewed:
        raise AuroraError(
            f"Ainda não há decisões suas em {course.root / FOLDER}. "
            f"Revise algumas respostas com “{COMMAND} review” e tente de novo."
        )
    if not (files or reviews):
        return _merged(kept)
    kept += reviewed if reviews else []
    wanted = {answer.exercise for answer in (*given, *(a for a in kept if a.reviewed))}
    kept = [a for a in kept if a.exercise in wanted and (reviews or a.shows is not None)]
    return _merged([*given, *kept]) if kept else given


def in_catalog(catalog: Catalog) -> list[Answer]:
    """The labelled answers and sentences in the exercises' folders."""
    names = (name for name in catalog.names("exercises/*/*.jsonl") if not name.endswith(REVIEWED))
    files = (catalog.files[name] for name in names)
    return [
        a for file in files if isinstance(file, Path) for a in read_answers(file, labelled=True)
    ]


def _still_fitting(answers: Sequence[Answer], rubrics: Mapping[str, Rubric]) -> list[Answer]:
    return [fitted for answer in answers if (fitted := _fitting(answer, rubrics))]


def _fitting(answer: Answer, rubrics: Mapping[str, Rubric]) -> Answer | None:
    """A kept example, less the criteria and signals that its rubric no longer has."""
    if (rubric := rubrics.get(answer.exercise)) is None:
        return answer
    if answer.shows is not None:
        signals = {signal.name for criterion in rubric.criteria for signal in criterion.signals}
        shows = tuple(name for name in answer.shows if name in signals)
        return replace(answer, shows=shows) if signals else None
    labels = {c.id: answer.labels[c.id] for c in rubric.criteria if c.id in answer.labels}
    return replace(answer, labels=labels) if labels else None


def _merged(answers: Sequence[Answer]) -> list[Answer]:
    """Each text once, with its last labels. A teacher's verdict replaces any other."""
    found: dict[tuple[str, str, bool], Answer] = {}
    for answer in sorted(answers, key=lambda answer: answer.reviewed):
        key = answer.exercise, answer.text.strip(), answer.shows is None
        if key in found and not answer.reviewed:
            answer = replace(answer, labels={**found[key].labels, **answer.labels})
        found[key] = answer
    return list(found.values())
