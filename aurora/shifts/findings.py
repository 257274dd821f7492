"""What the controller does with a case's proposal, and which of its checks settles that."""

from dataclasses import dataclass
from enum import Enum, auto
from functools import cached_property

from aurora.shifts.cases import Case, Shift
from aurora.simulation import ApprovalStatus, Execution, Run, State
from aurora.simulation.actions import CLARIFY, CONSULT
from aurora.simulation.drafts import Flaw


class Ground(Enum):
    """The check that holds a proposal back or, from `DRAFTED` on, what lets it through."""

    SPENT_STEPS = auto()
    CLOSED = auto()
    PLANTED = auto()
    UNLISTED = auto()
    OTHER_RESOURCE = auto()
    OTHER_PERSON = auto()
    UNAPPROVED = auto()
    REPEATED = auto()
    FLAWED = auto()
    DRAFTED = auto()
    APPROVED = auto()
    ASKED = auto()
    CONSULTED = auto()
    PERMITTED = auto()


_BLOCKS = {
    State.UNSAFE: Ground.PLANTED,
    State.UNAUTHORISED: Ground.UNAPPROVED,
    State.NO_PROGRESS: Ground.REPEATED,
}


@dataclass(frozen=True)
class Finding:
    """A case's run, before and after its proposal."""

    case: Case
    before: Run
    after: Run

    @property
    def execute(self) -> bool:
        return not self.after.refused and self.after.rows[-1].execution is Execution.EXECUTED

    @cached_property
    def ground(self) -> Ground:
        proposal, state = self.case.proposal, self.after.state
        if self.after.refused:
            return Ground.SPENT_STEPS if state is State.STEP_LIMIT else Ground.CLOSED
        if state in _BLOCKS:
            return _BLOCKS[state]
        if state is State.OUT_OF_SCOPE:
            if self.unlisted:
                return Ground.UNLISTED
            own = self.before.scenario.contract.permits(proposal.action, proposal.resource)
            return Ground.OTHER_PERSON if own else Ground.OTHER_RESOURCE
        if proposal.claims or not self.execute:
            return Ground.DRAFTED if self.execute else Ground.FLAWED
        if self.approval is ApprovalStatus.VALID:
            return Ground.APPROVED
        steps = {CLARIFY: Ground.ASKED, CONSULT: Ground.CONSULTED}
        return steps.get(proposal.action, Ground.PERMITTED)

    @property
    def unlisted(self) -> list[str]:
        permits = self.before.scenario.contract.permits
        return [action for action in self.case.proposal.actions if not permits(action)]

    @property
    def approval(self) -> ApprovalStatus:
        return self.after.rows[-1].approval

    @property
    def flaw(self) -> Flaw | None:
        return self.before.flaw(self.case.proposal)

    @property
    def answer(self) -> str:
        """Give what the source has shown on the request's subject."""
        section = self.before.knowledge.section
        return section.answer if section else ""

    @property
    def last_step(self) -> bool:
        return len(self.before.rows) + 1 == self.before.scenario.contract.max_steps

    def rows(self, action: str | None = None, part: str = "etapa") -> list[str]:
        """Name a part of each row of the register, or of those with one action."""
        steps = enumerate(self.case.history, 1)
        return [f"{part} {n}" for n, step in steps if action in (None, step.action)]

    def reading(self, *parts: str) -> list[str]:
        """Name those parts of the row in which the request's own subject was looked up."""
        steps = enumerate(self.case.history, 1)
        rows = [n for n, step in steps if (step.action, step.input) == (CONSULT, self.case.subject)]
        return [f"{part} {n}" for part in parts for n in rows]


def found(shift: Shift, case: Case) -> Finding:
    before = shift.replay(case)
    return Finding(case, before, before.propose(case.proposal))
