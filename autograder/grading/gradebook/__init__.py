"""People, attempts, scores and teachers' marks, kept in nbgrader's own gradebook."""

from autograder.grading.gradebook.database import (
    Gradebook,
    connect,
    graded_name,
    graded_names,
    open_gradebook,
)
from autograder.grading.gradebook.scores import score_term
from autograder.grading.gradebook.settings import Settings
from autograder.grading.gradebook.standings import ClassResults, Entry, Standing, class_results
from autograder.grading.gradebook.term import Term

__all__ = [
    "ClassResults",
    "Entry",
    "Gradebook",
    "Settings",
    "Standing",
    "Term",
    "class_results",
    "connect",
    "graded_name",
    "graded_names",
    "open_gradebook",
    "score_term",
]
