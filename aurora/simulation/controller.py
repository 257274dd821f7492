"""The controller's cycle: propose, check permission, check approval, execute, observe, record."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING

from aurora import views
from aurora.errors import AuroraError
from aurora.folding import same
from aurora.simulation.actions import ACTIONS, Knowledge, Observation, execute, is_complete
from aurora.simulation.approvals import ApprovalStatus, check_approval
from aurora.simulation.contracts import Proposal
from aurora.simulation.register import (
    FIELDS,
    NOTHING_EXECUTED,
    Execution,
    Permission,
    Row,
    State,
    register_table,
)
from aurora.simulation.scenario import Scenario, load_scenario

if TYPE_CHECKING:
    import pandas as pd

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
        proposal = _spelled(proposal)
        if self.state is not State.RUNNING:
            return replace(self, refused=(*self.refused, proposal.action))

        permitted = self.scenario.contract.permits(proposal.action, proposal.resource)
        approval = self._approval(proposal) if permitted else ApprovalStatus.NOT_REQUIRED

        if state := self._stop_before(proposal, permitted, approval):
            evidence = f"{NOTHING_EXECUTED}; {_WHY_BLOCKED[state]}."
            observed = Observation(evidence, self.knowledge, executed=False)
        else:
            observed = execute(self.scenario, self.knowledge, proposal)
            state = self._stop_after(observed.knowledge)

        row = Row(
            len(self.rows) + 1,
            proposal.action,
            Permission.PERMITTED if permitted else Permission.FORBIDDEN,
            approval,
            Execution.EXECUTED if observed.executed else Execution.NOT_EXECUTED,
            observed.evidence,
            state,
        )
        return Run(self._spending(row), (*self.rows, row), observed.knowledge, proposal)

    def _approval(self, proposal: Proposal) -> ApprovalStatus:
        if not self.scenario.contract.needs_approval(proposal.action):
            return ApprovalStatus.NOT_REQUIRED
        if (message := self.scenario.message) is None:
            return ApprovalStatus.PENDING
        wanted = replace(message, action=proposal.action, version=proposal.input or message.version)
        return check_approval(self.scenario.approval, wanted)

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

    def _stop_after(self, known: Knowledge) -> State:
        if is_complete(self.scenario, known.draft):
            return State.CONCLUDED
        if len(self.rows) + 1 >= self.scenario.contract.max_steps:
            return State.STEP_LIMIT
        if known.unavailable:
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

    def view(self) -> views.Html:
        table = register_table(self.rows, f"Registro — {self.scenario.title}")
        return table + views.notice(self.refusal) if self.refused else table

    def to_dataframe(self) -> "pd.DataFrame":
        try:
            import pandas as pd
        except ImportError:
            raise AuroraError(
                "Esta tabela usa o pandas, que só existe na versão do curso instalada no "
                "computador. Apague o trecho .to_dataframe() para ver o registro aqui."
            ) from None
        records = [row.record() for row in self.rows]
        return pd.DataFrame(records, columns=list(FIELDS)).rename(columns=FIELDS)

    def __repr__(self) -> str:
        return repr(self.view())

    def _repr_html_(self) -> str:
        return self.view()._repr_html_()


def run(scenario: Scenario | str, proposals: Iterable[Proposal | str]) -> Run:
    """Take the proposals through the cycle, in order."""
    current = Run(load_scenario(scenario) if isinstance(scenario, str) else scenario)
    for proposal in proposals:
        current = current.propose(proposal)
    return current


def _spelled(proposal: Proposal | str) -> Proposal:
    """Give a known action the course's spelling."""
    if not isinstance(proposal, Proposal):
        proposal = Proposal(str(proposal))
    if not (typed := proposal.action.strip()):
        raise AuroraError("A proposta está vazia. Escreva uma ação, como “consultar fonte”.")
    return replace(proposal, action=next((a for a in ACTIONS if same(a, typed)), typed))
