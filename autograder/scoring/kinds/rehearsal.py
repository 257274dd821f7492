"""Marks for the guided story: each scene is played again, with what the answer holds."""

from aurora.assisting.rehearsal import SCENES, Rehearsal
from aurora.catalog import Exercise
from aurora.kinds.rehearsal import script_of
from aurora.notebook.cells import Value
from autograder.scoring.results import Mark


def marks(exercise: Exercise, answer: Value, _reference: Value) -> tuple[Mark, ...]:
    story = Rehearsal(script_of(exercise), answer)

    def mark(scene: str) -> Mark:
        outcome = story.played(scene)
        told = (f"{event.story} {event.ending}" for event in outcome.events if not event.right)
        hint = outcome.obstacle or "\n\n".join(told) or "Esta cena ficou por terminar."
        return Mark(scene, SCENES[scene], outcome.passed, hint="" if outcome.passed else hint)

    return tuple(map(mark, SCENES))
