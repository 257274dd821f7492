"""A course as a value: the files of `content/`, loaded and checked on first use."""

from aurora.catalog.about import About
from aurora.catalog.content import Catalog, Exercise, shipped
from aurora.catalog.exercises import Column, Item, Option

__all__ = ["About", "Catalog", "Column", "Exercise", "Item", "Option", "shipped"]
