"""Each lesson as plain HTML, for the student to read while Jupyter and Python are on their way."""

import json
from html import escape
from pathlib import Path
from typing import Any

from markdown_it import MarkdownIt

from autograder.editions.site.lite import ASSETS

_PLACEHOLDER = '<p class="course-placeholder">Preparando…</p>'
_MARKDOWN = MarkdownIt("commonmark").enable(["table", "strikethrough"])


def add_previews(site: Path) -> None:
    for path in (site / "files").rglob("*.ipynb"):
        cells = json.loads(path.read_bytes())["cells"]
        target = site / "previews" / path.relative_to(site / "files").with_suffix(".html")
        target.parent.mkdir(parents=True, exist_ok=True)
        target.write_text("\n".join(filter(None, map(_section, cells))), encoding="utf-8")

    page = site / "notebooks" / "index.html"
    loader = (Path(__file__).parent / "loader.html").read_text(encoding="utf-8")
    html = page.read_text(encoding="utf-8").replace("<html>", '<html lang="pt-BR">')
    # First in the head, so that the lesson is asked for before the application's megabytes.
    html = html.replace("<head>", "<head>\n" + loader.replace("ASSETS", f"../{ASSETS}"), 1)
    page.write_text(html, encoding="utf-8")


def _section(cell: dict[str, Any]) -> str:
    source = "".join(cell["source"])
    role = cell["metadata"].get("aurora", {}).get("role")
    if cell["cell_type"] == "markdown":
        body = _MARKDOWN.render(source)
    elif role in ("answer", "example"):
        body = _PLACEHOLDER
    elif role == "tinker":
        body = f"<pre>{escape(source)}</pre>"
    else:
        return ""
    return f'<div data-cell="{escape(cell.get("id", ""))}">{body}</div>'
