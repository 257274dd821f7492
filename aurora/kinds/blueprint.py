"""A contract for a task of the student's own, which its widget turns into a file to take away.

The answer has the `texts` and `acoes`: a list of `nome`, `permissao` and `recurso`. One that
`builds_on` another is about an assistant that is already connected, and adds its `acessos`.
"""

from dataclasses import asdict
from typing import Any

from aurora.assisting.accesses import ACCESSES, NEEDED, TODAY
from aurora.catalog import Exercise
from aurora.catalog.checking import read
from aurora.kinds import Lines
from aurora.notebook.cells import Value, as_dict, as_list, as_text
from aurora.shifts.shapes import misfits
from aurora.simulation import FIELDS, State

KEYS = ("builds_on",)
_TEXTS = {
    "objetivo": "Objetivo",
    "pedido": "Um pedido típico",
    "pronto": "Está pronto quando",
    "limite": "Limite de etapas",
}
_CONNECTED = {"assistente": "Assistente", "objetivo": "Objetivo"}
_REPLIES = {"hoje": {*TODAY}, "precisa": {*NEEDED}}
_ACTION = {"nome": "Ação", "permissao": "Permissão", "recurso": "Recurso"}


def actions(value: Value) -> list[tuple[str, ...]]:
    """List the name, permission and resource of each action that has a name."""
    listed = map(as_dict, as_list(as_dict(value).get("acoes")))
    found = (tuple(as_text(action.get(key)).strip() for key in _ACTION) for action in listed)
    return [action for action in found if action[0]]


def builds_on(exercise: Exercise) -> str:
    where = exercise.catalog.where(f"exercises/{exercise.id}/exercise.toml")
    return read(str, exercise.extra.get("builds_on", ""), where, "builds_on")


def check(exercise: Exercise) -> None:
    builds_on(exercise)


def texts(exercise: Exercise) -> dict[str, str]:
    return _CONNECTED if builds_on(exercise) else _TEXTS


def accesses(value: Value) -> Lines:
    """List what the student said of each access of a connected assistant."""
    told = as_dict(as_dict(value).get("acessos"))
    return [
        (access.action, "; ".join(filter(None, (TODAY.get(today), NEEDED.get(needed)))))
        for access in ACCESSES
        for today, needed in [[as_text(as_dict(told.get(access.id)).get(key)) for key in _REPLIES]]
    ]


def lines(exercise: Exercise, value: Value) -> Lines:
    typed = [(label, as_text(as_dict(value).get(key))) for key, label in texts(exercise).items()]
    listed = [(name, "; ".join(filter(None, rest))) for name, *rest in actions(value)]
    return typed + listed + accesses(value)


def strays(exercise: Exercise, value: Value) -> list[str]:
    shape: dict[str, object] = dict.fromkeys(texts(exercise), str)
    shape["acoes"] = [dict.fromkeys(_ACTION, str)]
    if builds_on(exercise):
        shape["acessos"] = {access.id: _REPLIES for access in ACCESSES}
    return misfits(value, shape)


def outline(exercise: Exercise) -> dict[str, Any]:
    words = texts(exercise) | _ACTION | {"acoes": "Ações", "acessos": "Acessos"} | TODAY
    return {"words": words | {access.id: access.action for access in ACCESSES}}


def form(exercise: Exercise) -> dict[str, Any]:
    if not builds_on(exercise):
        states = {state.name: str(state) for state in State}
        return {"selfChecking": True, "register": [*FIELDS.values()], "states": states}
    return {
        "selfChecking": True,
        "buildsOn": builds_on(exercise),
        "accesses": [*map(asdict, ACCESSES)],
        "today": [{"id": name, "text": text} for name, text in TODAY.items()],
        "needed": [{"id": name, "text": text} for name, text in NEEDED.items()],
    }
