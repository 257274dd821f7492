"""Having nbgrader's own `autograde`, `generate_feedback` and formgrader go through our code.

nbgrader has no setting for the class of a converter, but it has one for the exporter that the
converter builds. Ours take over two of its steps. nbgrader still picks the submissions.
"""

from pathlib import Path
from typing import Any

from nbconvert.exporters import Exporter
from traitlets.config import Config

from autograder.course import Course
from autograder.grading import gradebook, intake
from autograder.grading.reports.autograded import write_notebooks
from autograder.grading.reports.feedback import write_feedback
from autograder.nbgrader_adapter.marking_page import formgrader_page


def configure(c: Config) -> None:
    c.Autograde.exporter_class = Autograder
    c.Autograde.sanitize_preprocessors = c.Autograde.autograde_preprocessors = []
    c.GenerateFeedback.exporter_class = FeedbackWriter
    c.GenerateFeedback.preprocessors = []
    c.GenerateFeedback.force = True  # a page that exists may be older than the teacher's marks
    c.merge(formgrader_page())


class _Takeover(Exporter):
    """Handles each student whole, in place of the converter's work on each notebook."""

    def __init__(self, parent: Any, config: Config) -> None:
        super().__init__(parent=parent, config=config, file_extension=".html")  # type: ignore[no-untyped-call]
        self.folders = parent.coursedir
        self.settings = gradebook.Settings(Course(Path(self.folders.root)), config)
        parent.init_assignment = self.handle
        parent.convert_single_notebook = lambda _filename: None

    def handle(self, assignment_id: str, student_id: str) -> None:
        raise NotImplementedError


class Autograder(_Takeover):
    def handle(self, assignment_id: str, student_id: str) -> None:
        assignment = self.settings.course.assignment(assignment_id)
        folder = self.folders.format_path(
            self.folders.submitted_directory, student_id, assignment_id
        )
        submission = intake.receive_student(Path(folder), student_id, assignment)
        with gradebook.open_gradebook(self.settings) as book:
            gradebook.grade_one(book, assignment, student_id, submission)
            (standing,) = gradebook.class_results(book, assignment_id, student_id).standings
            write_notebooks(self.settings, assignment, standing)
        for problem in standing.problems:
            self.log.warning("%s: %s", standing.student.id, problem)


class FeedbackWriter(_Takeover):
    def handle(self, assignment_id: str, student_id: str) -> None:
        with gradebook.open_gradebook(self.settings) as book:
            results = gradebook.class_results(book, assignment_id, student_id)
            for standing in results.standings:
                if standing.recorded:
                    write_feedback(self.settings, results, standing, key=False)
                else:
                    self.log.warning("%s: %s", student_id, " ".join(standing.problems))
