"""What surrounds every screen: the menu, the open course, and word of what was just done."""

import secrets
from contextlib import suppress
from dataclasses import dataclass
from functools import cache, partial
from pathlib import Path

from jinja2 import Environment

from aurora.errors import AuroraError
from autograder.facts.decisions import Undo, standing_decisions
from autograder.panel import edits, uploads
from autograder.panel.names import page_of, ref
from autograder.panel.replies import Page, link
from autograder.panel.visit import Visit
from autograder.panel.wording import plain
from autograder.reports.decisions import described
from autograder.reports.pages import environment

STATIC = f"/estatico/{secrets.token_hex(4)}"  # new at each start, so browsers may keep the files

_NOTICES = {
    "igual": "Já estava assim: nada mudou.",
    "criado": "Curso criado. Siga os passos desta página.",
    "restaurado": "O livro de notas voltou à cópia escolhida. O que estava no lugar também ficou "
    "guardado, no alto da lista.",
}


@dataclass(frozen=True)
class Toast:
    """`undo` is the address that takes it back."""

    text: str
    undo: str = ""
    redo: bool = False
    warnings: tuple[str, ...] = ()


def render(visit: Visit, page: Page) -> str:
    common = {
        "visit": visit,
        "here": link(visit.address),
        "course_name": _course_name(visit),
        "toast": _toast(visit),
        "plain": partial(worded, visit),
    }
    return _environment().get_template(page.template).render(common | page.values)


def worded(visit: Visit, message: str) -> str:
    """Put a message of the core's in the page's terms, even if the course can't be read."""
    titles = {}
    with suppress(AuroraError, OSError):
        catalog, tasks = visit.term.setting.catalog, visit.term.tasks
        titles = visit.term.setting.titles
        asked = (q.exercise for task in tasks for q in task.whole.questions if not q.kind)
        titles |= {id: catalog.exercise(id).title for id in asked}
        for exercises in visit.term.setting.exercises.values():
            titles |= {id: exercise.title for id, exercise in exercises.items()}
        message = visit.names.veiled(message)
    return plain(message, visit.opened.root if visit.opened else None, titles)


def _course_name(visit: Visit) -> str:
    with suppress(AuroraError, OSError):
        return (visit.known.setting if visit.known else visit.course).catalog.about.name
    return "Oficinas Aurora"


def _toast(visit: Visit) -> Toast | None:
    with suppress(AuroraError, OSError):
        if number := visit.whole("editado"):
            edit = edits.read(visit.course.root, number)
            return Toast(edit.what, f"/desfazer?edicao={number}", warnings=edit.warnings)
        serial = visit.whole("feito")
        for decision in standing_decisions(visit.term.facts.decisions) if serial else ():
            if decision.serial == serial:
                text = visit.names.veiled(described(decision, visit.term))
                redo = isinstance(decision.acts[0], Undo)
                warnings = tuple(filter(None, [visit.desk.warning]))
                return Toast(text, f"/desfazer?decisao={serial}", redo, warnings)
    return Toast(_NOTICES[name]) if (name := visit.get("aviso")) in _NOTICES else None


@cache
def _environment() -> Environment:
    made = environment([Path(__file__).parent / "templates"])
    made.globals.update(
        link=link, page_of=page_of, ref=ref, zip=zip, largest_upload=uploads.LARGEST, static=STATIC
    )
    return made
