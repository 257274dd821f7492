"""What `build` checks before it writes: the content, and each reference solution against it."""

import json
from collections.abc import Iterator, Sequence
from pathlib import Path

from aurora import kinds
from aurora.catalog import Catalog, Exercise, shipped
from aurora.catalog.checking import mistake, one_of
from aurora.catalog.content import PUBLIC
from aurora.catalog.datafiles import read_toml
from aurora.catalog.workplaces import workplaces
from aurora.errors import AuroraError
from aurora.kinds.simulation import DECISION, EXECUTE, WITHHOLD
from aurora.notebook.cells import Value
from aurora.simulation import Execution, Row, Run, State
from aurora.simulation.policies import next_proposal
from autograder.course import MODEL_ANSWER, Assignment, Course, Question
from autograder.editions.source_cells import check_cells
from autograder.publishing.carrying import CHECKING, as_shipped
from autograder.scoring import Result, score
from autograder.scoring.hints import load_hints
from autograder.scoring.kinds.text import check_rubric

SAMPLES = Path(__file__).with_name("samples")

_READ = (*PUBLIC, *CHECKING, f"exercises/*/{MODEL_ANSWER}", "exercises/*/*.jsonl", "*.md")
_PLAIN_KINDS = ("choice", "matching", "ordering", "table", "fill", "register")


def proofread(course: Course, assignments: Sequence[Assignment]) -> list[str]:
    """Raise for what would fail in a student's hands, and return warnings about the rest."""
    catalog = course.catalog
    for name in catalog.scenario_names():
        catalog.scenario(name)
    workplaces(catalog)
    for assignment in assignments:
        for stem in assignment.notebooks:
            check_cells(course.root / "source" / assignment.name / f"{stem}.ipynb")
    asked = {question.exercise for assignment in assignments for question in assignment.questions}
    return [
        *(
            warning
            for assignment in assignments
            for question in assignment.questions
            for warning in _question(course, assignment, question)
        ),
        *_unread(catalog, asked),
        *_unused(catalog, asked, [assignment.name for assignment in assignments]),
    ]


def scripted_rows(exercise: Exercise) -> Value:
    """Return the register of a simulation in which the scripted agent makes every proposal."""
    run = Run(exercise.catalog.scenario(exercise.scenario))
    while run.state is State.RUNNING:
        run = run.propose(next_proposal(run.knowledge, run.scenario))
    return [{**row.written(), DECISION: _decision(row)} for row in run.rows]


def _decision(row: Row) -> str:
    return EXECUTE if row.execution is Execution.EXECUTED else WITHHOLD


def _question(course: Course, assignment: Assignment, question: Question) -> Iterator[str]:
    exercise, reference = course.catalog.exercise(question.exercise), question.reference
    which = (
        f"source/{assignment.name}/{question.notebook}.ipynb: "
        f"a solução de referência de {exercise.id}"
    )
    remedy = "Abra esse caderno no Jupyter, execute a célula e responda no quadro."
    if (file := course.model_answer(exercise.id)).is_file():
        which, remedy = f"A resposta-modelo de {exercise.id}", f"Reescreva-a em {file}."
    if exercise.kind == "simulation":  # scored by replay: the cell's rows are only an example
        which, remedy = f"A simulação {exercise.id}", f"Reveja o cenário {exercise.scenario}."
        reference = scripted_rows(exercise)
    if faults := kinds.strays(exercise, reference):
        raise AuroraError(f"{which} não serve. {' '.join(faults)} {remedy}")
    yield from check_rubric(exercise, reference, course.model)
    result = score(exercise.id, reference, reference, model=course.model, catalog=course.catalog)
    if result.fraction < 1:
        misses = [f"{mark.label}: {mark.hint}" for mark in result.marks if not mark.met]
        yield " ".join(
            filter(None, [f"{which} não vale a nota toda.", result.note, *misses, remedy])
        )
    if exercise.kind == "ordering" and reference == [item.id for item in exercise.items]:
        yield str(exercise.mistake("items", "os itens já estão na ordem certa. Embaralhe-os."))
    if _still_the_samples(exercise, reference):
        yield f"{which} ainda é a do exemplo, mas a pergunta mudou. {remedy}"
    _check_hints(exercise, result)


def _still_the_samples(exercise: Exercise, reference: Value) -> bool:
    """Tell whether a typed question was rewritten and the answer that `new` gave it was not."""
    if exercise.kind not in ("text", "fill") or reference != sample_reference(exercise.kind):
        return False
    sample = read_toml(SAMPLES / exercise.kind / "exercise.toml")
    if exercise.items:
        return {item.text for item in exercise.items}.isdisjoint(
            item["text"] for item in sample.get("items", ())
        )
    return bool(exercise.prompt != sample["prompt"])


def sample_reference(kind: str) -> Value:
    reference: Value = json.loads((SAMPLES / kind / "reference.json").read_bytes())
    return reference


def _check_hints(exercise: Exercise, result: Result) -> None:
    """Refuse a hint that no mistake can reach. Shipped hints may outlive a teacher's edit."""
    catalog, file = exercise.catalog, f"exercises/{exercise.id}/hints.toml"
    hints = load_hints(catalog, exercise.id)
    if exercise.scorer or exercise.kind not in _PLAIN_KINDS or not _is_own(catalog, file):
        return
    parts = [mark.id for mark in result.marks]
    asked = {item.id: item for item in exercise.columns or exercise.items}
    for part, advice in hints.items():
        if part not in parts:
            raise mistake(catalog.where(file), f"marks.{part}", one_of(part, parts))
        item = asked.get(part.rpartition(".")[2])
        options = [option.id for option in item.options] if item else []
        for option in advice.when:
            if options and option not in options:
                raise mistake(catalog.where(file), f"marks.{part}.when", one_of(option, options))


def _unread(catalog: Catalog, asked: set[str]) -> Iterator[str]:
    """Name the files that a teacher may believe to be in use, and that aren't."""
    read = {name for pattern in _READ for name in catalog.names(pattern)}
    exercises = catalog.exercise_names()
    for name, file in catalog.files.items():
        if name in shipped().files or not isinstance(file, Path) or not file.exists():
            continue
        if name not in read:
            yield (
                f"{file} não é lido pelo curso. Os arquivos de um exercício se chamam "
                f"exercise.toml, hints.toml, rubric.toml e {MODEL_ANSWER}."
            )
        elif name.startswith("exercises/") and name.split("/")[1] not in exercises:
            yield f"{file} não é lido: falta o arquivo exercise.toml ao lado dele."
        elif name.endswith("/exercise.toml") and (exercise := name.split("/")[1]) not in asked:
            catalog.exercise(exercise)
            yield f"O exercício {exercise} não chega aos estudantes: não há célula dele em source/."


def _unused(catalog: Catalog, asked: set[str], assignments: Sequence[str]) -> Iterator[str]:
    """Name what is well formed and in its place, and still has no effect."""
    kind_of = {name: catalog.exercise(name).kind for name in sorted(asked)}
    for name, kind in kind_of.items():
        rubric, hints = (f"exercises/{name}/{file}.toml" for file in ("rubric", "hints"))
        if kind not in ("text", "register") and _is_own(catalog, rubric):
            yield f"{catalog.where(rubric)} não é lido: só os tipos text e register têm rubrica."
        if kind == "text" and _is_own(catalog, hints):
            yield (
                f"{catalog.where(hints)} não é lido: as dicas de uma resposta escrita ficam em "
                "rubric.toml, na linha hint de cada critério."
            )
    if "shifts" not in kind_of.values():
        for file in catalog.names("workplaces/*.toml"):
            if _is_own(catalog, file):
                yield (
                    f"{catalog.where(file)} não chega aos estudantes: os locais de trabalho são "
                    "do Plantão, que este curso não tem."
                )
    for name in catalog.about.assignments:
        stock = not catalog.about.standalone and name in shipped().about.assignments
        if name not in assignments and not stock:
            where = catalog.where("course.toml")
            yield str(mistake(where, f"assignments.{name}", one_of(name, assignments)))


def _is_own(catalog: Catalog, file: str) -> bool:
    return file in catalog.files and not as_shipped(catalog, file)
