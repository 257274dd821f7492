"""The course that this kernel has: the shipped content, under what its notebook carries."""

from collections.abc import Mapping
from pathlib import Path

from aurora.catalog import Catalog, shipped

_carried: list[Catalog] = []


def catalog() -> Catalog:
    return _carried[-1] if _carried else shipped()


def carry(content: Path | Mapping[str, str]) -> None:
    """Lay a notebook's files of content over those that the kernel has."""
    _carried[:] = [catalog().overlaid(content)]


def forget() -> None:
    _carried.clear()
