"""Choosing the files of content that each edition's notebook carries."""

import tomllib
from collections.abc import Collection, Iterable

import tomli_w

from aurora.catalog import Catalog, shipped
from aurora.catalog.content import PUBLIC
from autograder.scoring.text.graders import EARLY_RUBRICS, rubric_file

CHECKING = ("exercises/*/hints.toml", "exercises/*/rubric.toml", EARLY_RUBRICS)


def public_content(catalog: Catalog, exercises: Collection[str]) -> dict[str, str]:
    """What a student's kernel lacks in order to show these exercises."""
    return _lacking(catalog, PUBLIC, exercises)


def checking_content(catalog: Catalog, exercises: Collection[str]) -> dict[str, str]:
    """What it lacks in order to check them. It is for self-study alone."""
    used = {rubric_file(exercise, catalog) for exercise in exercises}
    found = _lacking(catalog, CHECKING, exercises)
    return {name: found[name] for name in found if name in used or name.startswith("exercises/")}


def without_comments(text: str) -> str:
    """A teacher's comments may tell the key, so they stay in the course folder."""
    return tomli_w.dumps(tomllib.loads(text))


def _lacking(
    catalog: Catalog, patterns: Iterable[str], exercises: Collection[str]
) -> dict[str, str]:
    names = [
        name
        for pattern in patterns
        for name in catalog.names(pattern)
        if not name.startswith("exercises/") or name.split("/")[1] in exercises
    ]
    return {
        name: without_comments(catalog.text(name))
        for name in names
        if catalog.about.standalone or not as_shipped(catalog, name)
    }


def as_shipped(catalog: Catalog, name: str) -> bool:
    if name not in shipped().files:
        return False
    own, original = catalog.text(name), shipped().text(name)
    return own == original or tomllib.loads(own) == tomllib.loads(original)
