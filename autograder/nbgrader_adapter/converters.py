"""Having nbgrader's own `autograde`, `generate_feedback` and formgrader go through our code.

nbgrader has no setting for the class of a converter, but it has one for the exporter that the
converter builds. Ours take over two of its steps. nbgrader still picks the submissions.
"""

from dataclasses import replace
from pathlib import Path
from typing import Any

from nbconvert.exporters import Exporter
from traitlets.config import Config

from autograder.course import Course
from autograder.grading import gradebook, intake
from autograder.grading.ordinary import to_grade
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
    backed_up = False

    def handle(self, assignment_id: str, student_id: str) -> None:
        assignment = to_grade(self.settings.course, assignment_id)
        folder = self.folders.format_path(
            self.folders.submitted_directory, student_id, assignment_id
        )
        arrivals = intake.receive_student(Path(folder), student_id, assignment).attempts
        # nbgrader comes here for each student, and the backup to keep is the one before them all.
        first, self.backed_up = not self.backed_up, True
        with gradebook.open_gradebook(self.settings, backup=first) as book:
            before = book.term()
            term = replace(before, enrolled=before.enrolled | {student_id})
            term = term.adding(arrivals).identified()
            scores = gradebook.score_term(self.settings, before, term, book.results, [assignment])
            book.save(before, term, scores)
            sent = {id for id, kept in term.attempts.items() if kept.content == arrivals[0].content}
            key = next((person.key for person in term.people if sent & {*person.attempts}), None)
            if key is None:
                self.log.warning("%s: esta entrega foi removida com “people remove”.", student_id)
                return
            (standing,) = gradebook.class_results(book, assignment_id, key).standings
            write_notebooks(self.settings, assignment, standing)
        for problem in standing.problems:
            self.log.warning("%s: %s", standing.student.id, problem)


class FeedbackWriter(_Takeover):
    def handle(self, assignment_id: str, student_id: str) -> None:
        with gradebook.open_gradebook(self.settings, backup=False) as book:
            results = gradebook.class_results(book, assignment_id, student_id)
            for standing in results.standings:
                if standing.recorded:
                    write_feedback(self.settings, results, standing, key=False)
                else:
                    self.log.warning("%s: %s", student_id, " ".join(standing.problems))
