"""Writes the recording that lab 3's panels replay: `python -m aurora.labs.framework.recorder`."""

import json
from dataclasses import asdict
from importlib.metadata import version as installed
from typing import Any

from aurora.labs.framework import perform
from aurora.labs.framework.controls import Report
from aurora.labs.framework.explorers import PANELS
from aurora.labs.framework.recording import FILE, FORMAT, key


def record() -> str:
    """Run every choice of every panel in the real framework, and return the file's text."""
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
