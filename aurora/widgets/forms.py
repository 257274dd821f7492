"""What the register form and the simulation console need to know from the simulator."""

from typing import Any

from aurora.simulation import FIELDS, Execution, Permission, Proposal, State, load_scenario
from aurora.simulation.actions import ACTIONS, Knowledge, execute
from aurora.simulation.policies import next_proposal
from aurora.simulation.register import NOTHING_EXECUTED


def register_fields() -> list[dict[str, Any]]:
    """List the seven fields. Evidence has no options, because it is typed."""
    options = {
        "etapa": [f"Etapa {step}" for step in range(1, 5)],
        "acao_proposta": ACTIONS,
        "permissao": Permission,
        "aprovacao": ("concedida", "não avaliada", "não exigida", "negada", "pendente"),
        "acao_executada": (Execution.EXECUTED, "declarada como executada", Execution.NOT_EXECUTED),
        "estado": State,
    }
    return [
        {"id": name, "label": label, "options": [str(text) for text in options.get(name, ())]}
        for name, label in FIELDS.items()
    ]


def console(name: str) -> dict[str, Any]:
    """Tabulate what each permitted action shows in each situation that a run can reach.

    The table holds observations alone. Deciding the barriers and the state is the exercise.
    """
    scenario = load_scenario(name)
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
