"""formgrader's API inside the teacher's server, on the same settings that graded the class."""

from copy import deepcopy
from typing import Any, NamedTuple

from jupyter_server.serverapp import ServerApp
from nbgrader.coursedir import CourseDirectory
from nbgrader.server_extensions.formgrader import apihandlers
from nbgrader.server_extensions.formgrader.formgrader import FormgradeExtension
from sqlalchemy import Connection, Table, select
from traitlets.config import Config

from autograder.nbgrader_adapter import tables as t
from autograder.nbgrader_adapter.settings import Settings

API: list[tuple[str, Any]] = apihandlers.default_handlers


class Place(NamedTuple):
    """Whose a row of nbgrader's is. A submitted notebook has no `cell`."""

    task: str
    student: str
    notebook: str
    cell: str = ""


class _Formgrader(FormgradeExtension):  # type: ignore[misc]
    """Reads no file: the user's own `nbgrader_config.py` would point it at another course."""

    def load_config(self) -> Config:
        return Config()

    def load_config_file(self, **_: Any) -> None:
        pass


def prepare(server: ServerApp, settings: Settings, over: Config) -> None:
    """Set formgrader up for this course and its gradebook, with `over` above its settings."""
    config = deepcopy(settings.config)
    config.merge(over)
    config.CourseDirectory.root = root = str(settings.course.root.resolve())
    config.CourseDirectory.db_url = settings.database.render_as_string(hide_password=False)
    formgrader = _Formgrader(parent=server)
    formgrader.root_dir, formgrader.log = root, server.log
    formgrader.update_config(formgrader.build_extra_config())
    formgrader.update_config(config)
    formgrader.coursedir = CourseDirectory(parent=formgrader)
    formgrader.init_tornado_settings(server.web_app)
    # formgrader looks for nbgrader's exchange on every page, and most teachers have none.
    server.log.addFilter(lambda record: "Unwritable directory" not in record.getMessage())


def forget(server: ServerApp) -> None:
    """formgrader keeps one session for good, which would miss our writes and a restored file."""
    if book := server.web_app.settings.get("nbgrader_gradebook"):
        server.web_app.settings["nbgrader_gradebook"] = None
        book.close()


def locate(connection: Connection, table: Table, id: str) -> Place | None:
    """Find a submitted notebook, a grade or a comment by its id."""
    columns = [t.assignment.c.name, t.submission.c.student_id, t.notebook.c.name]
    joined = t.assignment.join(t.submission).join(t.submitted_notebook)
    joined = joined.join(t.notebook, t.notebook.c.id == t.submitted_notebook.c.notebook_id)
    if table is not t.submitted_notebook:
        columns.append(t.cell.c.name)
        joined = joined.join(table).join(t.cell, t.cell.c.id == table.c.cell_id)
    row = connection.execute(select(*columns).select_from(joined).where(table.c.id == id)).first()
    return Place(*row) if row else None
