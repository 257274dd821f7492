"""A contract for a task of the student's own, which its widget turns into a file to take away.

The answer has the `TEXTS`, a `limite` and `acoes`: a list of `nome`, `permissao` and `recurso`.
"""

from typing import Any

from aurora.catalog import Exercise
from aurora.kinds import Lines
from aurora.notebook.cells import Value, as_dict, as_list, as_text
from aurora.simulation import FIELDS, State

TEXTS = {
    "objetivo": "Objetivo",
    "pedido": "Um pedido típico",
    "pronto": "Está pronto quando",
    "limite": "Limite de etapas",
}
_ACTION = {"nome": "Ação", "permissao": "Permissão", "recurso": "Recurso"}


def actions(value: Value) -> list[tuple[str, ...]]:
    """List the name, permission and resource of each action that has a name."""
    listed = map(as_dict, as_list(as_dict(value).get("acoes")))
    found = (tuple(as_text(action.get(key)).strip() for key in _ACTION) for action in listed)
    return [action for action in found if action[0]]


def lines(_exercise: Exercise, value: Value) -> Lines:
    texts = [(label, as_text(as_dict(value).get(key))) for key, label in TEXTS.items()]
    return texts + [(name, "; ".join(filter(None, rest))) for name, *rest in actions(value)]


def outline(_exercise: Exercise) -> dict[str, Any]:
    return {"words": TEXTS | _ACTION | {"acoes": "Ações"}}


def form(_exercise: Exercise) -> dict[str, Any]:
    states = {state.name: str(state) for state in State}
    return {"selfChecking": True, "register": [*FIELDS.values()], "states": states}
