"""The start page, which is the same on a student's server and on the static site."""

import hashlib
import json
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import jinja2

from aurora import kinds
from aurora.catalog import Catalog, Exercise
from aurora.errors import AuroraError
from autograder.editions.local.frontend import extension_folder
from autograder.editions.local.outline import Unit, about

HOME_STYLES = ("course.css", "home/home.css")


def start_page(
    units: Sequence[Unit],
    config: Mapping[str, object],
    assets: str,
    script: str,
    styles: Sequence[str],
) -> str:
    """Render the page, given the addresses of the icons' folder, its script and its styles."""
    pages = jinja2.Environment(
        loader=jinja2.FileSystemLoader([Path(__file__).parent, extension_folder() / "static"]),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
    )
    return pages.get_template("home.html").render(
        course=course_data(units), assets=assets, config=config, script=script, styles=styles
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
            name: _exercise(lesson.catalog, name, lesson.keys.get(name))
            for unit in units
            for lesson in unit.lessons
            for name in lesson.exercises
            if lesson.catalog
        },
    }


def _unit(unit: Unit, units: Sequence[Unit]) -> dict[str, Any]:
    title = unit.about.assignments.get(unit.assignment) or unit.assignment.capitalize()
    task = f": {unit.task}" if unit.task not in ("", unit.assignment) else ""
    title = unit.title or title + task
    repeated = sum(other.assignment == unit.assignment for other in units) > 1
    return {
        "assignment": unit.assignment,
        "edition": unit.edition,
        "task": unit.task,
        "title": f"{title} (pasta {unit.folder})" if repeated else title,
        "lessons": [
            {name: getattr(lesson, name) for name in ("path", "title", "exercises", "sections")}
            for lesson in unit.lessons
        ],
    }


def _exercise(catalog: Catalog, name: str, key: object) -> dict[str, Any]:
    """What the page needs in order to tell a complete answer from a partial one, and to word it."""
    try:
        exercise = catalog.exercise(name)
        outline = getattr(kinds.module(exercise.kind), "outline", None)
        own = outline(exercise) if outline else {}
        words = _words(exercise) | own.get("words", {})
        asked = json.dumps([kinds.shown(exercise), key], sort_keys=True, default=str)
    except AuroraError:
        return {"title": name}
    return {
        "title": exercise.title,
        "kind": exercise.kind,
        "items": [item.id for item in exercise.items],
        "columns": [column.id for column in exercise.columns],
        "minimum": exercise.minimum,
        "practice": exercise.points == 0,
        # A result of "Conferir" holds only for the question and the key that it was given on.
        "version": hashlib.sha256(asked.encode()).hexdigest()[:8],
        "options": _options(exercise),
        **own,
        "words": words,
    }


def _options(exercise: Exercise) -> dict[str, list[str]]:
    """List what each part of an answer may hold, where the student picks it."""
    fields = kinds.shown(exercise).get("fields", ())
    return {field["id"]: list(field["options"]) for field in fields if field["options"]} | {
        part.id: [option.id for option in part.options]
        for part in exercise.columns or exercise.items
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
