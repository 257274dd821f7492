"""The Jinja environment of every page that grading writes."""

from collections.abc import Sequence
from functools import cache
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup

from aurora import look
from autograder.facts.names import is_blind
from autograder.reports.wording import counted, duration, kind_name, number, sentences, when

TEMPLATES = Path(__file__).parent / "templates"


def render(template: str, **values: object) -> str:
    return _environment().get_template(template).render(values)


def environment(folders: Sequence[Path] = ()) -> Environment:
    """Make an environment that also finds templates in these folders."""
    made = Environment(
        loader=FileSystemLoader([*folders, TEMPLATES]),
        autoescape=True,
        undefined=StrictUndefined,
        auto_reload=False,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    filters = (number, counted, duration, sentences, kind_name, when)
    made.filters.update({function.__name__: function for function in filters})
    made.globals.update(look=Markup(look.css()), is_blind=is_blind)
    return made


_environment = cache(environment)
