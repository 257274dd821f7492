"""One row of the register. The answer maps each of the seven fields to its text."""

from typing import Any

from aurora.catalog import Exercise
from aurora.kinds import Lines
from aurora.notebook.cells import Value, as_dict, as_text
from aurora.simulation import FIELDS, Execution, Permission, State
from aurora.simulation.actions import ACTIONS


def lines(_exercise: Exercise, value: Value) -> Lines:
    return [(label, as_text(as_dict(value).get(name))) for name, label in FIELDS.items()]


def form(_exercise: Exercise) -> dict[str, Any]:
    return {"fields": register_fields()}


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
