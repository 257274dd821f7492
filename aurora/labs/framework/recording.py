"""What the real framework did in lab 3's panels, for where it can't run, such as a browser.

Record again with `python -m aurora.labs.framework.recording`. A test fails until that is done.
"""

import json
from collections.abc import Mapping
from dataclasses import asdict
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


def record() -> str:
    """Run every choice of every panel in the real framework, and return the file's text."""
    from importlib.metadata import version as installed

    from aurora.labs.framework import perform
    from aurora.labs.framework.explorers import PANELS

    lines = [
        f"  {_json(key(panel.name, choices))}: {_json(_plain(perform(*panel.stage(choices))))}"
        for panel in PANELS
        for choices in panel.every_choice()
    ]
    head = f'"format": {FORMAT}, "pydantic_ai": "{installed("pydantic-ai-slim")}"'
    return "{" + head + ', "reports": {\n' + ",\n".join(lines) + "\n}}\n"


def _plain(report: Report) -> dict[str, Any]:
    return asdict(report) | {
        "executed": [[r.action, r.target, r.version] for r in report.executed],
        "ending": report.ending.name,
        "state": report.state and report.state.name,
    }


def _json(value: object) -> str:
    return json.dumps(value, ensure_ascii=False)


if __name__ == "__main__":
    FILE.write_text(record(), encoding="utf-8", newline="\n")
