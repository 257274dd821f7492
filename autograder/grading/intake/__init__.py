"""Intake: from whatever a teacher received to each student's answers. It only reads."""

from autograder.grading.intake.delivery import Delivery, receive, receive_student
from autograder.grading.intake.submission import Origin, Student, Submission

__all__ = ["Delivery", "Origin", "Student", "Submission", "receive", "receive_student"]
