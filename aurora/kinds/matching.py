"""Each item is paired with one of the shared options. The answer has a choice's shape."""

from aurora.kinds.choice import lines, strays

__all__ = ["lines", "strays"]
