"""Scores and teachers' marks, kept in nbgrader's own gradebook."""

from autograder.grading.gradebook.database import (
    Gradebook,
    connect,
    graded_name,
    graded_names,
    open_gradebook,
)
from autograder.grading.gradebook.grading import grade, grade_one
from autograder.grading.gradebook.settings import Settings
from autograder.grading.gradebook.standings import ClassResults, Entry, Standing, class_results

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
