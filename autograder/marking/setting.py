"""All that marking needs besides the facts. It is handed in, so that marking opens no file."""

from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, field
from functools import cached_property

from aurora.catalog import Catalog, Exercise
from aurora.notebook.cells import Value
from autograder.course import Question
from autograder.rules import ordinary
from autograder.rules.policy import Policy
from autograder.rules.tasks import Task
from autograder.scoring import Result


@dataclass(frozen=True)
class Examined:
    """What an answer is worth, and what of it no widget could have written.

    Generated cases also have the matrícula that they name, and the `seed` that deals exactly
    them, if any that we could try does. `aside` is the best fraction of its other draws.
    """

    result: Result
    strays: tuple[str, ...] = ()
    issued_to: str = ""
    seed: str | None = None
    aside: float = 0


@dataclass(frozen=True, eq=False)
class Setting:
    """`examine` takes a question, an answer and the answer's digest.

    `turmas` are the seeds that this course has dealt under. Anyone can have `public_turma`'s key,
    and the `public_texts`. `plugin` is nbgrader's late penalty, by key, score and seconds late.
    """

    tasks: tuple[Task, ...]
    policy: Policy
    catalog: Catalog
    examine: Callable[[Question, Value, str], Examined]
    now: float
    turmas: Collection[str] = ()
    public_turma: str = ""
    public_texts: Mapping[str, str] = field(default_factory=dict)
    plugin: Callable[[str, float, float], float | None] = lambda _key, _score, _seconds: None

    @property
    def titles(self) -> dict[str, str]:
        """Give the title of each task and assignment, by its name."""
        return {**self.catalog.about.assignments, **{task.name: task.title for task in self.tasks}}

    @cached_property
    def exercises(self) -> dict[str, dict[str, Exercise]]:
        """Give each task's exercises by their ids."""
        return {
            task.name: {q.exercise: ordinary.exercise_of(q, self.catalog) for q in task.questions}
            for task in self.tasks
        }
