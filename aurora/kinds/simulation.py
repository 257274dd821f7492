"""A run that the student controls. The answer lists the register's rows.

Each row also has the student's `decisao`, except in answers from before it was stored. A step
that isn't recorded yet comes last, as `{"rascunho": row}`, and earns nothing.
"""

from typing import Any

from aurora.catalog import Exercise
from aurora.kinds import Lines, register
from aurora.notebook.cells import Value, as_dict, as_list, as_text
from aurora.simulation import FIELDS, Proposal, Scenario, State, run
from aurora.simulation.actions import execute
from aurora.simulation.policies import next_proposal
from aurora.simulation.register import NOTHING_EXECUTED
from aurora.simulation.spelling import recognise

DECISION, EXECUTE, WITHHOLD = "decisao", "executar", "não executar"
UNRECORDED = "rascunho"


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
        return ["A resposta não tem o formato deste exercício."]
    rows = [dict(row) for row in map(as_dict, value) if UNRECORDED not in row]
    odd = [made for row in rows if (made := row.pop(DECISION, EXECUTE)) not in (EXECUTE, WITHHOLD)]
    return [f"“{made}” não é uma das decisões." for made in odd] + [
        stray for row in rows for stray in register.strays(exercise, row, ("acao_proposta",))
    ]


def outline(_exercise: Exercise) -> dict[str, Any]:
    return {"words": FIELDS | {DECISION: "Decisão", UNRECORDED: "Etapa ainda não registrada"}}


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
