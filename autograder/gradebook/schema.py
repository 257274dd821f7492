"""How each fact is stored: as JSON in one table, under a kind and a name.

`format-3.json` spells out every field, and a test holds the code to it. Changing one takes a new
format and a migration.
"""

import json
from dataclasses import fields
from typing import Any, TypeVar, get_args

from cattrs import Converter
from cattrs.strategies import configure_tagged_union
from sqlalchemy import Column, Integer, MetaData, String, Table, Text

from autograder.facts.attempts import Attempt
from autograder.facts.decisions import Act, Decision
from autograder.facts.releases import Release
from autograder.facts.rosters import Listing
from autograder.facts.worksheets import Report, Worksheet
from autograder.nbgrader_adapter.copying import Copy, Layout
from autograder.scoring import Result

FORMAT = 3
T = TypeVar("T")

METADATA = MetaData()
FACTS = Table(
    "aurora_fact",
    METADATA,
    Column("kind", String(16), primary_key=True),
    Column("name", String(300), primary_key=True),
    Column("format", Integer, nullable=False),
    Column("content", Text, nullable=False),
)
# What the grader made of each answer. Deleting it only costs time.
EXAMINED = Table(
    "aurora_examined",
    METADATA,
    Column("name", String(200), primary_key=True),
    Column("content", Text, nullable=False),
)

KINDS: dict[str, Any] = {
    "attempt": Attempt,  # by its id
    "decision": Decision,  # by its serial
    "release": Release,  # by its position
    "run": Result,  # by a digest of the test and the code
    "key": str,  # by an attempt's id
    "heir": str,  # by a nameless attempt's id
    "roster": tuple[Listing, ...],
    "worksheets": tuple[Worksheet, ...],
    "report": Report,  # by a digest of its task and file
    "layout": Layout,  # by task
    "copy": Copy,  # by task and key
    "revision": str,  # changes with every write, so that an open panel knows to read again
}

_converter = Converter(omit_if_default=True, forbid_extra_keys=False, detailed_validation=False)
_ANSWERS = next(field.type for field in fields(Attempt) if field.name == "answers")
_converter.register_structure_hook_func(lambda wanted: wanted == _ANSWERS, lambda found, _: found)
_converter.register_unstructure_hook_func(lambda wanted: wanted == _ANSWERS, lambda found: found)
configure_tagged_union(Act, _converter, tag_name="act")
ACTS = get_args(Act)


def written(fact: object, shape: Any) -> str:
    return json.dumps(_converter.unstructure(fact, shape), separators=(",", ":"))


def parsed(content: str, shape: type[T]) -> T:
    return built(json.loads(content), shape)


def built(plain: object, shape: type[T]) -> T:
    return _converter.structure(plain, shape)
