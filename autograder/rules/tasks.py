"""A term's tasks: what students hand in, by when, and for how much."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import date, datetime, time

from aurora.catalog.checking import mistake, one_of
from aurora.errors import AuroraError
from aurora.shifts.draws import turma_of
from autograder.course import Assignment, Course, Question
from autograder.files import DEVICES
from autograder.rules.ordinary import to_grade
from autograder.rules.policy import FILE, Policy, TaskRule, load_policy

FINAL = "final"  # the final grade's folder, which no task may take

_NAME = re.compile(r"[^\W_][\w-]{0,39}")
_COLUMNS = ("student_id", "name", "grade", "held", "class", "notes", "max_grade")
_BRAZILIAN = re.compile(r"(\d\d?)/(\d\d?)/(\d{4})(?:,? (?:às )?(\d\d?)[:h](\d\d))?")


@dataclass(frozen=True, eq=False)
class Task:
    """One thing to hand in. An assignment that no declared task covers is a task by itself.

    `whole` is the assignment with all its steps, and `notebooks` and `questions` are the task's.
    """

    name: str
    title: str
    whole: Assignment
    notebooks: tuple[str, ...]
    questions: tuple[Question, ...]
    declared: bool = False
    due: datetime | None = None
    weight: float = 1
    replaces: str = ""
    cap: float | None = None
    own_cases: bool = False

    @property
    def assignment(self) -> str:
        return self.whole.name

    @property
    def maximum(self) -> float:
        return round(sum(question.points for question in self.questions), 2)

    @property
    def partial(self) -> bool:
        return self.notebooks != self.whole.notebooks

    def turma(self, course: Course) -> str:
        """Name the seed of this task's cases."""
        return self.seed(turma_of(course.catalog))

    def seed(self, turma: str) -> str:
        return f"{turma}/{self.name}" if self.own_cases else turma


def tasks_of(course: Course, policy: Policy | None = None) -> list[Task]:
    """List the declared tasks in the file's order, then the other assignments."""
    policy, where = policy or load_policy(course.root), str(course.root / FILE)
    order = list(course.catalog.about.assignments)
    names = sorted(course.assignments(), key=lambda name: (*order, name).index(name))
    for name in policy.steps:
        if name not in names:
            raise mistake(where, f"steps.{name}", one_of(name, names))
    plain = {
        name: _cut(_undeclared(course, name), policy.steps.get(name), where, f"steps.{name}")
        for name in names
    }
    declared: list[Task] = []
    for name, rule in policy.tasks.items():
        _check(name, rule, policy, names, where)
        declared.append(_declared(name, rule, policy, plain, declared, where))
    covered = {task.assignment for task in declared}
    others = (task for name, task in plain.items() if name not in covered)
    return [*declared, *(replace(task, weight=0) if declared else task for task in others)]


def task_named(course: Course, name: str) -> Task:
    return find_task(tasks_of(course), name)


def find_task(tasks: Sequence[Task], name: str) -> Task:
    if found := next((task for task in tasks if task.name == name), None):
        return found
    raise AuroraError(f"A tarefa {one_of(name, (task.name for task in tasks))}")


def left_out(tasks: Sequence[Task]) -> list[Question]:
    """List the exercises that are worth points and count in no task."""
    counted = {(task.assignment, q.exercise) for task in tasks for q in task.questions}
    assignments = {task.assignment: task.whole for task in tasks}
    return [
        question
        for name, whole in assignments.items()
        for question in whole.questions
        if question.points and (name, question.exercise) not in counted
    ]


def deadline(written: object) -> datetime:
    """Read a day, which ends at midnight, or a day and a time. It is local unless it says."""
    try:
        if isinstance(written, str):
            written = _spelled(written.strip())
        if isinstance(written, date) and not isinstance(written, datetime):
            written = datetime.combine(written, time(23, 59, 59))
        if isinstance(written, datetime) and 2000 < written.year < 2200:
            return written if written.tzinfo else written.astimezone()
    except ValueError:
        pass
    raise AuroraError(
        f"“{written}” não é um prazo. Escreva o dia, como 2027-03-10, ou o dia e a hora, "
        "como 2027-03-10T23:59:00."
    )


def _spelled(text: str) -> date:
    if found := _BRAZILIAN.fullmatch(text):
        day = date(int(found[3]), int(found[2]), int(found[1]))
        return datetime.combine(day, time(int(found[4]), int(found[5]))) if found[4] else day
    return date.fromisoformat(text) if len(text) <= 10 else datetime.fromisoformat(text)


def _undeclared(course: Course, name: str) -> Task:
    whole = to_grade(course, name)
    title = course.catalog.about.assignments.get(name, name)
    return Task(name, title, whole, whole.notebooks, whole.questions)


def _declared(
    name: str,
    rule: TaskRule,
    policy: Policy,
    plain: Mapping[str, Task],
    earlier: Sequence[Task],
    where: str,
) -> Task:
    steps, original = rule.steps, policy.tasks.get(rule.replaces)
    if steps is None and original and original.assignment == rule.assignment:
        steps = original.steps
    task = _cut(plain[rule.assignment], steps, where, f"tasks.{name}.steps")
    try:
        due = None if rule.due is None else deadline(rule.due)
    except AuroraError as error:
        raise mistake(where, f"tasks.{name}.due", str(error)) from None
    repeats = any(
        other.assignment == task.assignment and {*other.notebooks} & {*task.notebooks}
        for other in earlier
        if not other.replaces
    )
    return replace(
        task,
        name=name,
        title=rule.title.strip() or (task.title if name == task.assignment else name),
        declared=True,
        due=due,
        weight=0 if rule.replaces else 1 if rule.weight is None else rule.weight,
        replaces=rule.replaces,
        cap=rule.cap,
        own_cases=bool(rule.replaces) or repeats,
    )


def _check(name: str, rule: TaskRule, policy: Policy, names: Sequence[str], where: str) -> None:
    def wrong(key: str, remedy: str) -> AuroraError:
        return mistake(where, f"tasks.{name}{key}", remedy)

    twins = [other for other in policy.tasks if other.casefold() == name.casefold()]
    if not _NAME.fullmatch(name) or DEVICES.fullmatch(name):
        raise wrong("", "use no nome só letras, algarismos, - e _, até 40, como em semana1.")
    if name.casefold() in (FINAL, *_COLUMNS) or twins[1:]:
        raise wrong("", "este nome já tem outro uso. Escolha outro, como semana1.")
    if rule.assignment not in names:
        raise wrong(".assignment", one_of(rule.assignment, names))
    if name in names and name != rule.assignment:
        raise wrong("", "este nome é o de outra atividade. Escolha outro, como semana1.")
    originals = {other: its for other, its in policy.tasks.items() if not its.replaces}
    if rule.replaces and rule.replaces not in originals:
        raise wrong(".replaces", one_of(rule.replaces, originals))
    if rule.cap is not None and not 0 < rule.cap <= policy.scale:
        raise wrong(".cap", f"escreva um número acima de 0, até {policy.scale:g}.")
    if rule.weight is None:
        if not rule.replaces and any(its.weight is not None for its in originals.values()):
            raise wrong(".weight", "as outras tarefas têm peso. Escreva um número de 0 a 1000.")
    elif rule.replaces:
        raise wrong(".weight", "uma recuperação usa o peso da tarefa que substitui. Tire a linha.")
    elif not 0 <= rule.weight <= 1000:
        raise wrong(".weight", "escreva um número de 0 a 1000.")


def _cut(task: Task, steps: Sequence[int | str] | None, where: str, key: str) -> Task:
    """Keep the notebooks that count, with their questions."""
    if steps is None:
        return task
    known = steps_of(task.whole)
    names = {known.get(step, step) if isinstance(step, int) else step for step in steps}
    questions = tuple(q for q in task.whole.questions if q.notebook in names)
    if not questions or not names <= set(known.values()):
        valid = ", ".join(map(str, known))
        remedy = f"escreva uma lista de passos com exercícios, como [1, 2]. Valem: {valid}."
        raise mistake(where, key, remedy)
    notebooks = tuple(name for name in task.whole.notebooks if name in names)
    return replace(task, notebooks=notebooks, questions=questions)


def steps_of(assignment: Assignment) -> dict[int | str, str]:
    """A step is known by the number that starts its notebook's name, or else by its place."""
    steps: dict[int | str, str] = {}
    for place, notebook in enumerate(assignment.notebooks, 1):
        number = int(found[0]) if (found := re.match(r"\d+", notebook)) else place
        steps[notebook if number in steps else number] = notebook
    return steps
