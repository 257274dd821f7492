"""One row of the register. The answer maps each of the seven fields to its text.

The form's actions and steps are the exercise's own `actions` and `steps`, or else its scenario's.
"""

from dataclasses import dataclass
from typing import Any

from aurora.catalog import Exercise
from aurora.catalog.checking import read
from aurora.kinds import MISSHAPEN, Lines, quoted
from aurora.notebook.cells import Value, as_dict, as_text
from aurora.simulation import FIELDS, ApprovalStatus, Decision, Execution, Permission, State

KEYS = ("actions", "steps")
MAX_STEPS = 20

_USUAL_STEPS = 4
_USUAL_APPROVALS = (
    "não avaliada",
    ApprovalStatus.NOT_REQUIRED,
    ApprovalStatus.DENIED,
    ApprovalStatus.PENDING,
    ApprovalStatus.VALID,
)


@dataclass(frozen=True)
class _Own:
    actions: tuple[str, ...] = ()
    steps: int | None = None


def check(exercise: Exercise) -> None:
    own = _own(exercise)
    if own.steps is not None and not 1 <= own.steps <= MAX_STEPS:
        raise exercise.mistake("steps", f"escreva um número de 1 a {MAX_STEPS}.")
    if len({name.strip() for name in own.actions} - {""}) < len(own.actions):
        raise exercise.mistake("actions", "não repita ações nem deixe nenhuma em branco.")


def lines(_exercise: Exercise, value: Value) -> Lines:
    return [(label, as_text(as_dict(value).get(name))) for name, label in FIELDS.items()]


def form(exercise: Exercise) -> dict[str, Any]:
    """List the seven fields. One with no options is typed."""
    offered = options(exercise)
    return {
        "fields": [
            {"id": name, "label": label, "options": offered.get(name, [])}
            for name, label in FIELDS.items()
        ]
    }


def options(exercise: Exercise) -> dict[str, list[str]]:
    own = _own(exercise)
    actions, steps, approvals = own.actions, own.steps, [*_USUAL_APPROVALS]
    if exercise.scenario:
        scenario = exercise.catalog.scenario(exercise.scenario)
        actions, steps = actions or scenario.action_names, steps or scenario.contract.max_steps
        if any(rule.needs_approval for rule in scenario.contract.rules):
            approvals += [status for status in ApprovalStatus if status not in approvals]
    offered = {
        "etapa": [f"Etapa {step}" for step in range(1, (steps or _USUAL_STEPS) + 1)],
        "acao_proposta": actions,
        "permissao": Permission,
        "aprovacao": approvals,
        "acao_executada": (Execution.EXECUTED, "declarada como executada", Execution.NOT_EXECUTED),
        "estado": State,
    }
    return {name: [*map(str, texts)] for name, texts in offered.items()}


def strays(exercise: Exercise, value: Value, typed: tuple[str, ...] = ()) -> list[str]:
    """`typed` names the fields that may hold any text, although they have options."""
    if not isinstance(value, dict) or not all(isinstance(text, str) for text in value.values()):
        return [MISSHAPEN]
    offered = options(exercise)
    offered["aprovacao"].append(Decision.GRANTED)  # what earlier releases called "válida"
    unknown = [f"{quoted(key)} não é um campo do registro." for key in value if key not in FIELDS]
    return unknown + [
        f"{quoted(value[name])} não é uma das opções de “{FIELDS[name]}”."
        for name, texts in offered.items()
        if texts and name not in typed and value.get(name, "") not in ("", *texts)
    ]


def _own(exercise: Exercise) -> _Own:
    where = exercise.catalog.where(f"exercises/{exercise.id}/exercise.toml")
    return read(_Own, dict(exercise.extra), where)
