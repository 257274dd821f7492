"""Intake: from whatever a teacher received to attempts at an assignment. It only reads."""

from autograder.grading.intake.delivery import Delivery, receive, receive_student
from autograder.grading.intake.submission import Attempt, Origin, Student

__all__ = ["Attempt", "Delivery", "Origin", "Student", "receive", "receive_student"]
