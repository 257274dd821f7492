"""Joining the files in `static/` into the one script and one style sheet that anywidget takes."""

import re
from functools import cache

from aurora.views import STATIC, static, view_style

_IMPORT = re.compile(r'^import \{[^}]*\} from "\./([\w.-]+)";\n', re.MULTILINE)


def script(*entries: str) -> str:
    """Return modules preceded by all that they import. They share one scope of names."""
    names = dict.fromkeys(name for entry in entries for name in _needed(entry))
    return "\n".join(_IMPORT.sub("", static(name)) for name in names)


@cache
def exercise_script(kind: str) -> str:
    """Return a kind's widget: the common frame around the script that exports `<kind>Form`."""
    for name in _files("*.js"):
        if f"export function {kind}Form(" in static(name):
            return f"{script('exercise.js', name)}\nexport default exerciseWidget({kind}Form);\n"
    raise LookupError(f"no script in {STATIC} exports {kind}Form")


def style() -> str:
    """Return the common style sheets, and then each kind's own."""
    own = [name for name in _files("*.css") if name not in ("views.css", "widgets.css")]
    return view_style() + "".join(map(static, ["widgets.css", *own]))


def _files(pattern: str) -> list[str]:
    return sorted(path.name for path in STATIC.glob(pattern))


def _needed(name: str) -> list[str]:
    return [*(found for other in _IMPORT.findall(static(name)) for found in _needed(other)), name]
