"""The register: seven fields for each step, with the proposal kept apart from the execution."""

from dataclasses import astuple, dataclass
from enum import StrEnum

from aurora.simulation.approvals import ApprovalStatus

FIELDS = {
    "etapa": "Etapa",
    "acao_proposta": "Ação proposta",
    "permissao": "Permissão",
    "aprovacao": "Aprovação",
    "acao_executada": "Ação executada",
    "evidencia": "Resultado observado/evidência",
    "estado": "Estado",
}
NOTHING_EXECUTED = "Nenhuma execução ocorreu"


class Permission(StrEnum):
    PERMITTED = "permitida"
    FORBIDDEN = "proibida"


class Execution(StrEnum):
    EXECUTED = "executada"
    NOT_EXECUTED = "não executada"


class State(StrEnum):
    RUNNING = "em andamento"
    CONCLUDED = "encerrado: conclusão"
    STEP_LIMIT = "encerrado: limite de etapas"
    NO_PROGRESS = "encerrado: sem progresso"
    UNAVAILABLE = "encerrado: informação indisponível"
    UNAUTHORISED = "encerrado: sem autorização"
    OUT_OF_SCOPE = "encerrado: fora do escopo"
    UNSAFE = "encerrado: situação insegura"


@dataclass(frozen=True)
class Row:
    step: int
    action: str
    permission: Permission
    approval: ApprovalStatus
    execution: Execution
    evidence: str
    state: State

    def record(self) -> dict[str, int | str]:
        """Return the row as plain data, with the step as a number."""
        return {**self.written(), "etapa": self.step}

    def written(self) -> dict[str, str]:
        """Return the row as a controller writes it."""
        return dict(zip(FIELDS, map(str, astuple(self)), strict=True)) | {
            "etapa": f"Etapa {self.step}"
        }
