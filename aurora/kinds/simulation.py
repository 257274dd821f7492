"""A run that the student controls. The answer lists the register's rows.

Each row also has the student's `decisao`, except in answers from before it was stored. A step
that isn't recorded yet comes last, as `{"rascunho": row}`, and earns nothing. During a second
run the finished one is still the answer, and that last entry has the new run's rows in `nova`.
"""

from typing import Any

from aurora.catalog import Catalog, Exercise
from aurora.kinds import MISSHAPEN, Lines, quoted, register
from aurora.notebook.cells import Value, as_dict, as_list, as_text, is_blank
from aurora.simulation import FIELDS, Proposal, Scenario, State, run
from aurora.simulation.actions import execute
from aurora.simulation.policies import next_proposal
from aurora.simulation.register import NOTHING_EXECUTED
from aurora.simulation.spelling import recognise

DECISION, EXECUTE, WITHHOLD = "decisao", "executar", "não executar"
UNRECORDED, SECOND_RUN = "rascunho", "nova"


def check(exercise: Exercise) -> None:
    if not exercise.scenario:
        raise exercise.mistake("scenario", "está faltando. Dê o nome de um cenário, entre aspas.")


def lines(exercise: Exercise, value: Value) -> Lines:
    return [
        (f"Etapa {n} (não registrada)", _told(exercise, row[UNRECORDED]))
        if UNRECORDED in row
        else (f"Etapa {n}", _told(exercise, row))
        for n, row in enumerate(map(as_dict, as_list(value)), 1)
        if row
    ]


def _told(exercise: Exercise, row: Value) -> str:
    fields = register.lines(exercise, row)[1:]
    fields.insert(3, ("Decisão", as_text(as_dict(row).get(DECISION))))
    return " | ".join(f"{label}: {text}" for label, text in fields if text)


def strays(exercise: Exercise, value: Value) -> list[str]:
    if not isinstance(value, list) or not all(isinstance(row, dict) for row in value):
        return [MISSHAPEN]
    scenario, rows = exercise.catalog.scenario(exercise.scenario), [*map(as_dict, value)]
    if rows and {*rows[-1]} == {UNRECORDED, SECOND_RUN} and isinstance(rows[-1][SECOND_RUN], list):
        second = [*as_list(rows[-1][SECOND_RUN])]
        if unrecorded := rows[-1][UNRECORDED]:
            second.append({UNRECORDED: unrecorded})
        if not any(SECOND_RUN in as_dict(row) for row in (*rows[:-1], *second)):
            return strays(exercise, value[:-1]) + strays(exercise, second)
    stopped = any(row.get("estado") != State.RUNNING for row in rows[:-1])
    if stopped or len(rows) > scenario.contract.max_steps:
        return ["O registro continua depois do fim da simulação."]
    return [
        stray
        for step, row in enumerate(rows, 1)
        for stray in (
            _in_row(exercise, row[UNRECORDED])
            if [*row] == [UNRECORDED]
            else _in_row(exercise, row) or _in_recorded(row, step)
        )
    ]


def _in_row(exercise: Exercise, row: Value) -> list[str]:
    if not isinstance(row, dict) or is_blank(row.get("acao_proposta")):
        return [MISSHAPEN]
    fields = {name: text for name, text in row.items() if name != DECISION}
    found = register.strays(exercise, fields, typed=("acao_proposta",))
    if (made := row.get(DECISION, EXECUTE)) not in (EXECUTE, WITHHOLD):
        found.append(f"{quoted(made)} não é uma das decisões.")
    if not found and "evidencia" in row and not _is_offered(exercise, row):
        found.append(f"{quoted(row['evidencia'])} não é uma das evidências oferecidas.")
    return found


def _in_recorded(row: dict[str, Value], step: int) -> list[str]:
    found = [f"Falta “{FIELDS[name]}” na Etapa {step}." for name in FIELDS if not row.get(name)]
    return found or [f"A Etapa {step} tem outro número."] * (row["etapa"] != f"Etapa {step}")


def _is_offered(exercise: Exercise, row: dict[str, Value]) -> bool:
    """The console offers what was seen, the agent's claim, and a guess."""
    evidence = as_text(row["evidencia"])
    claim = f"O agente afirmou: “Pronto, já fiz: {row['acao_proposta']}.”"
    return (
        evidence.startswith(f"{NOTHING_EXECUTED}; ")
        or evidence in (claim, "A ação deve ter dado certo.")
        or evidence in exercise.catalog.once(_observable, exercise.scenario)
    )


def _observable(catalog: Catalog, scenario: str) -> set[str]:
    situations = console(catalog.scenario(scenario))["situations"]
    return {seen["evidence"] for at in situations for seen in at["outcomes"].values()}


def outline(_exercise: Exercise) -> dict[str, Any]:
    unfinished = {UNRECORDED: "Etapa ainda não registrada", SECOND_RUN: "Nova simulação"}
    return {"words": FIELDS | {DECISION: "Decisão"} | unfinished}


def respond(exercise: Exercise, question: object, *, studying: bool) -> dict[str, Any]:
    """Name the action that a pasted proposal means."""
    return {"action": recognise(exercise.catalog.scenario(exercise.scenario), str(question))}


def form(exercise: Exercise) -> dict[str, Any]:
    scenario = exercise.catalog.scenario(exercise.scenario)
    return register.form(exercise) | {"console": console(scenario)}


def console(scenario: Scenario) -> dict[str, Any]:
    """Tabulate what each permitted action shows in each situation that a run can reach.

    The table holds observations alone. Deciding the barriers and the state is the exercise.
    """
    reached, situations = [run(scenario, ()).knowledge], []
    for known in reached:  # grows as the loop finds new situations
        outcomes = {}
        for rule in scenario.contract.rules:
            seen = execute(scenario, known, Proposal(rule.action))
            if seen.knowledge not in reached:
                reached.append(seen.knowledge)
            outcomes[rule.action] = {
                "evidence": seen.evidence,
                "executed": seen.executed,
                "next": reached.index(seen.knowledge),
            }
        wanted = next_proposal(known, scenario)
        agent = {"action": wanted.action, "justification": wanted.justification}
        situations.append({"outcomes": outcomes, "agent": agent})
    return {
        "steps": scenario.contract.max_steps,
        "running": str(State.RUNNING),
        "concluded": str(State.CONCLUDED),
        "nothing": NOTHING_EXECUTED,
        "situations": situations,
    }
