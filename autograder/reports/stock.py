"""Where a course's `nbgrader_config.py` finds our converters."""

from autograder.nbgrader_adapter.converters import configure

__all__ = ["configure"]
