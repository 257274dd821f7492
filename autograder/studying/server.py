"""The Jupyter server extension that makes a server a student's: start page and live cells.

It is never enabled by installing the package, so a teacher's server doesn't have it.
"""

import hashlib
import os
from pathlib import Path

from jupyter_server.base.handlers import JupyterHandler
from jupyter_server.serverapp import ServerApp
from jupyter_server.utils import url_path_join
from tornado import web

from aurora import look
from autograder.editions.local.frontend import EXTENSION
from autograder.editions.local.home import HOME_STYLES, course_data, start_page
from autograder.editions.local.outline import outline
from autograder.editions.local.scripts import joined

_SCRIPTS = {"home": ["home/local.js"], "lesson": ["notebook/plugin.js", "notebook/mending.js"]}


def _student_config(root: str) -> dict[str, str]:
    folder = hashlib.sha256(os.fsencode(root)).hexdigest()[:16]
    return {"auroraStudent": "server", "auroraFolder": folder}


class StartPage(JupyterHandler):
    @web.authenticated
    def get(self) -> None:
        if self.get_query_argument("token", None):
            self.redirect(self.request.path)  # the cookie is set; keep the token out of history
            return
        _ = self.xsrf_token  # reading it sets the cookie that the page's requests need
        root = self.settings["server_root_dir"]
        config = {**_student_config(root), "baseUrl": self.base_url}
        if "JUPYTERHUB_USER" in os.environ:
            config["exchangeUrl"] = url_path_join(self.base_url, "lab")
        assets = url_path_join(self.base_url, "lab/extensions", EXTENSION, "static/")
        script, colours = (f"{self.base_url}aurora/{name}" for name in ("home.js", "look.css"))
        styles = [colours, *(assets + name for name in HOME_STYLES)]
        self.set_header("Cache-Control", "no-store")
        self.finish(start_page(outline(Path(root).expanduser()), config, assets, script, styles))


class CourseData(JupyterHandler):
    """What a lesson needs to know of the rest of the course."""

    @web.authenticated
    def get(self) -> None:
        units = outline(Path(self.settings["server_root_dir"]).expanduser())
        stamps = (lesson.student for unit in units for lesson in unit.lessons)
        self.set_header("Cache-Control", "no-store")
        self.finish({**course_data(units), "student": next(filter(None, stamps), None)})


class Look(JupyterHandler):
    @web.authenticated
    def get(self) -> None:
        self.set_header("Content-Type", "text/css; charset=utf-8")
        self.finish(look.css())


class Script(JupyterHandler):
    @web.authenticated
    def get(self, name: str) -> None:
        self.set_header("Content-Type", "text/javascript; charset=utf-8")
        self.set_header("Cache-Control", "no-cache")
        self.write(joined(*_SCRIPTS[name]))


def _jupyter_server_extension_points() -> list[dict[str, str]]:
    return [{"module": __name__}]


def _load_jupyter_server_extension(server: ServerApp) -> None:
    settings = server.web_app.settings
    settings.setdefault("page_config_data", {}).update(_student_config(settings["server_root_dir"]))
    pages = {
        "aurora/?": StartPage,
        r"aurora/course\.json": CourseData,
        r"aurora/look\.css": Look,
        r"aurora/(home|lesson)\.js": Script,
    }
    routes = [(url_path_join(server.base_url, route), page) for route, page in pages.items()]
    server.web_app.add_handlers(".*$", routes)  # type: ignore[no-untyped-call]
