"""What training takes from a course besides labelled answers: rubrics, references and lessons."""

import json
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from aurora.catalog.datafiles import read_text
from aurora.explorers.materials import contract, control_card
from autograder.course import Assignment, Course, bundled, cell_sources
from autograder.scoring.kinds.text import written
from autograder.scoring.text.copying import fingerprints
from autograder.scoring.text.files import read_rubric
from autograder.scoring.text.graders import evidence_rubric, rubric_of
from autograder.scoring.text.passage import read
from autograder.scoring.text.rubric import Rubric

# Fingerprints of the public tutorial that the course's syllabus follows.
TUTORIAL = Path(__file__).with_name("tutorial-fingerprints.json")

_IMAGE = re.compile(r"!\[[^\]]*\]")
_LINK_TARGET = re.compile(r"\([^\s()]+\.\w+\)")
_LIST_NUMBER = re.compile(r"^\d+\. ", re.MULTILINE)


@dataclass(frozen=True)
class Materials:
    rubrics: Mapping[str, Rubric]
    references: Mapping[str, str]
    lessons: frozenset[int]  # fingerprints
    words: frozenset[str]  # of the lessons, so rightly spelled
    seen: Mapping[str, int]  # the digest of each of the course's rubrics


def gather(course: Course, rubrics: Sequence[Path] = (), texts: Sequence[Path] = ()) -> Materials:
    """Later rubrics replace earlier ones: the shipped, then the course's, then `rubrics`.

    Outside a course folder, the lessons and references are those of the shipped course.
    """
    catalog = course.catalog
    ruled = (name.split("/")[1] for name in catalog.names("exercises/*/rubric.toml"))
    found = (rubric_of(name, catalog) for name in ruled)
    own = {rubric.exercise: rubric for rubric in found if rubric}
    registers = (n for n in catalog.exercise_names() if catalog.exercise(n).kind == "register")
    by_exercise = (
        {name: evidence_rubric(name) for name in registers}
        | own
        | {rubric.exercise: rubric for rubric in map(read_rubric, rubrics)}
    )
    if not (assignments := _assignments(course)):
        course = Course(bundled())
        assignments = _assignments(course)
    given = [*_lessons(course, assignments), *_hints(by_exercise), *map(read_text, texts)]
    if "aurora" in course.catalog.scenario_names():
        scenario = course.catalog.scenario("aurora")
        given += [contract(scenario), control_card(scenario)]
    lessons = frozenset(json.loads(read_text(TUTORIAL))["fingerprints"])
    words = frozenset(word for text in given for word in read(text).words)
    return Materials(
        by_exercise,
        _references(course, assignments),
        lessons.union(*map(fingerprints, given)),
        words,
        {name: rubric.digest for name, rubric in own.items()},
    )


def references(course: Course) -> dict[str, str]:
    """The reference solution of each written answer in `source/`."""
    return _references(course, _assignments(course))


def _assignments(course: Course) -> list[Assignment]:
    """The assignments that have a written answer."""
    if not course.has_source:
        return []
    return [a for a in map(course.assignment, course.assignments()) if _references(course, [a])]


def _references(course: Course, assignments: Sequence[Assignment]) -> dict[str, str]:
    return {
        question.exercise: written(exercise, question.reference)
        for assignment in assignments
        for question in assignment.questions
        if (exercise := course.catalog.exercise(question.exercise)).kind in ("text", "register")
    }


def _lessons(course: Course, assignments: Sequence[Assignment]) -> Iterator[str]:
    """Each notebook's prose, as a reader would copy it, and each exercise's wording."""
    for assignment in assignments:
        for stem in assignment.notebooks:
            path = course.root / "source" / assignment.name / f"{stem}.ipynb"
            prose = "\n".join(cell_sources(json.loads(path.read_bytes()), "markdown"))
            yield prose
            yield _LIST_NUMBER.sub("", _LINK_TARGET.sub("", _IMAGE.sub("", prose)))
        for question in assignment.questions:
            exercise = course.catalog.exercise(question.exercise)
            items = [item.text for item in exercise.items] + [o.text for o in exercise.options]
            yield "\n".join([exercise.title, exercise.prompt, *items])


def _hints(rubrics: Mapping[str, Rubric]) -> Iterator[str]:
    for rubric in rubrics.values():
        for criterion in rubric.criteria:
            yield criterion.hint
            yield from (signal.hint for signal in criterion.signals)
