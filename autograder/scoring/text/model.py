"""The trained model, and its file: plain JSON that holds the rubrics and the weights."""

import json
from collections.abc import Mapping
from dataclasses import asdict, dataclass, field
from functools import cached_property, lru_cache
from pathlib import Path
from typing import Any

from aurora.errors import AuroraError
from autograder.invocation import COMMAND
from autograder.scoring.text.clauses import Recogniser, row
from autograder.scoring.text.rubric import Rubric, parse_rubric
from autograder.scoring.text.spelling import Speller
from autograder.scoring.text.wording import Wording

FORMAT = 2
SHIPPED = Path(__file__).with_name("model.json")


@dataclass(frozen=True, eq=False)
class Grader:
    """All that is needed to grade one exercise."""

    rubric: Rubric
    speller: Speller
    wording: Mapping[str, Wording] = field(default_factory=dict)  # for each learned criterion
    recogniser: Recogniser = field(default_factory=Recogniser)
    band: float = 0.0  # a score nearer to zero than this goes to review
    # For each keyword, those seen right after it.
    followers: Mapping[str, frozenset[str]] = field(default_factory=dict)
    lessons: frozenset[int] = frozenset()  # fingerprints of the text that students are given
    seen: int = 0  # the digest of the course's rubric on the day of training
    # A teacher's own verdicts, by the `Passage.digest` of the text.
    decided: Mapping[str, Mapping[str, bool]] = field(default_factory=dict)


@dataclass(frozen=True, eq=False)
class Model:
    graders: Mapping[str, Grader]

    @cached_property
    def lessons(self) -> frozenset[int]:
        return frozenset().union(*(grader.lessons for grader in self.graders.values()))


def load_model(path: Path | None = None) -> Model:
    """The model at `path`, or else the shipped one."""
    try:
        status = (path or SHIPPED).stat()
        return _load(path and path.resolve(), status.st_mtime_ns, status.st_size)
    except OSError as error:
        raise AuroraError(f"{path or SHIPPED}: não foi possível abrir o modelo.") from error


def dumps(model: Model) -> str:
    exercises = [
        {
            "rubric": grader.rubric.data,
            "decided": grader.decided,
            "seen": grader.seen,
            "band": grader.band,
            "vocabulary": " ".join(grader.speller.vocabulary),
            "wording": {name: asdict(wording) for name, wording in grader.wording.items()},
            "followers": {stem: sorted(after) for stem, after in grader.followers.items()},
            "clauses": vars(grader.recogniser),
        }
        for grader in model.graders.values()
    ]
    data = {"format": FORMAT, "exercises": exercises, "lessons": sorted(model.lessons)}
    return json.dumps(data, ensure_ascii=False, separators=(",", ":")) + "\n"


@lru_cache(maxsize=4)
def _load(path: Path | None, *_version: int) -> Model:
    file = path or SHIPPED
    try:
        data = json.loads(file.read_text(encoding="utf-8-sig"))
        if data["format"] not in (1, FORMAT):
            raise AuroraError(f"o formato {data['format']} não é o desta versão ({FORMAT})")
        lessons = frozenset(map(int, data["lessons"]))
        graders = [_grader(entry, lessons, data["format"]) for entry in data["exercises"]]
    except AuroraError as error:
        raise AuroraError(
            f"{file}: {str(error).rstrip('.')}. Refaça o modelo com “{COMMAND} train”."
        ) from error
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError) as error:
        raise AuroraError(f"{file}: não é um modelo feito por “{COMMAND} train”.") from error
    return Model({grader.rubric.exercise: grader for grader in graders})


def _grader(data: Mapping[str, Any], lessons: frozenset[int], version: int) -> Grader:
    rubric = parse_rubric(data["rubric"])
    speller = Speller(data["vocabulary"].split(), rubric.keys)
    wording = {name: _wording(entry) for name, entry in data["wording"].items()}
    followers = {stem: frozenset(after) for stem, after in data["followers"].items()}
    recogniser = _recogniser(data["clauses"], version)
    band, seen = float(data["band"]), int(data.get("seen", 0))
    decided = {text: dict(labels) for text, labels in data.get("decided", {}).items()}
    return Grader(rubric, speller, wording, recogniser, band, followers, lessons, seen, decided)


def _recogniser(data: Mapping[str, Any], version: int) -> Recogniser:
    if version == 1:
        weights = {feature: row(numbers) for feature, numbers in data["weights"].items()}
        data = {**data, "weights": weights, "unit": 100, "early": True}
    found = Recogniser(**data)
    widest = max(map(len, found.weights.values()), default=0)
    if not widest <= len(found.signals) == len(found.bias) or not isinstance(sum(found.bias), int):
        raise ValueError(found.signals)
    return found


def _wording(data: Mapping[str, Any]) -> Wording:
    def numbers(key: str) -> dict[str, float]:
        return {name: float(value) for name, value in data[key].items()}

    return Wording(float(data["bias"]), numbers("weights"), numbers("rarity"))
