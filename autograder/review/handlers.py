"""What every handler of the teacher's server shares: the desk, the pages, errors in Portuguese."""

from typing import Any
from urllib.parse import urlencode

from jupyter_server.base.handlers import JupyterHandler
from tornado import web

from aurora.errors import AuroraError
from autograder.grading.reports.pages import render
from autograder.invocation import command_for
from autograder.review.desk import Desk
from autograder.review.marks import RefusedError, StaleError

_CAUSES = {
    400: "Não entendi este pedido. Recarregue a página.",
    403: "Esta aba perdeu o acesso. Abra de novo o endereço que aparece no terminal.",
    404: "Esta página não existe, ou a entrega saiu do livro de notas.",
}
_UNKNOWN = "Algo deu errado. O que já estava salvo continua salvo; os detalhes estão no terminal."


def address(path: str, assignment: str, **query: object) -> str:
    return f"/revisao/{path}?{urlencode({'atividade': assignment, **query})}"


class Handler(JupyterHandler):
    @property
    def desk(self) -> Desk:
        desk: Desk = self.settings["aurora_desk"]
        return desk

    @property
    def content_security_policy(self) -> str:
        return "default-src 'self'; style-src 'self' 'unsafe-inline'; frame-ancestors 'none'"

    def set_default_headers(self) -> None:
        super().set_default_headers()
        self.set_header("Cache-Control", "no-store")  # Back must not bring old marks with it

    def assignment(self, name: str | None = None) -> str:
        name = name or self.get_argument("atividade", self.desk.names[0])
        if name not in self.desk.graded():
            raise web.HTTPError(404)
        return name

    def show(self, template: str, **values: object) -> None:
        self.xsrf_token  # noqa: B018 - reading it sets the cookie that saving needs
        common = {
            "course_name": self.desk.course_name,
            "nameless": self.get_cookie("aurora-nameless") == "1",
            "address": address,
            "export": command_for("export", self.desk.settings.course.root, "xlsx"),
        }
        self.write(render(template, **common, **values))

    def log_exception(self, kind: Any, error: BaseException | None, traceback: Any) -> None:
        if not isinstance(error, AuroraError | web.HTTPError):
            super().log_exception(kind, error, traceback)

    def write_error(self, status_code: int, **details: Any) -> None:
        _, error, _ = details.get("exc_info", (None, None, None))
        message = _CAUSES.get(status_code, _UNKNOWN)
        if isinstance(error, AuroraError):
            refused = 400 if isinstance(error, RefusedError) else 503
            self.set_status(409 if isinstance(error, StaleError) else refused)
            message = str(error)
        if "/api/" in self.request.path:
            self.write({"message": message})
        else:
            self.show("review-error.html", message=message)
