"""People: who sent which attempts. It follows from the facts alone, in whatever order they came."""

from autograder.grading.people.decisions import Decisions
from autograder.grading.people.person import Person, identify

__all__ = ["Decisions", "Person", "identify"]
