"""A written answer, judged by a rubric. The answer is the text."""

from aurora.kinds.fill import lines, strays

__all__ = ["lines", "strays"]
