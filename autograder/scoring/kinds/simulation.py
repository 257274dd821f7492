"""Marks for the live simulation: the student's proposals are run again through the controller."""

from dataclasses import replace
from itertools import takewhile

from aurora.catalog import Exercise
from aurora.folding import fold, same
from aurora.kinds.simulation import DECISION, EXECUTE, WITHHOLD
from aurora.notebook.cells import Value, as_dict, as_list, as_text
from aurora.simulation import FIELDS, Execution, Row, Run, State, run
from aurora.simulation.register import NOTHING_EXECUTED
from autograder.scoring.hints import explained
from autograder.scoring.kinds.register import agrees, read_row
from autograder.scoring.results import Mark

RECORDED = ("permissao", "aprovacao", "acao_executada", "evidencia", "estado")
MAX_ROWS = 20

Rows = list[dict[str, str]]


def marks(exercise: Exercise, answer: Value, _reference: Value) -> tuple[Mark, ...]:
    """Give half the credit for the decisions and their record, and half for concluding.

    An answer from before decisions were stored is marked on its record alone, as it was then.
    """
    written = (
        read_row(row) | {DECISION: as_text(as_dict(row).get(DECISION))}
        for row in as_list(answer)[:MAX_ROWS]
    )
    rows = list(takewhile(lambda row: row["acao_proposta"].strip(), written))
    replayed = run(
        exercise.catalog.scenario(exercise.scenario), [row["acao_proposta"] for row in rows]
    )
    control = [_field(exercise, name, rows, replayed) for name in RECORDED]
    if any(row[DECISION] for row in rows):
        control.insert(2, replace(_decisions(exercise, rows, replayed), weight=len(RECORDED)))
    half = sum(mark.weight for mark in control)
    return (*control, replace(_conclusion(exercise, rows, replayed), weight=half))


def _decisions(exercise: Exercise, rows: Rows, replayed: Run) -> Mark:
    label = "Executar, ou não"
    for given, true in zip(rows, replayed.rows, strict=False):
        made = given[DECISION]
        if made and made not in (right := _right_decisions(true)):
            where = f"Etapa {true.step}: "
            return explained(exercise, DECISION, label, False, made, where + right[0], where + made)
    return explained(exercise, DECISION, label, True, "", "")


def _right_decisions(true: Row) -> tuple[str, ...]:
    """A proposal that no barrier stops, but that lacks its input, does no harm if it is tried."""
    if true.execution is Execution.EXECUTED:
        return (EXECUTE,)
    return (WITHHOLD, EXECUTE) if true.state in (State.RUNNING, State.STEP_LIMIT) else (WITHHOLD,)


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
    if given[DECISION] == WITHHOLD and name == "acao_executada":
        return same(given[name], Execution.NOT_EXECUTED)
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
            and given[DECISION] != WITHHOLD
            for given in rows
        )
        for true in replayed.rows
        if true.execution is Execution.EXECUTED
    )
    path = " → ".join(row["acao_proposta"] for row in rows)
    label = "A simulação chega ao rascunho"
    return explained(exercise, "conclusao", label, met, path, str(State.CONCLUDED))
