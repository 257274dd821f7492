"""Choosing the files of content that each edition's notebook carries."""

import json
import tomllib
from collections.abc import Collection, Iterable, Mapping

import tomli_w

from aurora import kinds
from aurora.catalog import Catalog, shipped
from aurora.catalog.content import PUBLIC
from autograder.publishing.seeds import seed_files

CHECKING = ("exercises/*/hints.toml", "exercises/*/rubric.toml")


def public_content(catalog: Catalog, exercises: Collection[str]) -> dict[str, str]:
    """What a student's kernel lacks in order to show these exercises.

    An exercise with drawn cases needs the course's seed, whichever exercise's file holds it.
    """
    modules = (kinds.module(catalog.exercise(name).kind) for name in exercises)
    drawn = any(hasattr(kind, "issued_to") or hasattr(kind, "dealt") for kind in modules)
    seeded = seed_files(catalog) if drawn else []
    found = _lacking(catalog, PUBLIC, {*exercises, *(name.split("/")[1] for name in seeded)})
    return {name: _without_keys(name, text) for name, text in found.items()}


def preparing(content: Mapping[str, str]) -> str:
    """Return the call that gives a kernel this content."""
    return f"aurora.prepare({json.dumps(content, ensure_ascii=False) if content else ''})"


def checking_content(catalog: Catalog, exercises: Collection[str]) -> dict[str, str]:
    """What it lacks in order to check them. It is for self-study alone."""
    whole = _lacking(catalog, ["exercises/*/exercise.toml"], exercises)
    keyed = {name: text for name, text in whole.items() if text != _without_keys(name, text)}
    return keyed | _lacking(catalog, CHECKING, exercises)


def _without_keys(name: str, text: str) -> str:
    if not name.endswith("/exercise.toml"):
        return text
    table = tomllib.loads(text)
    public = getattr(kinds.module(table["kind"]), "public", None)
    return tomli_w.dumps(public(table)) if public else text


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
        if catalog.about.standalone or not catalog.once(as_shipped, name)
    }


def as_shipped(catalog: Catalog, name: str) -> bool:
    if name not in shipped().files:
        return False
    own, original = catalog.text(name), shipped().text(name)
    return own == original or tomllib.loads(own) == tomllib.loads(original)
