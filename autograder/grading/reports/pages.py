"""The HTML templates, which escape every value, and numbers as Brazilians write them."""

from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup

from aurora import look

if TYPE_CHECKING:
    from autograder.grading.gradebook import ClassResults

TEMPLATES = Path(__file__).parent / "templates"
REVIEW_TEMPLATES = Path(__file__).parents[2] / "review" / "templates"


def render(template: str, **values: object) -> str:
    return _environment().get_template(template).render(values)


def title(results: "ClassResults") -> str:
    """Name the assignment as the course does."""
    name = results.assignment.name
    return results.catalog.about.assignments.get(name, name)


def number(value: float) -> str:
    return f"{value:.2f}".rstrip("0").rstrip(".").replace(".", ",")


def counted(amount: int, one: str, many: str) -> str:
    return f"{amount} {one if amount == 1 else many}"


def duration(seconds: float) -> str:
    for size, one, many in ((86_400, "dia", "dias"), (3_600, "hora", "horas")):
        if seconds >= size:
            return counted(int(seconds // size), one, many)
    return counted(max(1, int(seconds // 60)), "minuto", "minutos")


@cache
def _environment() -> Environment:
    environment = Environment(
        loader=FileSystemLoader([TEMPLATES, REVIEW_TEMPLATES]),
        autoescape=True,
        undefined=StrictUndefined,
        auto_reload=False,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters.update(number=number, counted=counted, duration=duration)
    environment.globals.update(look=Markup(look.css()), title_of=title)
    return environment
