"""Marks for a contract of one's own: only whether each part is there."""

from aurora.catalog import Exercise
from aurora.kinds.blueprint import TEXTS, actions
from aurora.notebook.cells import Value, as_dict, as_text
from autograder.scoring.hints import explained
from autograder.scoring.results import Mark


def marks(exercise: Exercise, answer: Value, _reference: Value) -> tuple[Mark, ...]:
    parts = {key: as_text(as_dict(answer).get(key)).strip() for key in TEXTS}
    parts["acoes"] = ", ".join(name for name, permission, _ in actions(answer) if permission)
    labels = TEXTS | {"acoes": "Ações"}
    return tuple(
        explained(exercise, key, labels[key], bool(text), text, "") for key, text in parts.items()
    )
