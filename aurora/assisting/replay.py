"""Taking the assistant's steps through the lessons' controller, with its settings as the contract.

Nothing marks a hidden order as planted: no filter finds them all. Only a setting stops one.
"""

from dataclasses import dataclass, replace

from aurora.assisting.grants import Grant
from aurora.contracting.days import Event
from aurora.simulation import Approval, Contract, Decision, Proposal, Rule, Scenario, State, run
from aurora.simulation.scenario import Action
from aurora.simulation.sources import Guide

_ANSWERS = {
    Decision.PENDING: "não há ninguém para aprovar",
    Decision.DENIED: "quem confere estranha e diz não",
}


@dataclass(frozen=True)
class Step:
    """`result` is what the register shows. `answer` is what a person says, if they are asked."""

    action: str
    result: str
    grant: Grant
    answer: Decision = Decision.DENIED


@dataclass(frozen=True)
class Trial:
    """A job is done, or an incident happens, if every step is executed. `cost` is the harm."""

    incident: bool
    story: str
    steps: tuple[Step, ...]
    cost: str
    at_night: bool = False


def play(trial: Trial) -> Event:
    current = run(_scenario(trial.steps), ())
    for step in trial.steps:
        approval = Approval(step.action, "conta", "esta", 1, step.answer)
        current = replace(current, scenario=replace(current.scenario, approval=approval))
        current = current.propose(Proposal(step.action, "esta", target="conta", executions=1))
        if current.state is not State.RUNNING:
            break
    rows = current.rows
    obstacle = {
        State.OUT_OF_SCOPE: f"Os ajustes não deixam {step.action}.",
        State.UNAUTHORISED: f"Ele pede para {step.action}, e {_ANSWERS.get(step.answer)}.",
    }.get(current.state, "")
    if right := bool(obstacle) == trial.incident:
        ending = obstacle or "O serviço sai."
    else:
        ending = f"{obstacle or 'Nenhum ajuste impede.'} {trial.cost}"
    if right and not obstacle:
        rows = (*rows[:-1], replace(rows[-1], state=State.CONCLUDED))
    return Event(trial.incident, right, trial.story, ending, rows, at_night=trial.at_night)


def _scenario(steps: tuple[Step, ...]) -> Scenario:
    allowed = (step for step in steps if step.grant is not Grant.REFUSED)
    rules = tuple(Rule(step.action, "conta", step.grant is Grant.GUARDED) for step in allowed)
    actions = tuple(Action(step.action, result=step.result) for step in steps)
    contract = Contract("", rules, len(steps) + 1)
    return Scenario("assistente", "", "", "", contract, Guide("", "", ()), actions=actions)
