"""The named errors with which a lab refuses to act."""

from typing import ClassVar

from aurora.errors import AuroraError


class LabError(AuroraError):
    """A refusal that had no effect. Its message opens with its pt-BR name."""

    label: ClassVar[str]

    def __str__(self) -> str:
        return f"{self.label.capitalize()}: {super().__str__()}"


class InvalidArgumentError(LabError):
    label = "argumento inválido"


class UnknownToolError(LabError):
    label = "ferramenta desconhecida"


class IncompleteRulesError(LabError):
    label = "tabela de regras incompleta"


class NotFoundError(LabError):
    label = "não encontrado"


class NotOwnerError(LabError):
    label = "acesso negado"


class MissingPremiseError(LabError):
    label = "premissa ausente"


class PreconditionError(LabError):
    label = "pré-condição não atendida"


class UnconfirmedError(LabError):
    label = "falta confirmação"


class OutageError(LabError):
    label = "sistema fora do ar"


class StoreError(LabError):
    label = "banco de dados inválido"


class ModelError(LabError):
    label = "problema com o modelo"


class MissingExtraError(LabError):
    label = "demonstração indisponível"
