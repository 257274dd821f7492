"""Exports for teachers with no LMS: the CSV, the class report, and the feedback pages in a zip."""

from autograder.grading.exports.common import Export, Request, feedback_zip
from autograder.grading.reports.grades import grades_csv
from autograder.grading.reports.report import class_report
from autograder.grading.reports.writing import GRADES, REPORT


def csv(request: Request) -> Export:
    return Export({GRADES: grades_csv(request.results)})


def report(request: Request) -> Export:
    """This copy links to no feedback page, as it may be sent to a colleague."""
    return Export({REPORT: class_report(request.results, request.settings.course.root)})


def feedback(request: Request) -> Export:
    pages = {f"{standing.key}.html": standing for standing in request.results.graded}
    return Export({"devolutivas.zip": feedback_zip(request, pages)})
