"""Marks for the exercises that are checked item by item against the reference solution."""

from aurora.cells import Value, as_dict, as_list, as_text
from aurora.exercises import Exercise, Item
from aurora.folding import same
from autograder.scoring.hints import explained
from autograder.scoring.results import Mark


def pairs(exercise: Exercise, answer: Value, reference: Value) -> tuple[Mark, ...]:
    return tuple(
        _pick(exercise, item.id, item.text, item, answer, reference) for item in exercise.items
    )


def table(exercise: Exercise, answer: Value, reference: Value) -> tuple[Mark, ...]:
    return tuple(
        _pick(
            exercise,
            f"{item.id}.{column.id}",
            f"{item.text} — {column.text}",
            column,
            as_dict(answer).get(item.id),
            as_dict(reference).get(item.id),
        )
        for item in exercise.items
        for column in exercise.columns
    )


def order(exercise: Exercise, answer: Value, reference: Value) -> tuple[Mark, ...]:
    """Credit each item that stands in its place. The marks follow the student's order."""

    def place(item: Item, value: Value) -> str:
        names = as_list(value)
        return f"{names.index(item.id) + 1}º lugar" if item.id in names else ""

    return tuple(
        explained(exercise, item.id, item.text, given == wanted != "", given, wanted)
        for item in sorted(exercise.items, key=lambda item: place(item, answer).zfill(12))
        for given, wanted in [(place(item, answer), place(item, reference))]
    )


def fill(exercise: Exercise, answer: Value, reference: Value) -> tuple[Mark, ...]:
    given, wanted = as_text(answer), as_text(reference)
    met = same(given, wanted) or same(given, f"{exercise.label} {wanted}")
    return (explained(exercise, "resposta", exercise.label, met, given, wanted),)


def _pick(
    exercise: Exercise, part: str, label: str, item: Item, answer: Value, reference: Value
) -> Mark:
    chosen, wanted = (as_text(as_dict(value).get(item.id)) for value in (answer, reference))
    met = bool(chosen) and same(chosen, wanted)
    return explained(exercise, part, label, met, chosen, item.text_of(wanted), item.text_of(chosen))
