"""The rules of the simulation. Worked examples, widgets and the grader all run these."""

from aurora.simulation.approvals import Approval, ApprovalStatus, Decision, Request, check_approval
from aurora.simulation.contracts import Contract, Proposal, Rule
from aurora.simulation.controller import Run, run
from aurora.simulation.register import FIELDS, Execution, Permission, Row, State
from aurora.simulation.scenario import Scenario

__all__ = [
    "FIELDS",
    "Approval",
    "ApprovalStatus",
    "Contract",
    "Decision",
    "Execution",
    "Permission",
    "Proposal",
    "Request",
    "Row",
    "Rule",
    "Run",
    "Scenario",
    "State",
    "check_approval",
    "run",
]
