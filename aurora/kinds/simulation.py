"""A run that the student controls. The answer lists the register's rows."""

from typing import Any

from aurora.catalog import Exercise
from aurora.kinds import Lines, register
from aurora.notebook.cells import Value, as_dict, as_list
from aurora.simulation import Proposal, Scenario, State
from aurora.simulation.actions import Knowledge, execute
from aurora.simulation.policies import next_proposal
from aurora.simulation.register import NOTHING_EXECUTED


def lines(exercise: Exercise, value: Value) -> Lines:
    return [
        (f"Etapa {n}", " | ".join(f"{label}: {text}" for label, text in fields[1:]))
        for n, row in enumerate(as_list(value), 1)
        if as_dict(row)
        for fields in [register.lines(exercise, row)]
    ]


def form(exercise: Exercise) -> dict[str, Any]:
    scenario = exercise.catalog.scenario(exercise.scenario)
    return register.form(exercise) | {"console": console(scenario)}


def console(scenario: Scenario) -> dict[str, Any]:
    """Tabulate what each permitted action shows in each situation that a run can reach.

    The table holds observations alone. Deciding the barriers and the state is the exercise.
    """
    reached, situations = [Knowledge()], []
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
        wanted = next_proposal(known)
        agent = {"action": wanted.action, "justification": wanted.justification}
        situations.append({"outcomes": outcomes, "agent": agent})
    return {
        "steps": scenario.contract.max_steps,
        "running": str(State.RUNNING),
        "nothing": NOTHING_EXECUTED,
        "situations": situations,
    }
