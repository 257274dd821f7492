"""The teacher's commands, run in this process, and the grades that they leave."""

import csv

from autograder.cli import application


def aurora(*arguments):
    application(str(arguments[0]))(list(map(str, arguments)), standalone_mode=False)


def grades(course, assignment):
    with (course / "reports" / assignment / "grades.csv").open(encoding="utf-8-sig") as file:
        return list(csv.DictReader(file))
