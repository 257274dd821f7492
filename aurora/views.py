"""Small pieces of HTML for notebook outputs. Whatever text goes in stays text."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cache
from html import escape
from pathlib import Path
from typing import Literal

from aurora import look

STATIC = Path(__file__).parent / "widgets" / "static"

_SIGNS = {"info": "ℹ", "good": "✓", "bad": "✗"}
_LONGEST_TERM = 40


@cache
def static(name: str) -> str:
    """Return one of the widgets' style sheets or scripts."""
    return (STATIC / name).read_text(encoding="utf-8")


def view_style() -> str:
    return look.css() + static("views.css")


@dataclass(frozen=True)
class Html:
    """Markup that displays itself in a notebook, with a plain-text form for anywhere else."""

    markup: str = ""
    text: str = ""

    def __add__(self, other: "Html") -> "Html":
        return Html(self.markup + other.markup, f"{self.text}\n{other.text}".strip())

    def __repr__(self) -> str:
        return self.text

    def _repr_html_(self) -> str:
        return f'<style>{view_style()}</style><div class="aurora" lang="pt-BR">{self.markup}</div>'


def paragraph(text: str) -> Html:
    return Html(f"<p>{escape(text)}</p>", text)


def heading(text: str) -> Html:
    return Html(f'<p class="aurora-heading">{escape(text)}</p>', text)


def notice(text: str, tone: Literal["info", "good", "bad"] = "info") -> Html:
    """Highlight a sentence, with a sign beside the colour."""
    sign = f'<span class="aurora-sign" aria-hidden="true">{_SIGNS[tone]}</span>'
    return Html(f'<p class="aurora-notice" data-tone="{tone}">{sign}{escape(text)}</p>', text)


def copyable(title: str, text: str) -> Html:
    """Show a block of text, to which an explorer adds a copy button."""
    return heading(title) + Html(f'<pre data-copy="{escape(title)}">{escape(text)}</pre>', text)


def table(headers: Sequence[str], rows: Iterable[Sequence[object]], caption: str = "") -> Html:
    """Lay out a table that turns into one card per row where it doesn't fit."""
    records = [list(zip(headers, map(str, row), strict=True)) for row in rows]
    head = "".join(f'<th scope="col">{escape(header)}</th>' for header in headers)
    body = "".join(f"<tr>{''.join(_cell(*pair) for pair in record)}</tr>" for record in records)
    title = f"<caption>{escape(caption)}</caption>" if caption else ""
    markup = (
        f'<div class="aurora-table" data-wide="{str(len(headers) > 4).lower()}">'
        f"<table>{title}<thead><tr>{head}</tr></thead><tbody>{body}</tbody></table></div>"
    )
    cards = ["\n".join(f"{label}: {text}" for label, text in record) for record in records]
    return Html(markup, "\n\n".join([caption, *cards]).strip())


def _cell(label: str, text: str) -> str:
    return f'<td data-label="{escape(label)}">{_term(text)}</td>'


def _term(text: str) -> str:
    """Mark a short value, which gets its colour and sign if it names a permission or a state."""
    safe = escape(text)
    return f'<span data-term="{safe}">{safe}</span>' if len(text) <= _LONGEST_TERM else safe
