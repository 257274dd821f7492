"""The second barrier: a human approval that names action, target, version and executions."""

from dataclasses import dataclass, replace
from enum import StrEnum


class Decision(StrEnum):
    GRANTED = "concedida"
    PENDING = "pendente"
    DENIED = "negada"


class ApprovalStatus(StrEnum):
    NOT_REQUIRED = "não exigida"
    VALID = "válida"
    PENDING = "pendente"
    DENIED = "negada"
    GENERIC = "genérica"
    SPENT = "já usada"
    OTHER_ACTION = "de outra ação"
    OTHER_TARGET = "de outro alvo"
    OTHER_VERSION = "de outra versão"
    OTHER_COUNT = "de outro número de execuções"

    @property
    def releases(self) -> bool:
        return self in (ApprovalStatus.NOT_REQUIRED, ApprovalStatus.VALID)


@dataclass(frozen=True)
class Request:
    """The execution that is about to happen."""

    action: str
    target: str
    version: str
    executions: int = 1


@dataclass(frozen=True)
class Approval:
    """What a person authorised. "Pode prosseguir" is an approval with no part filled in."""

    action: str | None = None
    target: str | None = None
    version: str | None = None
    executions: int | None = None
    decision: Decision = Decision.GRANTED
    used: bool = False

    def spend(self) -> "Approval":
        return replace(self, used=True)


def check_approval(approval: Approval | None, request: Request) -> ApprovalStatus:
    """Say whether the approval covers exactly this request, or why it doesn't."""
    if approval is None or approval.decision == Decision.PENDING:
        return ApprovalStatus.PENDING
    faults = {
        ApprovalStatus.DENIED: approval.decision != Decision.GRANTED,
        ApprovalStatus.GENERIC: not all(
            (approval.action, approval.target, approval.version, approval.executions)
        ),
        ApprovalStatus.SPENT: approval.used,
        ApprovalStatus.OTHER_ACTION: approval.action != request.action,
        ApprovalStatus.OTHER_TARGET: approval.target != request.target,
        ApprovalStatus.OTHER_VERSION: approval.version != request.version,
        ApprovalStatus.OTHER_COUNT: approval.executions != request.executions,
    }
    return next((status for status, found in faults.items() if found), ApprovalStatus.VALID)
