"""What the author of a rubric should hear before a class is graded with it."""

from pathlib import Path

from aurora.catalog import Catalog
from autograder.invocation import COMMAND
from autograder.scoring.text.graders import grader_for, rubric_file
from autograder.scoring.text.matching import Index
from autograder.scoring.text.passage import read
from autograder.scoring.text.rubric import Rubric
from autograder.scoring.text.verdicts import refused, unlearned


def untaught(
    exercise: str, reference: str, catalog: Catalog, model: Path | None = None
) -> frozenset[str]:
    """The criteria on which every answer but the reference goes to review."""
    return unlearned(reference, grader_for(exercise, catalog, model))


def warnings(
    exercise: str, reference: str, catalog: Catalog, model: Path | None = None
) -> list[str]:
    grader = grader_for(exercise, catalog, model)
    name = rubric_file(exercise, catalog)
    where = catalog.where(name) if name else f"Exercício {exercise}"
    found = broken_examples(grader.rubric)
    if missed := refused(reference, grader):
        found.append(
            f"a rubrica não reconhece {_listed(missed)} na solução de referência. "
            "Complete a solução ou ajuste a rubrica; respostas parecidas vão para a revisão."
        )
    if new := unlearned(reference, grader):
        found.append(
            f"o corretor ainda não aprendeu {_listed(new)}, e as respostas vão para a sua "
            f"revisão. Depois de revisar, ensine-o com “{COMMAND} train --from-reviews”."
        )
        if f"exercises/{exercise}/answers.jsonl" in catalog.files:
            found[-1] += f" Se os exemplos do exercício ainda valem, basta “{COMMAND} train”."
    return [f"{where}: {warning}" for warning in found]


def broken_examples(rubric: Rubric) -> list[str]:
    """Each pattern that misses the sentence it should accept, or matches the one to refuse."""
    return [
        f"o padrão “{example.source}” deveria {'aceitar' if example.accepted else 'recusar'} "
        f"“{example.text}”. Corrija o padrão ou o exemplo."
        for example in rubric.examples
        if bool(Index(read(example.text)).ends(example.pattern)) != example.accepted
    ]


def _listed(criteria: frozenset[str]) -> str:
    names = ", ".join(f"“{name}”" for name in sorted(criteria))
    return f"os critérios {names}" if len(criteria) > 1 else f"o critério {names}"
