"""Scores and teachers' marks, kept in nbgrader's own gradebook."""

from autograder.gradebook.database import (
    Gradebook,
    connect,
    graded_name,
    graded_names,
    open_gradebook,
)
from autograder.gradebook.grading import grade, grade_one
from autograder.gradebook.settings import Settings
from autograder.gradebook.standings import ClassResults, Entry, Standing, class_results

__all__ = [
    "ClassResults",
    "Entry",
    "Gradebook",
    "Settings",
    "Standing",
    "class_results",
    "connect",
    "grade",
    "grade_one",
    "graded_name",
    "graded_names",
    "open_gradebook",
]
