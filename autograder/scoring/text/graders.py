"""Join an exercise's rubric, as its file reads now, to what a model learned about it."""

from dataclasses import replace
from functools import lru_cache
from pathlib import Path

from aurora.catalog import Catalog, shipped
from aurora.catalog.checking import mistake
from aurora.errors import AuroraError
from autograder.invocation import COMMAND
from autograder.scoring.results import MODEL
from autograder.scoring.text.files import read_rubric
from autograder.scoring.text.model import Grader, load_model
from autograder.scoring.text.rubric import EVIDENCE, FORMAT, Rubric, parse_rubric
from autograder.scoring.text.spelling import Speller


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
    if name is None:
        return None
    rubric = catalog.once(_rubric, name)
    register = catalog.once(_kind, exercise) == "register"
    if register and [criterion.id for criterion in rubric.criteria] != [EVIDENCE]:
        remedy = f'a rubrica de um registro tem um só critério, com id = "{EVIDENCE}".'
        raise mistake(catalog.where(name), "criteria", remedy)
    return rubric


def rubric_file(exercise: str, catalog: Catalog) -> str | None:
    """The catalog's name for the file that holds an exercise's rubric."""
    name = f"exercises/{exercise}/rubric.toml"
    return name if name in catalog.files else None


def _kind(catalog: Catalog, exercise: str) -> str | None:
    known = f"exercises/{exercise}/exercise.toml" in catalog.files
    return catalog.exercise(exercise).kind if known else None


def _rubric(catalog: Catalog, name: str) -> Rubric:
    return read_rubric(catalog.files[name], catalog.where(name), name.split("/")[1])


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
    if (kind := catalog.once(_kind, exercise)) not in ("text", "register"):
        raise AuroraError(
            f"O corretor de textos não conhece o exercício “{exercise}”. "
            f"Crie-o com “{COMMAND} new text”, ou treine um modelo com “{COMMAND} train”."
        )
    if kind == "text":
        raise AuroraError(
            f"Falta o arquivo content/exercises/{exercise}/rubric.toml, com os critérios da "
            'questão. Escreva nele format = 1 e, para cada um, [[criteria]], id = "fonte" e '
            'label = "O que a resposta precisa dizer".'
        )
    return evidence_rubric(exercise)


@lru_cache(maxsize=64)
def evidence_rubric(exercise: str) -> Rubric:
    return parse_rubric(
        {"format": FORMAT, "exercise": exercise, "quoting": True, "criteria": [{"id": EVIDENCE}]}
    )


@lru_cache(maxsize=64)
def _joined(rubric: Rubric, trained: Grader | None, lessons: frozenset[int]) -> Grader:
    """The rubric, with what was learned of each criterion that still asks the same thing."""
    if trained is None:
        return Grader(rubric, Speller((), rubric.keys), lessons=lessons)
    if rubric.digest == trained.rubric.digest:
        return replace(trained, lessons=trained.lessons | lessons)
    before = {criterion.id: criterion.question for criterion in trained.rubric.criteria}
    # The clause model's weights are filed under the terms' names.
    legible = not trained.recogniser.signals or trained.rubric.terms.keys() <= rubric.terms.keys()
    kept = {
        criterion.id
        for criterion in rubric.criteria
        if legible
        and before.get(criterion.id) == criterion.question
        and all(s.pattern or s.name in trained.recogniser.signals for s in criterion.signals)
    }
    return replace(
        trained,
        rubric=rubric,
        speller=Speller(trained.speller.vocabulary, rubric.keys),
        wording={name: wording for name, wording in trained.wording.items() if name in kept},
        lessons=trained.lessons | lessons,
    )
