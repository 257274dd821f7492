"""The content that travels inside a notebook, so that it needs no file beside it."""

from collections.abc import Iterable, Mapping
from typing import Any

from aurora.catalog.content import Catalog, shipped
from aurora.errors import AuroraError
from aurora.notebook.course_calls import course_calls


def content_of(sources: Iterable[str]) -> dict[str, str]:
    """Collect the files that code cells give to `prepare` and `enable`, without running them."""
    content: dict[str, str] = {}
    for source in sources:
        try:
            calls = course_calls(source) if "aurora.prepare(" in source else []
        except AuroraError:
            continue
        for call in calls:
            match call:
                case ("aurora.prepare", [dict(files)]) | (
                    "autograder.study.enable",
                    [_, dict(files)],
                ):
                    content |= {str(name): str(text) for name, text in files.items()}
    return content


def catalog_of(notebook: Mapping[str, Any]) -> Catalog:
    """Return the course as a kernel would have it in this notebook, given in its JSON form."""
    code = ("".join(cell["source"]) for cell in notebook["cells"] if cell["cell_type"] == "code")
    return shipped().overlaid(content_of(code))
