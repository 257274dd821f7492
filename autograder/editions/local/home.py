"""The start page, which is the same on a student's server and on the static site."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import jinja2

from aurora import kinds
from aurora.catalog import Catalog, Exercise
from aurora.errors import AuroraError
from autograder.editions.local.frontend import extension_folder
from autograder.editions.local.outline import Unit, about


def start_page(
    units: Sequence[Unit],
    assets: str,
    config: Mapping[str, object],
    modules: Sequence[str] = ("home/home.js",),
    styles: Sequence[str] = (),
) -> str:
    """Render the page. `assets` is the URL of the extension's files; the first module is run."""
    pages = jinja2.Environment(
        loader=jinja2.FileSystemLoader([Path(__file__).parent, extension_folder() / "static"]),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
    )
    return pages.get_template("home.html").render(
        course=course_data(units), assets=assets, config=config, modules=modules, styles=styles
    )


def course_data(units: Sequence[Unit]) -> dict[str, Any]:
    """Describe a folder's course to the browser."""
    course = about(units)
    return {
        "name": course.name,
        "title": course.title,
        "summary": course.summary,
        "units": [_unit(unit, units) for unit in units],
        "exercises": {
            name: _exercise(lesson.catalog, name)
            for unit in units
            for lesson in unit.lessons
            for name in lesson.exercises
            if lesson.catalog
        },
    }


def _unit(unit: Unit, units: Sequence[Unit]) -> dict[str, Any]:
    title = unit.about.assignments.get(unit.assignment) or unit.assignment.capitalize()
    repeated = sum(other.assignment == unit.assignment for other in units) > 1
    return {
        "assignment": unit.assignment,
        "edition": unit.edition,
        "title": f"{title} (pasta {unit.folder})" if repeated else title,
        "lessons": [
            {name: getattr(lesson, name) for name in ("path", "title", "exercises", "sections")}
            for lesson in unit.lessons
        ],
    }


def _exercise(catalog: Catalog, name: str) -> dict[str, Any]:
    """What the page needs in order to tell a complete answer from a partial one, and to word it."""
    try:
        exercise = catalog.exercise(name)
        outline = getattr(kinds.module(exercise.kind), "outline", None)
        own = outline(exercise) if outline else {}
        words = _words(exercise) | own.get("words", {})
    except AuroraError:
        return {"title": name}
    return {
        "title": exercise.title,
        "kind": exercise.kind,
        "items": [item.id for item in exercise.items],
        "columns": [column.id for column in exercise.columns],
        "minimum": exercise.minimum,
        "practice": exercise.points == 0,
        **own,
        "words": words,
    }


def _words(exercise: Exercise) -> dict[str, str]:
    """Word each id. An option goes under "item/option", since items may reuse its id."""
    parts = (*exercise.items, *exercise.columns)
    fields = kinds.shown(exercise).get("fields", ())
    return (
        {field["id"]: field["label"] for field in fields}
        | {part.id: part.text for part in parts}
        | {f"{part.id}/{option.id}": option.text for part in parts for option in part.options}
    )
