"""The start page, which is the same on a student's server and on the static site."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict
from pathlib import Path
from typing import Any

import jinja2

from aurora.catalog import shipped
from aurora.errors import AuroraError
from autograder.editions.local.outline import Unit

TITLES = {"agentes": "Os sete passos", "laboratorios": "Laboratórios (opcionais)"}


def start_page(units: Sequence[Unit], assets: str, config: Mapping[str, object]) -> str:
    """Render the page. `assets` is the URL of the extension's files; `config` is Jupyter's."""
    names = {name for unit in units for lesson in unit.lessons for name in lesson.exercises}
    course = {
        "units": [{**asdict(unit), "title": _title(unit, units)} for unit in units],
        "exercises": {name: _requirements(name) for name in sorted(names)},
    }
    pages = jinja2.Environment(
        loader=jinja2.FileSystemLoader(Path(__file__).parent),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
    )
    return pages.get_template("home.html").render(course=course, assets=assets, config=config)


def _title(unit: Unit, units: Sequence[Unit]) -> str:
    title = TITLES.get(unit.assignment, unit.assignment)
    repeated = sum(other.assignment == unit.assignment for other in units) > 1
    return f"{title} (pasta {unit.folder})" if repeated else title


def _requirements(name: str) -> dict[str, Any]:
    """What the page needs in order to tell a complete answer from a partial one."""
    try:
        exercise = shipped().exercise(name)
    except AuroraError:
        return {"title": name}
    return {
        "title": exercise.title,
        "kind": exercise.kind,
        "items": [item.id for item in exercise.items],
        "columns": [column.id for column in exercise.columns],
        "minimum": exercise.minimum,
    }
