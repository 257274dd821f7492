"""Grade written answers by meaning, offline and in pure Python. See docs/text-grading.md."""

from autograder.scoring.text.checks import untaught, warnings
from autograder.scoring.text.graders import grader_for
from autograder.scoring.text.model import Model, load_model
from autograder.scoring.text.verdicts import judge

__all__ = ["Model", "grader_for", "judge", "load_model", "untaught", "warnings"]
