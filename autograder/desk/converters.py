"""Having nbgrader's own `autograde` and `generate_feedback` go through our code.

nbgrader has no setting for the class of a converter, but it has one for the exporter that the
converter builds. Ours take over two of its steps. nbgrader still picks the submissions.
"""

from dataclasses import replace
from pathlib import Path
from typing import Any

from nbconvert.exporters import Exporter
from traitlets.config import Config

from autograder.course import Course
from autograder.desk.desk import Desk
from autograder.desk.publishing import copy_to_nbgrader, note_exchange
from autograder.facts.book import Facts
from autograder.gradebook import database, draws
from autograder.intake.delivery import receive_student
from autograder.intake.routing import WhichTaskError
from autograder.invocation import command_for
from autograder.marking.standing import Standing
from autograder.marking.term import Term
from autograder.nbgrader_adapter.settings import Settings
from autograder.reports.autograded import write_notebooks
from autograder.reports.feedback import write_feedback
from autograder.reports.wording import sentences


class _Takeover(Exporter):
    """Handles each student whole, in place of the converter's work on each notebook."""

    def __init__(self, parent: Any, config: Config) -> None:
        super().__init__(parent=parent, config=config, file_extension=".html")  # type: ignore[no-untyped-call]
        self.folders, root = parent.coursedir, Path(parent.coursedir.root)
        self.desk = Desk(root, Settings(Course(root), config))
        parent.init_assignment = self.handle
        parent.convert_single_notebook = lambda _filename: None

    def handle(self, assignment_id: str, student_id: str) -> None:
        raise NotImplementedError

    def complain(self, standing: Standing) -> None:
        for sentence in sentences(standing.problems):
            self.log.warning("%s: %s", standing.person.id, sentence)


class Autograder(_Takeover):
    backed_up = False

    def handle(self, assignment_id: str, student_id: str) -> None:
        desk, step = self.desk, self.folders.submitted_directory
        desk.course.assignment(assignment_id)  # complains of one that doesn't exist
        folder = Path(self.folders.format_path(step, student_id, assignment_id))
        try:
            arrivals = receive_student(
                folder, student_id, desk.term().tasks, assignment_id
            ).attempts
        except WhichTaskError as error:  # nbgrader has no option for it, and would go on
            ours = command_for("grade", desk.root, step, "--task", error.choices[0])
            raise SystemExit(f"{error.cause} Diga qual, assim: {ours}") from None

        def added(facts: Facts) -> Facts:
            return replace(facts, enrolled={student_id: "", **facts.enrolled}).adding(arrivals)

        with database.locked(desk.settings):
            if not self.backed_up:  # nbgrader comes here for each student: keep the one before all
                database.back_up(desk.settings, check=True)
                draws.remember(desk.course)
                self.backed_up = True
            desk.add(added)
            term = copy_to_nbgrader(desk)[0].term
        sent = {(arrival.task, arrival.content) for arrival in arrivals}
        kept = [a for a in term.facts.attempts.values() if (a.task, a.content) in sent]
        for attempt in kept:
            if person := term.survey.owner((attempt.id,)):
                write_notebooks(
                    desk.settings, standing := term.standing(term.task(attempt.task), person)
                )
                self.complain(standing)
            else:
                self.log.warning("%s: esta entrega foi removida com “people remove”.", student_id)


class FeedbackWriter(_Takeover):
    def handle(self, assignment_id: str, student_id: str) -> None:
        term = self.desk.term()
        for standing in _standings(term, assignment_id, student_id):
            if standing.attempts:
                write_feedback(self.desk.settings, standing, term.setting, key=False)
                note_exchange(self.desk, [standing])
            else:
                self.complain(standing)


def _standings(term: Term, name: str, key: str) -> list[Standing]:
    tasks = [task for task in term.tasks if name in (task.name, task.assignment)]
    found = (term.standing(t, p) for p in term.people if p.key == key for t in tasks)
    return [standing for standing in found if standing.key]
