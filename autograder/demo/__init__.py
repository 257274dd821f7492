"""A fictional class, for trying the teacher's side and for measuring it."""

from autograder.demo.archive import ASSIGNMENT, make_demo, make_duty_demo

__all__ = ["ASSIGNMENT", "make_demo", "make_duty_demo"]
