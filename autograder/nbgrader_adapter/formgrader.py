"""formgrader's API inside the teacher's server, on the same settings that graded the class."""

from copy import deepcopy
from typing import Any, NamedTuple

from jupyter_server.serverapp import ServerApp
from nbgrader.coursedir import CourseDirectory
from nbgrader.server_extensions.formgrader import apihandlers, handlers
from nbgrader.server_extensions.formgrader.formgrader import FormgradeExtension
from sqlalchemy import Connection, select
from tornado import web
from traitlets.config import Config

from autograder.grading.gradebook import Settings
from autograder.nbgrader_adapter import tables as t


class Place(NamedTuple):
    assignment: str
    student: str


class _Forgetful(web.RequestHandler):
    """formgrader keeps one session for good, which would not see what we and regrades write."""

    def on_finish(self) -> None:
        if book := self.settings["nbgrader_gradebook"]:
            book.db.rollback()


class GradeHandler(_Forgetful, apihandlers.GradeHandler):  # type: ignore[misc]
    pass


class CommentHandler(_Forgetful, apihandlers.CommentHandler):  # type: ignore[misc]
    pass


class _Formgrader(FormgradeExtension):  # type: ignore[misc]
    """Reads no file: the user's own `nbgrader_config.py` would point it at another course."""

    def load_config(self) -> Config:
        return Config()

    def load_config_file(self, **_: Any) -> None:
        pass


def prepare(server: ServerApp, settings: Settings) -> list[Any]:
    """Set formgrader up for this course and its gradebook. Return its routes, less its pages."""
    config = deepcopy(settings.config)
    config.CourseDirectory.root = str(settings.course.root.resolve())
    config.CourseDirectory.db_url = settings.database.render_as_string(hide_password=False)
    formgrader = _Formgrader(parent=server)
    formgrader.root_dir, formgrader.log = server.root_dir, server.log
    formgrader.update_config(formgrader.build_extra_config())
    formgrader.update_config(config)
    formgrader.coursedir = CourseDirectory(parent=formgrader)
    formgrader.init_tornado_settings(server.web_app)
    # formgrader looks for nbgrader's exchange on every page, and most teachers have none.
    server.log.addFilter(lambda record: "Unwritable directory" not in record.getMessage())
    return [
        *(
            (path, type(h.__name__, (_Forgetful, h), {}))
            for path, h in apihandlers.default_handlers
        ),
        ("/formgrader/submissions/([^/]+/.+)", handlers.SubmissionFilesHandler),
        ("/formgrader/static/(.*)", web.StaticFileHandler, {"path": handlers.static_path}),
    ]


def locate(connection: Connection, *, page: str = "", grade: str = "") -> Place | None:
    """Say whose a submitted notebook is, given its id or that of one of its grades."""
    if grade:
        page = connection.scalar(select(t.grade.c.notebook_id).where(t.grade.c.id == grade)) or ""
    query = (
        select(t.assignment.c.name, t.submission.c.student_id)
        .select_from(t.assignment.join(t.submission).join(t.submitted_notebook))
        .where(t.submitted_notebook.c.id == page)
    )
    return Place(*row) if (row := connection.execute(query).first()) else None
