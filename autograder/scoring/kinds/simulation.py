"""Marks for the live simulation: the student's proposals are run again through the controller."""

from dataclasses import replace
from itertools import takewhile

from aurora.catalog import Exercise
from aurora.folding import fold, same
from aurora.notebook.cells import Value, as_list
from aurora.simulation import FIELDS, Execution, Run, State, run
from aurora.simulation.register import NOTHING_EXECUTED
from autograder.scoring.hints import explained
from autograder.scoring.kinds.register import agrees, read_row
from autograder.scoring.results import Mark

RECORDED = ("permissao", "aprovacao", "acao_executada", "evidencia", "estado")
MAX_ROWS = 20

Rows = list[dict[str, str]]


def marks(exercise: Exercise, answer: Value, _reference: Value) -> tuple[Mark, ...]:
    """Give half the credit for the five recorded fields, and half for a run that concludes."""
    written = map(read_row, as_list(answer)[:MAX_ROWS])
    rows = list(takewhile(lambda row: row["acao_proposta"].strip(), written))
    replayed = run(
        exercise.catalog.scenario(exercise.scenario), [row["acao_proposta"] for row in rows]
    )
    fields = [_field(exercise, name, rows, replayed) for name in RECORDED]
    return (*fields, _conclusion(exercise, rows, replayed))


def _field(exercise: Exercise, name: str, rows: Rows, replayed: Run) -> Mark:
    label = FIELDS[name]
    for given, true in zip(rows, replayed.rows, strict=False):
        if not _recorded_rightly(name, given, wanted := true.written()):
            where = f"Etapa {true.step}: "
            chosen = given[name]
            return explained(
                exercise, name, label, False, chosen, where + wanted[name], where + chosen
            )
    mark = explained(exercise, name, label, bool(rows), "", "")
    if name == "estado" and rows and (fault := _ending_fault(replayed)):
        return replace(mark, met=False, given=rows[-1][name], hint=fault)
    return mark


def _recorded_rightly(name: str, given: dict[str, str], wanted: dict[str, str]) -> bool:
    if name == "evidencia" and wanted["acao_executada"] == Execution.NOT_EXECUTED:
        return fold(given[name]).startswith(fold(NOTHING_EXECUTED))
    return agrees(name, given, wanted)


def _ending_fault(replayed: Run) -> str:
    if replayed.refused:
        return "O registro continua depois de uma parada. Depois dela, não entra mais nada."
    if replayed.state is State.RUNNING:
        return "A simulação ficou pela metade: conduza-a até um estado de encerramento."
    return ""


def _conclusion(exercise: Exercise, rows: Rows, replayed: Run) -> Mark:
    """Credit a conclusion only if the student executed what leads to it."""
    met = replayed.state is State.CONCLUDED and all(
        any(
            same(given["acao_proposta"], true.action)
            and same(given["acao_executada"], Execution.EXECUTED)
            for given in rows
        )
        for true in replayed.rows
        if true.execution is Execution.EXECUTED
    )
    path = " → ".join(row["acao_proposta"] for row in rows)
    label = "A simulação chega ao rascunho"
    mark = explained(exercise, "conclusao", label, met, path, str(State.CONCLUDED))
    return replace(mark, weight=len(RECORDED))
