"""Lab 2's closing audit. Each cell is a claim about an action, held against a run of it."""

from dataclasses import dataclass, replace
from functools import partial

from aurora.labs.store import Command, Executor, Store
from aurora.labs.store.actions import NEVER, Action, Effect, listed
from aurora.labs.store.repetition import Delivery, after_timeout
from autograder.scoring.labs.cases import Case, Outcome, Sheet
from autograder.scoring.labs.keys import try_key


@dataclass(frozen=True)
class _Row:
    action: Action
    command: Command
    sibling: Command
    """A legitimate second use of the same action."""
    again: Command | None = None
    """The repeat, where it differs from the first call in what doesn't identify the case."""


def _row(action: Action, name: str, first: object, second: object) -> _Row:
    command = Command(action.name, "P7", {name: first}, intent=f"{action.name} {first}")
    sibling = replace(command, parameters={name: second}, intent=f"{action.name} {second}")
    return _Row(action, command, sibling)


_ROWS = {
    "despachar": _Row(
        Action(
            "despachar",
            (Effect("status despachado"), Effect("e-mail à transportadora", NEVER)),
            new_status="despachado",
        ),
        Command("despachar", "P7", {"parcela": 1, "item": "régua"}),
        Command("despachar", "P8", intent="despachar P8"),
        Command("despachar", "P7", {"parcela": 2, "item": "estojo"}),
    ),
    "cobrar": _row(Action("cobrar parcela", (Effect("lançamento", 48),)), "parcela", 1, 2),
    "reservar": _row(
        Action("reservar", (Effect("reserva"), Effect("baixa no estoque"))),
        *("item", "régua", "estojo"),
    ),
}
_CHECKED_EVERY = {"baixa no estoque": 1, "lançamento": 24, "status despachado": 168}
_A_MONTH = 720

_TRIGGERS = {"nada": (), "estoque": ("baixa no estoque",), "email": ("e-mail à transportadora",)}
_UNDONE_NOW_AND_LATER = {"sempre": (True, True), "prazo": (True, False), "nunca": (False, False)}
_HOURS = {"hora": 1, "dia": 24, "semana": 168}


def _observe(row: str, hours: float) -> tuple[tuple[str, ...], tuple[str, ...]]:
    """What the action caused, and what remained after an attempt to undo it `hours` later."""
    action = _ROWS[row].action
    with Store() as store:
        executor, command = Executor(store, listed(action)), Command(action.name, "P7")
        executor.confirm(command, "gerente G1")
        executor.execute(command)
        caused = store.effects()
        store.hour += hours
        return tuple(caused), tuple(store.undo_last())


def _triggers(row: str, sheet: Sheet) -> Outcome:
    claimed, seen = set(_TRIGGERS[sheet[f"{row}.dispara"]]), set(_observe(row, 0)[0][1:])
    told = [f"aconteceu algo que a linha não prevê ({name})" for name in seen - claimed]
    told += [f"a linha prevê algo que não aconteceu ({name})" for name in claimed - seen]
    return Outcome(frozenset(claimed ^ seen), f"{', e '.join(told) or 'a linha se confirmou'}.")


def _undo(row: str, sheet: Sheet) -> Outcome:
    claimed = _UNDONE_NOW_AND_LATER[sheet[f"{row}.desfaz"]]
    surprises = []
    for when, hours, expected in zip(
        ("na hora", "um mês depois"), (0, _A_MONTH), claimed, strict=True
    ):
        if bool(left := _observe(row, hours)[1]) == expected:
            result = f"sobrou {', '.join(left)}" if left else "tudo foi desfeito"
            surprises.append(f"ao tentar desfazer {when}, {result}")
    story = f"a linha não se confirmou: {surprises[0]}." if surprises else "a linha se confirmou."
    return Outcome(tuple(surprises), story)


def _notice(row: str, sheet: Sheet) -> Outcome:
    claimed = _HOURS[sheet[f"{row}.percebe"]]
    hours = min(_CHECKED_EVERY.get(effect, _A_MONTH) for effect in _observe(row, 0)[0])
    when = "no" if hours == claimed else "depois do" if hours > claimed else "antes do"
    return Outcome(hours - claimed, f"o erro foi percebido {when} prazo que a linha prevê.")


def _key(row: str, sheet: Sheet) -> Outcome:
    first = Delivery(_ROWS[row].command)
    other_action = replace(first.command, action="anotar", intent="anotar uma observação em P7")
    ingredients = sheet[f"{row}.chave"].split("_")
    repeat = replace(after_timeout(first), command=_ROWS[row].again or first.command)
    return try_key(ingredients, first, repeat, [_ROWS[row].sibling, other_action])


_COLUMNS = {
    "dispara": ("executar e listar os efeitos", _triggers),
    "desfaz": ("tentar desfazer, na hora e um mês depois", _undo),
    "percebe": ("errar e esperar a conferência", _notice),
    "chave": ("repetir a chamada, entre outras legítimas", _key),
}

CASES = {
    "auditoria": tuple(
        Case(f"{row}.{column}", f"{row.capitalize()}: {label}", partial(test, row))
        for row in _ROWS
        for column, (label, test) in _COLUMNS.items()
    )
}
