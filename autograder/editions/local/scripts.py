"""Joining the extension's modules into one script, since each request to an LMS is slow.

The modules keep to a plain form: named imports at the top, with no circle, and `export` before a
function, a class or a constant. They may import the widgets' own modules.
"""

import json
import posixpath
import re

from aurora.views import STATIC
from autograder.editions.local.frontend import extension_folder

_IMPORT = re.compile(r'^import \{([^}]*)\} from "([^"]+)";$', re.MULTILINE)
_EXPORT = re.compile(r"^export (?=(?:async function|function|class|const) (\w+))", re.MULTILINE)
_WIDGETS = "../../../aurora/widgets/static/"


def joined(*entries: str) -> str:
    """Return one module that runs these, named from `static/`, and exports what they do."""
    done: dict[str, str] = {}

    def add(name: str) -> str:
        def imported(found: re.Match[str]) -> str:
            other = posixpath.normpath(posixpath.join(posixpath.dirname(name), found[2]))
            return f"const {{{found[1].replace(' as ', ': ')}}} = {add(other)};"

        module = f"modules[{json.dumps(name)}]"
        if name not in done:
            body = _EXPORT.sub("", _IMPORT.sub(imported, source := _source(name)))
            done[name] = f"{module} = (() => {{\n{body}\nreturn {_exports(source)};\n}})();\n"
        return module

    exported = [f"export const {_exports(_source(name))} = {add(name)};\n" for name in entries]
    return "".join(["const modules = {};\n", *done.values(), *exported])


def _exports(source: str) -> str:
    return f"{{ {', '.join(_EXPORT.findall(source))} }}"


def _source(name: str) -> str:
    folder = STATIC if name.startswith(_WIDGETS) else extension_folder() / "static"
    return (folder / name.removeprefix(_WIDGETS)).read_text(encoding="utf-8")
