"""The mark for one picked option, against the reference solution's."""

from aurora.catalog import Exercise, Item
from aurora.folding import same
from aurora.notebook.cells import Value, as_dict, as_text
from autograder.scoring.hints import explained
from autograder.scoring.results import Mark


def pick(
    exercise: Exercise, part: str, label: str, item: Item, answer: Value, reference: Value
) -> Mark:
    chosen, wanted = (as_text(as_dict(value).get(item.id)) for value in (answer, reference))
    met = bool(chosen) and same(chosen, wanted)
    return explained(exercise, part, label, met, chosen, item.text_of(wanted), item.text_of(chosen))
