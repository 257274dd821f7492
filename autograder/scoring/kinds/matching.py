"""One mark for each pair, as in a choice."""

from autograder.scoring.kinds.choice import marks

__all__ = ["marks"]
