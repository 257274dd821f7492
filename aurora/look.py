"""The course's colours, type and marks, for every page that wears them."""

from functools import cache
from pathlib import Path


@cache
def css() -> str:
    return Path(__file__).with_suffix(".css").read_text(encoding="utf-8")
