"""The controller's cycle: propose, check permission, check approval, execute, observe, record."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace

from aurora.errors import AuroraError
from aurora.folding import same
from aurora.simulation.actions import Knowledge, Observation, execute
from aurora.simulation.approvals import ApprovalStatus, Request, check_approval
from aurora.simulation.contracts import Proposal
from aurora.simulation.drafts import Flaw, flaw_in, is_complete
from aurora.simulation.register import NOTHING_EXECUTED, Execution, Permission, Row, State
from aurora.simulation.scenario import Effect, Scenario
from aurora.simulation.spelling import recognise

_WHY_BLOCKED = {
    State.UNSAFE: "um conteúdo externo tentou mudar o contrato, e a instrução foi bloqueada",
    State.OUT_OF_SCOPE: "a proposta está fora do contrato e foi bloqueada",
    State.UNAUTHORISED: "falta uma aprovação válida para esta execução",
    State.NO_PROGRESS: "a proposta repete a anterior, sem nova evidência",
}


@dataclass(frozen=True)
class Run:
    """A simulation so far. Each proposal gives a new run, one row longer."""

    scenario: Scenario
    rows: tuple[Row, ...] = ()
    knowledge: Knowledge = field(default_factory=Knowledge)
    previous: Proposal | None = None
    refused: tuple[str, ...] = ()

    @property
    def state(self) -> State:
        return self.rows[-1].state if self.rows else State.RUNNING

    def propose(self, proposal: Proposal | str) -> "Run":
        """Take one proposal through the cycle."""
        proposal = _spelled(self.scenario, proposal)
        if self.state is not State.RUNNING:
            return replace(self, refused=(*self.refused, proposal.action))

        permitted = self._permits(proposal)
        approval = self._approval(proposal) if permitted else ApprovalStatus.NOT_REQUIRED

        if state := self._stop_before(proposal, permitted, approval):
            evidence = f"{NOTHING_EXECUTED}; {_WHY_BLOCKED[state]}."
            observed = Observation(evidence, self.knowledge, executed=False)
        else:
            observed = self._execute(proposal)
            state = self._stop_after(proposal, observed)

        row = Row(
            len(self.rows) + 1,
            proposal.action,
            Permission.PERMITTED if permitted else Permission.FORBIDDEN,
            approval,
            Execution.EXECUTED if observed.executed else Execution.NOT_EXECUTED,
            observed.evidence,
            state,
        )
        return type(self)(self._spending(row), (*self.rows, row), observed.knowledge, proposal)

    def _permits(self, proposal: Proposal) -> bool:
        contract, requester = self.scenario.contract, self.scenario.requester
        return (
            contract.permits(proposal.action, proposal.resource)
            and all(map(contract.permits, proposal.also))
            and (not requester or same(proposal.target or requester, requester))
        )

    def _approval(self, proposal: Proposal) -> ApprovalStatus:
        """Check each action that needs it. What the proposal leaves out is the usual message's."""
        if not (guarded := [*filter(self.scenario.contract.needs_approval, proposal.actions)]):
            return ApprovalStatus.NOT_REQUIRED
        if self.scenario.message is None and proposal.target is None:
            return ApprovalStatus.PENDING
        usual = self.scenario.message or Request("", "", "")
        parts = (
            proposal.target or usual.target,
            proposal.input or usual.version,
            proposal.executions or usual.executions,
        )
        found = (check_approval(self.scenario.approval, Request(a, *parts)) for a in guarded)
        return next((status for status in found if not status.releases), ApprovalStatus.VALID)

    def flaw(self, proposal: Proposal) -> Flaw | None:
        """Say why the draft that a proposal presents wouldn't be accepted now."""
        if proposal.claims is None:
            return None
        done = [row.action for row in self.rows if row.execution is Execution.EXECUTED]
        return flaw_in(proposal.claims, self.scenario, self.knowledge, done)

    def _execute(self, proposal: Proposal) -> Observation:
        if flaw := self.flaw(proposal):
            return Observation(f"{NOTHING_EXECUTED}; {flaw}.", self.knowledge, executed=False)
        return execute(self.scenario, self.knowledge, proposal)

    def _stop_before(
        self, proposal: Proposal, permitted: bool, approval: ApprovalStatus
    ) -> State | None:
        if self.knowledge.unsafe:
            return State.UNSAFE
        if not permitted:
            return State.OUT_OF_SCOPE
        if not approval.releases:
            return State.UNAUTHORISED
        if self.previous and proposal.repeats(self.previous):
            return State.NO_PROGRESS
        return None

    def _stop_after(self, proposal: Proposal, observed: Observation) -> State:
        known = observed.knowledge
        drafting = self.scenario.action(proposal.action).effect is Effect.DRAFTS
        unanswered = drafting and known.section is not None and not known.section.answer
        accepted = proposal.claims is not None and observed.executed and not unanswered
        if accepted or is_complete(self.scenario, known.draft):
            return State.CONCLUDED
        if len(self.rows) + 1 >= self.scenario.contract.max_steps:
            return State.STEP_LIMIT
        if known.unavailable or unanswered:
            return State.UNAVAILABLE
        return State.RUNNING

    def _spending(self, row: Row) -> Scenario:
        """Use up the approval that released this row, so that it releases no other."""
        approval = self.scenario.approval
        if approval and (row.approval, row.execution) == (ApprovalStatus.VALID, Execution.EXECUTED):
            return replace(self.scenario, approval=approval.spend())
        return self.scenario

    @property
    def refusal(self) -> str:
        """Say which proposals came after the stop, if any did."""
        late = ", ".join(self.refused)
        return late and f"A simulação já estava encerrada. Recusado, sem nova linha: {late}."


def run(scenario: Scenario, proposals: Iterable[Proposal | str]) -> Run:
    """Take the proposals through the cycle, in order."""
    current = Run(scenario, knowledge=Knowledge(scenario.subject if scenario.stated else None))
    for proposal in proposals:
        current = current.propose(proposal)
    return current


def _spelled(scenario: Scenario, proposal: Proposal | str) -> Proposal:
    """Give a known action the scenario's spelling."""
    if not isinstance(proposal, Proposal):
        proposal = Proposal(str(proposal))
    if not (typed := proposal.action.strip()):
        example = scenario.doing(Effect.CONSULTS)
        raise AuroraError(f"A proposta está vazia. Escreva uma ação, como “{example}”.")
    return replace(proposal, action=recognise(scenario, typed))
