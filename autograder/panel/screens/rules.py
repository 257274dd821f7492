"""The rules of assessment as a form. `avaliacao.toml` keeps its comments and its layout."""

import json
import re
from collections.abc import Callable, MutableMapping, Sequence
from contextlib import suppress
from datetime import datetime
from itertools import count
from typing import Any

import tomlkit

from aurora.catalog.datafiles import read_text
from aurora.errors import AuroraError
from aurora.folding import fold
from autograder.course import Course, cell_sources
from autograder.desk.deciding import RefusedError, StaleError
from autograder.editions.build import build
from autograder.facts.attempts import digest
from autograder.files import DEVICES, write_whole
from autograder.panel import edits
from autograder.panel.replies import Go, Page
from autograder.panel.screens.history import edit
from autograder.panel.visit import GARBLED, Visit
from autograder.reports.history import RULES
from autograder.rules.policy import FILE, TEMPLATE, Attempts, Policy, load_policy
from autograder.rules.tasks import FINAL, Task, deadline, steps_of, tasks_of

Table = MutableMapping[str, Any]

_LATE = {
    "percent": ("Desconto fixo", 100),
    "percent_per_day": ("Desconto por dia", 100),
    "maximum_percent": ("Desconto máximo", 100),
    "grace_minutes": ("Tolerância", 100_000),
}
_CHANGED = "As regras mudaram depois que você abriu a página. Recarregue-a e refaça a mudança."


def show(visit: Visit) -> Page:
    course = Course(visit.desk.root)
    tasks = tasks_of(course, policy := load_policy(course.root))
    titles = assignment_titles(course)
    return Page(
        "rules.html",
        policy=policy,
        tasks=[task for task in tasks if task.declared],
        others=[task for task in tasks if not task.declared],
        free={name: _in_no_task(tasks, name) for name in titles},
        begun=[task.name for task in visit.term.begun],
        titles=titles,
        steps={name: step_titles(course, name) for name in titles},
        attempt_rules=RULES,
        version=lambda task="": _version(policy, task),
    )


def save(visit: Visit) -> Go:
    def change(rules: Table, policy: Policy) -> None:
        if visit.get("attempts") not in [*Attempts]:
            raise RefusedError(GARBLED)
        _set(rules, "attempts", visit.get("attempts"))
        _set(rules, "scale", scale := visit.number("scale", "Nota máxima", 1, 1000))
        _set(rules, "decimals", int(visit.number("decimals", "Casas decimais", 0, 4)))
        late = rules.setdefault("late", tomlkit.table())
        for key, (label, top) in _LATE.items():
            _set(late, key, visit.number(key, label, 0, top))
        _set(late, "canvas_deducts", {"sim": True, "nao": False}.get(visit.get("canvas_deducts")))
        for task in (task for task in rules.get("tasks", {}).values() if "cap" in task):
            _set(task, "cap", round(task["cap"] * scale / policy.scale, 4))

    return _rewrite(visit, "Regras de avaliação alteradas.", change)


def save_task(visit: Visit) -> Go:
    """A task's name is made once, from its first title, so that its work always finds it."""
    title, name = " ".join(visit.get("titulo").split())[:80], visit.get("tarefa")
    if not title:
        raise RefusedError("Dê um título à tarefa, como “Semana 1”.")

    def change(rules: Table, policy: Policy) -> None:
        course, old = visit.course, policy.tasks.get(name)
        assignment = old.assignment if old else visit.get("atividade")
        if assignment not in course.assignments():
            raise RefusedError("Escolha a atividade da tarefa.")
        if any((rule.title or n) == title for n, rule in policy.tasks.items() if n != name):
            raise RefusedError(f"Já há uma tarefa chamada “{title}”. Dê outro título.")
        tasks = rules.setdefault("tasks", tomlkit.table(is_super_table=True))
        task = tasks.setdefault(
            name or _new_name(title, assignment, course, policy), tomlkit.table()
        )
        _set(task, "title", title)
        _set(task, "assignment", assignment)
        _set(task, "steps", _steps(visit, assignment))
        _set_due(task, visit.deadline() if visit.get("prazo") else None)
        _set_share(visit, task, policy, title)
        for other in (one for one in tasks.values() if not one.get("replaces")):
            other.setdefault("weight", 1)

    return _rewrite(visit, f"{'Tarefa alterada' if name else 'Nova tarefa'}: “{title}”.", change)


def add_make_up(visit: Visit) -> Go:
    """Add a task with the same steps, which replaces this one."""
    task = visit.task()
    title = f"Recuperação de {task.title}"

    def change(rules: Table, policy: Policy) -> None:
        if not any(rule.title == title for rule in policy.tasks.values()):
            name = _new_name(title, task.assignment, visit.course, policy)
            rules["tasks"][name] = {
                "title": title,
                "assignment": task.assignment,
                "replaces": task.name,
            }

    return _rewrite(visit, f"Nova tarefa: “{title}”.", change)


def remove_task(visit: Visit) -> Go:
    task = visit.task()

    def change(rules: Table, policy: Policy) -> None:
        if any(one.name == task.name for one in visit.desk.term().begun):
            raise RefusedError("Esta tarefa já tem entregas. Para que não conte, dê a ela peso 0.")
        if any(rule.replaces == task.name for rule in policy.tasks.values()):
            raise RefusedError("Remova antes a recuperação desta tarefa.")
        del rules["tasks"][task.name]

    return _rewrite(visit, f"Tarefa removida: “{task.title}”.", change)


def repair(visit: Visit) -> Go:
    """What was typed by hand is kept beside the file, since it may hold more than the mistake."""
    path = visit.desk.root / FILE

    def apply() -> list[str]:
        if (text := edits.working_rules(path.parent)) is None:
            return []
        write_whole(aside := path.with_name("avaliacao-com-erro.txt"), path.read_bytes())
        write_whole(path, text.encode(errors="surrogateescape"))
        return [f"O texto com erro ficou em {aside.name}.", *build(Course(path.parent)).warnings]

    return edit(visit, "As regras voltaram às últimas que o painel salvou.", apply)


def assignment_titles(course: Course) -> dict[str, str]:
    titles = course.catalog.about.assignments
    names = course.assignments() if course.has_source else []
    return {name: titles.get(name, name) for name in (*titles, *names) if name in names}


def step_titles(course: Course, assignment: str) -> dict[int | str, tuple[str, str]]:
    """Give each step's notebook, and the first heading in it."""
    found = {}
    for step, notebook in steps_of(course.assignment(assignment)).items():
        path = course.root / "source" / assignment / f"{notebook}.ipynb"
        text = "\n".join(cell_sources(json.loads(path.read_bytes()), "markdown"))
        heading = re.search(r"(?m)^# (.+)", text)
        found[step] = notebook, heading[1] if heading else f"Passo {step}"
    return found


def _in_no_task(tasks: Sequence[Task], assignment: str) -> set[str]:
    """Name an assignment's notebooks that no declared task has."""
    own = [task for task in tasks if task.assignment == assignment]
    return {*own[0].whole.notebooks} - {n for task in own if task.declared for n in task.notebooks}


def _rewrite(visit: Visit, what: str, change: Callable[[Table, Policy], None]) -> Go:
    root = visit.desk.root

    def apply() -> list[str]:
        policy, path = load_policy(root), root / FILE
        name = visit.get("tarefa")
        if name and name not in policy.tasks:
            raise StaleError(_CHANGED)
        if visit.get("visto") not in ("", _version(policy, name)):
            raise StaleError(_CHANGED)
        change(rules := tomlkit.parse(read_text(path if path.is_file() else TEMPLATE)), policy)
        write_whole(path, rules.as_string())
        if load_policy(root).tasks != policy.tasks:
            build(Course(root))  # the page itself says which steps are in no task
        return []

    return edit(visit, what, apply)


def _version(policy: Policy, task: str) -> str:
    """Name what one form shows, so that a stale one overwrites nothing."""
    general = (policy.attempts, policy.scale, policy.decimals, policy.late)
    return digest(repr(policy.tasks[task] if task else general))


def _set(table: Table, key: str, value: object) -> None:
    if value is None:
        table.pop(key, None)
    elif key not in table or table[key] != value:
        table[key] = value


def _steps(visit: Visit, assignment: str) -> list[int | str]:
    whole = visit.course.assignment(assignment)
    chosen = {s: n for s, n in steps_of(whole).items() if f"{assignment}/{s}" in visit.all("passo")}
    if not chosen:
        raise RefusedError("Marque pelo menos um passo.")
    return list(chosen)


def _set_due(task: Table, due: datetime | None) -> None:
    """The field has no seconds, so a deadline in the same minute stays as it was written."""
    with suppress(AuroraError):
        if due and deadline(task.get("due")).replace(second=0) == due:
            return
    _set(task, "due", due)


def _set_share(visit: Visit, task: Table, policy: Policy, title: str) -> None:
    replaces, name = visit.get("substitui"), visit.get("tarefa")
    if replaces and name and any(rule.replaces == name for rule in policy.tasks.values()):
        raise RefusedError(f"“{title}” tem uma recuperação, e por isso não pode ser uma.")
    capped = replaces and visit.get("teto")
    _set(task, "replaces", replaces or None)
    _set(task, "weight", None if replaces else visit.number("peso", "Peso", 0, 1000))
    _set(task, "cap", visit.number("teto", "Nota máxima", 0.1, policy.scale) if capped else None)


def _new_name(title: str, assignment: str, course: Course, policy: Policy) -> str:
    stem = re.sub(r"-(?=\d)", "", "-".join(re.findall("[a-z0-9]+", fold(title))), count=1)
    stem = stem[:32] or "tarefa"
    taken = {*policy.tasks, *course.assignments(), FINAL, "name", "grade", "held", "class", "notes"}
    taken -= {assignment} - {*policy.tasks}
    used = {name.casefold() for name in taken}
    names = (f"{stem}-{n}" if n > 1 else stem for n in count(1))
    return next(name for name in names if name not in used and not DEVICES.fullmatch(name))
