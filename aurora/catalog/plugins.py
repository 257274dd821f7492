"""Finding a kind of exercise by its name. Kinds build on the catalog, which knows none of them."""

import pkgutil
from functools import cache
from importlib import import_module
from types import ModuleType

_PACKAGE = "aurora.kinds"


@cache
def names() -> list[str]:
    return [found.name for found in pkgutil.iter_modules(import_module(_PACKAGE).__path__)]


@cache
def module(kind: str) -> ModuleType:
    return import_module(f"{_PACKAGE}.{kind}")
