"""Where a course's `nbgrader_config.py` finds the hand-out's preprocessors."""

from autograder.nbgrader_adapter.preprocessors import configure

__all__ = ["configure"]
