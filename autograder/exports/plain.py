"""Exports for teachers with no LMS: the CSV, the class report, and the feedback pages in a zip."""

from pathlib import Path

from autograder.exports import common
from autograder.exports.common import Export, Request
from autograder.reports.feedback import feedback_page
from autograder.reports.grades import grades_csv
from autograder.reports.report import class_report
from autograder.reports.writing import GRADES, REPORT


def csv(request: Request) -> Export:
    return Export({GRADES: grades_csv(request.results)}, common.about(request.results.standings))


def report(request: Request) -> Export:
    """This copy links to no feedback page, as it may be sent to a colleague."""
    return Export({REPORT: class_report(request.results, Path())})


def feedback(request: Request) -> Export:
    covered = [s for s in request.results.standings if s.has_work and not s.via]
    ready = [standing for standing in covered if standing.grade is not None]
    setting, key = request.term.setting, request.key
    pages = {common.page_name(s.person): feedback_page(s, setting, key) for s in ready}
    return Export({"devolutivas.zip": common.zipped(pages)}, common.about(covered), covered, ready)
