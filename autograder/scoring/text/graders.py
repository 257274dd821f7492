"""Join an exercise's rubric, as its file reads now, to what a model learned about it."""

from dataclasses import replace
from functools import lru_cache
from pathlib import Path

from aurora.catalog import Catalog, shipped
from aurora.errors import AuroraError
from autograder.scoring.results import MODEL
from autograder.scoring.text.files import read_rubric
from autograder.scoring.text.model import Grader, load_model
from autograder.scoring.text.rubric import EVIDENCE, FORMAT, Rubric, parse_rubric
from autograder.scoring.text.spelling import Speller

EARLY_RUBRICS = "rubricas/*.toml"  # where course folders kept rubrics before `content/`


def grader_for(exercise: str, catalog: Catalog, model: Path | None = None) -> Grader:
    """The grader that a course uses. A criterion that its model has not learned goes to review."""
    held = catalog.files.get(MODEL)
    model = model or (held if isinstance(held, Path) else None)
    rubric = rubric_of(exercise, catalog)
    own = load_model(model).graders.get(exercise) if model else None
    stock = None if catalog.about.standalone else load_model().graders.get(exercise)
    if own and not (rubric and _edited(rubric, own, stock, catalog)):
        return own
    if rubric is None:
        rubric = stock.rubric if stock else _implied(exercise, catalog)
    return _joined(rubric, own or stock, load_model(model).lessons)


def rubric_of(exercise: str, catalog: Catalog) -> Rubric | None:
    name = rubric_file(exercise, catalog)
    return catalog.once(_rubric, name) if name else None


def rubric_file(exercise: str, catalog: Catalog) -> str | None:
    """The catalog's name for the file that holds an exercise's rubric."""
    return catalog.once(_rubric_file, exercise)


def _rubric_file(catalog: Catalog, exercise: str) -> str | None:
    name = f"exercises/{exercise}/rubric.toml"
    early = [
        n for n in catalog.names(EARLY_RUBRICS) if catalog.once(_rubric, n).exercise == exercise
    ]
    if name not in catalog.files:
        return early[-1] if early else None
    if early and (name not in shipped().files or catalog.text(name) != shipped().text(name)):
        raise AuroraError(
            f"O exercício “{exercise}” tem duas rubricas: {catalog.where(name)} e "
            f"{catalog.where(early[-1])}. Fique com uma e apague a outra."
        )
    return early[-1] if early else name


def _rubric(catalog: Catalog, name: str) -> Rubric:
    folder = name.split("/")[1] if name.startswith("exercises/") else ""
    return read_rubric(catalog.files[name], catalog.where(name), folder)


def _edited(rubric: Rubric, trained: Grader, stock: Grader | None, catalog: Catalog) -> bool:
    """Whether the course's rubric is newer than the copy that its model was trained with.

    That copy may have come from `train --rubric`, or from an earlier release.
    """
    if rubric.digest == trained.seen:
        return False
    name = f"exercises/{rubric.exercise}/rubric.toml"
    untouched = not trained.seen or catalog.files.get(name) == shipped().files.get(name)
    return not (untouched and stock and rubric.digest == stock.rubric.digest)


def _implied(exercise: str, catalog: Catalog) -> Rubric:
    """A register needs no rubric: its evidence has to tell what the reference's does."""
    if exercise not in catalog.exercise_names():
        raise AuroraError(
            f"O corretor de textos não conhece o exercício “{exercise}”. "
            "Crie-o com “aurora new text”, ou treine um modelo com “aurora train”."
        )
    if catalog.exercise(exercise).kind != "register":
        raise AuroraError(
            f"Falta o arquivo content/exercises/{exercise}/rubric.toml, com os critérios da "
            'questão. Escreva nele format = 1 e, para cada um, [[criteria]], id = "fonte" e '
            'label = "O que a resposta precisa dizer".'
        )
    return evidence_rubric(exercise)


@lru_cache(maxsize=64)
def evidence_rubric(exercise: str) -> Rubric:
    return parse_rubric({"format": FORMAT, "exercise": exercise, "criteria": [{"id": EVIDENCE}]})


@lru_cache(maxsize=64)
def _joined(rubric: Rubric, trained: Grader | None, lessons: frozenset[int]) -> Grader:
    """The rubric, with what was learned of each criterion that still asks the same thing."""
    if trained is None:
        return Grader(rubric, Speller((), rubric.keys), lessons=lessons)
    if rubric.digest == trained.rubric.digest:
        return replace(trained, lessons=trained.lessons | lessons)
    before = {criterion.id: criterion.question for criterion in trained.rubric.criteria}
    kept = {c.id for c in rubric.criteria if before.get(c.id) == c.question}
    return replace(
        trained,
        rubric=rubric,
        speller=Speller(trained.speller.vocabulary, rubric.keys),
        wording={name: wording for name, wording in trained.wording.items() if name in kept},
        lessons=trained.lessons | lessons,
    )
