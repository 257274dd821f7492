"""The trained model, and its file: plain JSON that holds the rubrics and the weights."""

import json
from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import lru_cache
from pathlib import Path
from typing import Any

from aurora.errors import AuroraError
from autograder.scoring.text.clauses import Recogniser
from autograder.scoring.text.rubric import Rubric, parse_rubric
from autograder.scoring.text.spelling import Speller
from autograder.scoring.text.wording import Wording

FORMAT = 1
SHIPPED = Path(__file__).with_name("model.json")


@dataclass(frozen=True, eq=False)
class Grader:
    """All that is needed to grade one exercise."""

    rubric: Rubric
    speller: Speller
    wording: Mapping[str, Wording]  # by criterion
    recogniser: Recogniser
    band: float  # a score nearer to zero than this goes to review
    followers: Mapping[str, frozenset[str]]  # for each keyword, those seen right after it
    lessons: frozenset[int]  # fingerprints of the text that students are given


@dataclass(frozen=True, eq=False)
class Model:
    graders: Mapping[str, Grader]

    def grader(self, exercise: str) -> Grader:
        if exercise not in self.graders:
            raise AuroraError(
                f"O modelo de correção de textos não conhece o exercício “{exercise}” "
                f"(conhece: {', '.join(self.graders)}). Treine um com “aurora train”."
            )
        return self.graders[exercise]


def load_model(path: Path | None = None) -> Model:
    """The shipped model, or the one at `path` with the shipped one for exercises that it lacks."""
    try:
        status = (path or SHIPPED).stat()
        return _load(path and path.resolve(), status.st_mtime_ns, status.st_size)
    except OSError as error:
        raise AuroraError(f"{path or SHIPPED}: não foi possível abrir o modelo.") from error


def dumps(model: Model) -> str:
    lessons = frozenset().union(*(grader.lessons for grader in model.graders.values()))
    exercises = [
        {
            "rubric": grader.rubric.data,
            "band": grader.band,
            "vocabulary": " ".join(grader.speller.vocabulary),
            "wording": {name: vars(wording) for name, wording in grader.wording.items()},
            "followers": {stem: sorted(after) for stem, after in grader.followers.items()},
            "clauses": vars(grader.recogniser),
        }
        for grader in model.graders.values()
    ]
    data = {"format": FORMAT, "exercises": exercises, "lessons": sorted(lessons)}
    return json.dumps(data, ensure_ascii=False, separators=(",", ":")) + "\n"


@lru_cache(maxsize=4)
def _load(path: Path | None, *_version: int) -> Model:
    file = path or SHIPPED
    try:
        data = json.loads(file.read_text(encoding="utf-8-sig"))
        if data["format"] != FORMAT:
            raise AuroraError(f"o formato {data['format']} não é o desta versão ({FORMAT})")
        lessons = frozenset(map(int, data["lessons"]))
        graders = [_grader(entry, lessons) for entry in data["exercises"]]
    except AuroraError as error:
        raise AuroraError(f"{file}: {error}. Refaça o modelo com “aurora train”.") from error
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError) as error:
        raise AuroraError(f"{file}: não é um modelo feito por “aurora train”.") from error
    shipped = load_model().graders if path else {}
    return Model(
        {
            name: replace(grader, lessons=grader.lessons | lessons)
            for name, grader in shipped.items()
        }
        | {grader.rubric.exercise: grader for grader in graders}
    )


def _grader(data: Mapping[str, Any], lessons: frozenset[int]) -> Grader:
    rubric = parse_rubric(data["rubric"])
    speller = Speller(data["vocabulary"].split(), rubric.keys)
    wording = {c.id: _wording(data["wording"][c.id]) for c in rubric.criteria}
    followers = {stem: frozenset(after) for stem, after in data["followers"].items()}
    recogniser = Recogniser(**data["clauses"])
    for row in (recogniser.bias, *recogniser.weights.values()):
        if len(row) != len(recogniser.signals) or not isinstance(sum(row), int):
            raise ValueError(row)
    return Grader(rubric, speller, wording, recogniser, float(data["band"]), followers, lessons)


def _wording(data: Mapping[str, Any]) -> Wording:
    def numbers(key: str) -> dict[str, float]:
        return {name: float(value) for name, value in data[key].items()}

    return Wording(float(data["bias"]), numbers("weights"), numbers("rarity"))
