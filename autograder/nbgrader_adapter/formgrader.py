"""formgrader inside the teacher's server, on the same settings that graded the class."""

from copy import deepcopy
from typing import Any

from jupyter_server.serverapp import ServerApp
from nbgrader.coursedir import CourseDirectory
from nbgrader.server_extensions.formgrader.formgrader import FormgradeExtension
from traitlets.config import Config

from autograder.grading.gradebook import Settings


class _Formgrader(FormgradeExtension):  # type: ignore[misc]
    """Reads no file: the user's own `nbgrader_config.py` would point it at another course."""

    def load_config(self) -> Config:
        return Config()

    def load_config_file(self, **_: Any) -> None:
        pass


def mount(server: ServerApp, settings: Settings) -> None:
    """Add formgrader's routes to a server, for this course and its gradebook."""
    config = deepcopy(settings.config)
    config.CourseDirectory.root = str(settings.course.root.resolve())
    config.CourseDirectory.db_url = settings.database.render_as_string(hide_password=False)
    formgrader = _Formgrader(parent=server)
    formgrader.root_dir, formgrader.log = server.root_dir, server.log
    formgrader.update_config(formgrader.build_extra_config())
    formgrader.update_config(config)
    formgrader.coursedir = CourseDirectory(parent=formgrader)
    formgrader.init_tornado_settings(server.web_app)
    formgrader.init_handlers(server.web_app)
    # formgrader looks for nbgrader's exchange on every page, and most teachers have none.
    server.log.addFilter(lambda record: "Unwritable directory" not in record.getMessage())
