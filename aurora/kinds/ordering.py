"""Items to put in order. The answer lists their ids."""

from aurora.catalog import Exercise
from aurora.kinds import MISSHAPEN, Lines, choice
from aurora.notebook.cells import Value, as_list, as_text


def check(exercise: Exercise) -> None:
    if len(exercise.items) < 2:
        raise exercise.mistake("items", "acrescente ao menos dois blocos [[items]], com id e text.")


def lines(exercise: Exercise, value: Value) -> Lines:
    wording = {item.id: item.text for item in exercise.items}
    order = map(as_text, as_list(value))
    return [(f"{n}º", wording.get(name, name)) for n, name in enumerate(order, 1)]


def strays(exercise: Exercise, value: Value) -> list[str]:
    """The widget stores the whole order at the first move."""
    if not isinstance(value, list) or not all(isinstance(name, str) for name in value):
        return [MISSHAPEN]
    found = choice.unknown_parts(exercise.items, dict.fromkeys(map(as_text, value)))
    return found + [
        f"“{item.text}” aparece {value.count(item.id)} vezes na ordem, em vez de uma."
        for item in exercise.items
        if value and value.count(item.id) != 1
    ]
