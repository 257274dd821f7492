"""Joining the files in `static/` into the one script and one style sheet that anywidget takes."""

import re

from aurora.views import static

_IMPORT = re.compile(r'^import \{[^}]*\} from "\./([\w.]+)";\n', re.MULTILINE)


def script(entry: str) -> str:
    """Return a module preceded by all that it imports. They share one scope of names."""
    return "\n".join(_IMPORT.sub("", static(name)) for name in dict.fromkeys(_needed(entry)))


def style() -> str:
    return static("views.css") + static("widgets.css")


def _needed(name: str) -> list[str]:
    return [*(found for other in _IMPORT.findall(static(name)) for found in _needed(other)), name]
