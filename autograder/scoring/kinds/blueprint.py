"""Marks for a contract of one's own: only whether each part is there."""

from aurora.catalog import Exercise
from aurora.kinds.blueprint import accesses, actions, builds_on, texts
from aurora.notebook.cells import Value, as_dict, as_text
from autograder.scoring.hints import explained
from autograder.scoring.results import Mark


def marks(exercise: Exercise, answer: Value, _reference: Value) -> tuple[Mark, ...]:
    parts = {key: as_text(as_dict(answer).get(key)).strip() for key in texts(exercise)}
    decided = accesses(answer) if builds_on(exercise) else actions(answer)
    parts["acoes"] = ", ".join(name for name, permission, *_ in decided if permission)
    labels = texts(exercise) | {"acoes": "Ações"}
    return tuple(
        explained(exercise, key, labels[key], bool(text), text, "") for key, text in parts.items()
    )
