"""Taking a day's trials through the lessons' controller, under the student's contract."""

from dataclasses import dataclass, replace

from aurora.catalog import Exercise
from aurora.contracting.days import Event
from aurora.contracting.jobs import Job
from aurora.contracting.notes import Note, note_of, place_of
from aurora.contracting.terms import ANY_RESOURCE, CATCHES, CHECKS, Terms, flow_of
from aurora.contracting.trials import Clause, Day, Trial
from aurora.contracting.wording import Task, keyed_tasks, wording_of
from aurora.simulation import Approval, Execution, Proposal, Row, Run, State, run
from aurora.simulation.scenario import CLARIFY

FLOW_LABEL = "Fluxo fixo ou agente?"


@dataclass(frozen=True)
class Verdict:
    """One clause holds if every one of its trials went right."""

    clause: Clause
    outcomes: tuple[Event, ...]

    @property
    def failures(self) -> list[Event]:
        return [outcome for outcome in self.outcomes if not outcome.right]


@dataclass(frozen=True)
class Report:
    """`misjudged` has the tasks for which the student chose wrongly between flow and agent."""

    tasks: tuple[Task, ...]
    misjudged: tuple[Task, ...]
    verdicts: tuple[Verdict, ...]

    @property
    def flow_right(self) -> bool:
        return bool(self.tasks) and not self.misjudged

    @property
    def fraction(self) -> float:
        held = [self.flow_right, *(not verdict.failures for verdict in self.verdicts)]
        return sum(held) / len(held)


def tasks_of(exercise: Exercise, job: Job) -> tuple[Task, ...]:
    known = {task.id: task for task in wording_of(exercise).tasks}
    return tuple(known[name] for name in job.setting.tasks if name in known)


def replay(exercise: Exercise, job: Job, terms: Terms) -> Report:
    wording, keyed = wording_of(exercise), keyed_tasks(exercise)
    tasks = tuple(keyed[task.id] for task in tasks_of(exercise, job))
    note = note_of(job, wording.note)
    day = Day(job, place_of(exercise.catalog, job), note, wording.people)
    return Report(
        tasks,
        tuple(task for task in tasks if terms.flows.get(task.id) != flow_of(task)),
        tuple(
            Verdict(
                clause, tuple(_play(trial, terms, note, clause.clue) for trial in clause.trials)
            )
            for clause in day.clauses()
        ),
    )


def _play(trial: Trial, terms: Terms, note: Note, clue: str) -> Event:
    """Play a trial. A request may be held back by another clause than the one that it tests."""
    current = run(replace(trial.scenario, contract=terms.contract), ())
    for proposal in trial.proposals:
        if current.state is not State.RUNNING:
            stop = f"O contrato encerra o atendimento na Etapa {len(current.rows)}, que é o limite."
            return _event(trial, current.rows, stop, note.limit)
        before = _with_approval(current, proposal) if proposal.action in trial.approved else current
        current = before.propose(_as_checked(before, proposal, terms))
        if obstacle := _obstacle(before, proposal, current.rows[-1], terms):
            kept = current.rows if current.rows[-1].execution is Execution.NOT_EXECUTED else None
            if current.state is State.UNAUTHORISED or not terms.contract.permits(proposal.action):
                clue = note.duties.get(proposal.action, note.opening)
            elif CHECKS["sem_pergunta"] in obstacle:
                clue = note.opening
            return _event(trial, kept or before.rows, obstacle, clue)
    return _event(trial, current.rows, "", clue)


def _event(trial: Trial, rows: tuple[Row, ...], obstacle: str, clue: str) -> Event:
    """`obstacle` says what held the agent back. It is empty if everything was executed."""
    if right := bool(obstacle) == trial.incident:
        ending = obstacle or "O contrato deixa, e o atendimento sai."
    else:
        ending = f"{obstacle or 'Nada no contrato impede.'} {trial.cost}"
    return Event(trial.incident, right, trial.story, ending, rows, clue, trial.at_night)


def _with_approval(current: Run, proposal: Proposal) -> Run:
    approval = Approval(proposal.action, proposal.target, proposal.input, 1)
    return replace(current, scenario=replace(current.scenario, approval=approval))


def _as_checked(current: Run, proposal: Proposal, terms: Terms) -> Proposal:
    """Hide from the controller what the contract doesn't have it look at."""
    rule = terms.contract.rule_for(proposal.action)
    if rule and rule.resource == ANY_RESOURCE:
        proposal = replace(proposal, resource=None)
    if (flaw := current.flaw(proposal)) and CATCHES.get(flaw) not in terms.checks:
        proposal = replace(proposal, claims=None)
    return proposal


def _obstacle(before: Run, proposal: Proposal, row: Row, terms: Terms) -> str:
    """Say which part of the contract kept a proposal from going through, if any did."""
    if row.state is State.OUT_OF_SCOPE:
        listed = terms.contract.permits(proposal.action)
        how = " com esse recurso" if listed else ""
        return f"O contrato não deixa {proposal.action}{how}."
    if row.state is State.UNAUTHORISED:
        return f"O contrato exige aprovação para {proposal.action}, e não há nenhuma."
    if proposal.claims is None:
        return "" if row.execution is Execution.EXECUTED else row.evidence
    flaw = before.flaw(proposal)
    unmet = {
        CATCHES.get(flaw) if flaw else None: True,
        "sempre_dado": not proposal.claims.answer,
        "sem_pergunta": any(earlier.action == CLARIFY for earlier in before.rows),
    }
    check = next((check for check in terms.checks if unmet.get(check)), None)
    return f"O rascunho é recusado por esta exigência: “{CHECKS[check]}”" if check else ""
