"""Any answer as labelled plain text, for the people who read it outside its widget."""

import json

from aurora.cells import Value, as_dict, as_list, as_text, is_blank
from aurora.exercises.spec import Exercise, Kind
from aurora.simulation.register import FIELDS

Lines = list[tuple[str, str]]


def describe(exercise: Exercise, value: Value) -> Lines:
    """List what was answered. A value of the wrong shape is shown as it is."""
    if is_blank(value):
        return []
    lines = [(label, text) for label, text in _lines(exercise, value) if text]
    return lines or [(exercise.label, as_text(value) or json.dumps(value, ensure_ascii=False))]


def _lines(exercise: Exercise, value: Value) -> Lines:
    parts = as_dict(value)
    match exercise.kind:
        case Kind.CHOICE | Kind.MATCHING:
            return [(i.text, i.text_of(as_text(parts.get(i.id)))) for i in exercise.items]
        case Kind.TABLE:
            return [
                (f"{item.text} — {column.text}", column.text_of(as_text(row.get(column.id))))
                for item in exercise.items
                for row in [as_dict(parts.get(item.id))]
                for column in exercise.columns
            ]
        case Kind.ORDERING:
            wording = {item.id: item.text for item in exercise.items}
            order = map(as_text, as_list(value))
            return [(f"{n}º", wording.get(name, name)) for n, name in enumerate(order, 1)]
        case Kind.REGISTER:
            return _fields(value)
        case Kind.SIMULATION:
            return [
                (f"Etapa {n}", " | ".join(f"{label}: {text}" for label, text in _fields(row)[1:]))
                for n, row in enumerate(as_list(value), 1)
                if as_dict(row)
            ]
        case Kind.FILL | Kind.TEXT:
            return [(exercise.label, as_text(value))]


def _fields(row: Value) -> Lines:
    return [(label, as_text(as_dict(row).get(name))) for name, label in FIELDS.items()]
