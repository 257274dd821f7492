"""Grade written answers by meaning, offline and in pure Python. See docs/text-grading.md."""

from autograder.scoring.text.model import Model, load_model
from autograder.scoring.text.verdicts import marks

__all__ = ["Model", "load_model", "marks"]
