"""Items to put in order. The answer lists their ids."""

from aurora.catalog import Exercise
from aurora.kinds import Lines, choice
from aurora.notebook.cells import Value, as_dict, as_list, as_text


def check(exercise: Exercise) -> None:
    if len(exercise.items) < 2:
        raise exercise.mistake("items", "acrescente ao menos dois blocos [[items]], com id e text.")


def lines(exercise: Exercise, value: Value) -> Lines:
    wording = {item.id: item.text for item in exercise.items}
    order = map(as_text, as_list(value))
    return [(f"{n}º", wording.get(name, name)) for n, name in enumerate(order, 1)]


def strays(exercise: Exercise, value: Value) -> list[str]:
    listed = dict.fromkeys(map(str, value)) if isinstance(value, list) else value
    repeated = isinstance(value, list) and len(as_dict(listed)) < len(value)
    return choice.unknown_parts(exercise.items, listed) + ["Um item aparece duas vezes."] * repeated
