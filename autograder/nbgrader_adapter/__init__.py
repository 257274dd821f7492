"""What depends on nbgrader's internals."""
