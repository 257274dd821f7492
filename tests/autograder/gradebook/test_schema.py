"""What the gradebook stores is written down, so that no field changes by accident."""

import json
from dataclasses import MISSING, fields, is_dataclass
from enum import Enum
from pathlib import Path
from typing import get_args

from autograder.gradebook import schema


def described(shape, found):
    """Name a type, and add each record and enumeration in it to `found`."""
    if is_dataclass(shape):
        if shape.__name__ not in found:
            found[shape.__name__] = {}
            found[shape.__name__] = {f.name: field(f, found) for f in fields(shape)}
        return shape.__name__
    if isinstance(shape, type) and issubclass(shape, Enum):
        found[shape.__name__] = [member.value for member in shape]
        return shape.__name__
    if parts := [described(part, found) for part in get_args(shape) if part is not ...]:
        name = getattr(shape, "__name__", "")
        return f"{name}[{', '.join(parts)}]" if name in ("tuple", "dict") else " | ".join(parts)
    return "JSON" if isinstance(shape, str) else shape.__name__.replace("NoneType", "None")


def field(one, found):
    default = "" if one.default is MISSING else f" = {json.dumps(one.default)}"
    return described(one.type, found) + default


def current():
    found = {}
    return {
        "kinds": {kind: described(shape, found) for kind, shape in schema.KINDS.items()}
    } | found


def test_the_code_stores_what_the_schema_says():
    written = json.loads(
        (Path(schema.__file__).parent / f"format-{schema.FORMAT}.json").read_bytes()
    )
    now = current()
    assert {*written.pop("Code")} <= {*now.pop("Code")}  # a code may be added, and never dropped
    assert now == written
