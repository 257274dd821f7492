"""What the real framework did in lab 3's panels, for where it can't run, such as a browser.

Record again with `python -m aurora.labs.framework.recorder`. A test fails until that is done.
"""

import json
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import Any

from aurora.labs.framework.controls import Ending, Report
from aurora.simulation import Request, State

FILE = Path(__file__).with_name("recorded.json")
FORMAT = 1


def key(panel: str, choices: Mapping[str, str]) -> str:
    return " | ".join([panel, *(choices[name] for name in sorted(choices))])


def version() -> str:
    """The version of Pydantic AI that was recorded."""
    return str(_recorded()["pydantic_ai"])


def replay(panel: str, choices: Mapping[str, str]) -> Report:
    found = _recorded()["reports"][key(panel, choices)]
    parsed = {
        "executed": tuple(Request(*request) for request in found["executed"]),
        "ending": Ending[found["ending"]],
        "state": found["state"] and State[found["state"]],
    }
    return Report(**found | parsed)


@cache
def _recorded() -> Any:
    return json.loads(FILE.read_text(encoding="utf-8"))
