"""Views that the three labs share."""

from collections.abc import Iterable
from html import escape

from aurora.views import Html


def counted(number: object, noun: str) -> str:
    """Put a regular noun in the number that its count asks for."""
    return f"{number} {noun}{'' if number == 1 else 's'}"


def facts(pairs: Iterable[tuple[str, object]]) -> Html:
    """Labelled lines. On a phone they read better than a table of two columns."""
    lines = [(label, str(value)) for label, value in pairs]
    markup = "".join(f"<p><b>{escape(label)}:</b> {escape(text)}</p>" for label, text in lines)
    return Html(markup, "\n".join(f"{label}: {text}" for label, text in lines))
