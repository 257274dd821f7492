"""What a screen may answer."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any
from urllib.parse import parse_qsl, urlencode, urlsplit

from aurora.errors import AuroraError

PASSING = ("feito", "editado", "aviso", "token")  # what an address says only once


class Page:
    def __init__(self, template: str, **values: object) -> None:
        self.template, self.values = template, values


@dataclass(frozen=True)
class Go:
    address: str


@dataclass(frozen=True)
class Download:
    path: Path


Json = dict[str, Any] | list[Any]
Reply = Page | Go | Download | Json | str  # a string is a whole page


class NotFoundError(AuroraError):
    def __init__(self, message: str = "Esta página não existe, ou mudou de lugar.") -> None:
        super().__init__(message)


def link(address: str, **changes: object) -> str:
    """Change an address's query. An empty value takes its name out."""
    parts = urlsplit(address)
    query = {name: value for name, value in parse_qsl(parts.query) if name not in PASSING}
    kept = {name: value for name, value in (query | changes).items() if value}
    return parts._replace(scheme="", netloc="", query=urlencode(kept)).geturl()
