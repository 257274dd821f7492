"""The exercises as a student sees them: questions and options, and never a key."""

from aurora.exercises.describing import describe
from aurora.exercises.spec import Column, Exercise, Item, Kind, Option, load, names

__all__ = ["Column", "Exercise", "Item", "Kind", "Option", "describe", "load", "names"]
