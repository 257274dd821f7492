"""What `build` checks before it writes: the content, and each reference solution against it."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from aurora import kinds
from aurora.catalog import Catalog, Exercise, shipped
from aurora.catalog.checking import mistake, one_of
from aurora.catalog.content import PUBLIC
from aurora.catalog.workplaces import workplaces
from aurora.errors import AuroraError
from aurora.kinds.simulation import DECISION, EXECUTE, WITHHOLD
from aurora.notebook.cells import Value
from aurora.simulation import Execution, Row, Run, State
from aurora.simulation.policies import next_proposal
from autograder.course import Assignment, Course, Question
from autograder.editions.carrying import CHECKING
from autograder.scoring import Result, score
from autograder.scoring.hints import load_hints
from autograder.scoring.kinds.text import check_rubric

_READ = (*PUBLIC, *CHECKING, "exercises/*/*.jsonl", "*.md")
_PLAIN_KINDS = ("choice", "matching", "ordering", "table", "fill", "register")


def proofread(course: Course, assignments: Sequence[Assignment]) -> list[str]:
    """Raise for what would fail in a student's hands, and return warnings about the rest."""
    catalog = course.catalog
    for name in catalog.scenario_names():
        catalog.scenario(name)
    workplaces(catalog)
    asked = {question.exercise for assignment in assignments for question in assignment.questions}
    return [
        *(
            warning
            for assignment in assignments
            for question in assignment.questions
            for warning in _question(course, assignment, question)
        ),
        *_unread(catalog, asked),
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
    _check_hints(exercise, result)


def _check_hints(exercise: Exercise, result: Result) -> None:
    """Refuse a hint that no mistake can reach. Shipped hints may outlive a teacher's edit."""
    catalog, file = exercise.catalog, f"exercises/{exercise.id}/hints.toml"
    hints = load_hints(catalog, exercise.id)
    if not hints or exercise.scorer or exercise.kind not in _PLAIN_KINDS:
        return
    if file in shipped().files and catalog.text(file) == shipped().text(file):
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
        if name in shipped().files or not isinstance(file, Path):
            continue
        if name not in read:
            yield (
                f"{file} não é lido pelo curso. Os arquivos de um exercício se chamam "
                "exercise.toml, hints.toml e rubric.toml."
            )
        elif name.startswith("exercises/") and name.split("/")[1] not in exercises:
            yield f"{file} não é lido: falta o arquivo exercise.toml ao lado dele."
        elif name.endswith("/exercise.toml") and (exercise := name.split("/")[1]) not in asked:
            catalog.exercise(exercise)
            yield f"O exercício {exercise} não chega aos estudantes: não há célula dele em source/."
