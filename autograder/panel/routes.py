"""Every address of the panel, and the function that answers each of its methods."""

from pathlib import Path
from typing import Any

from aurora import look
from autograder.panel import formgrader
from autograder.panel.handlers import Guarded, Preview, Screen, Screens, Upload
from autograder.panel.replies import NotFoundError, Reply
from autograder.panel.screens import (
    courses,
    criteria,
    grid,
    handing,
    history,
    inbox,
    marks,
    progress,
    questions,
    receiving,
    returning,
    rules,
    start,
    student,
)
from autograder.panel.visit import Visit
from autograder.reports.pages import TEMPLATES

STATIC = Path(__file__).parent / "static"

_KINDS = {".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml"}
_ANY = "([^/]+)"


class _Static(Guarded):
    def get(self, name: str) -> None:
        if name != "estilo.css" and not (STATIC / name).is_file():
            raise NotFoundError
        self.set_header("Content-Type", f"{_KINDS[Path(name).suffix]}; charset=utf-8")
        self.set_header("Cache-Control", "private, max-age=86400")
        self.write(_style() if name == "estilo.css" else (STATIC / name).read_bytes())


def _style() -> str:
    sheets = (
        TEMPLATES / "page.css",
        *(STATIC / f"{n}.css" for n in ("panel", "marking", "screens")),
    )
    return "\n".join([look.css(), *(path.read_text(encoding="utf-8") for path in sheets)])


def _missing(_: Visit) -> Reply:
    raise NotFoundError


def _route(path: str, **screens: Screen) -> tuple[str, type[Screens], dict[str, Screen]]:
    return path, Screens, screens


_ROUTES = [
    _route("/(?:inicio)?", get=start.show),
    _route("/cursos", get=courses.show, post=courses.create),
    _route("/cursos/abrir", post=courses.open_one),
    _route("/cursos/exemplo", post=courses.demo),
    _route("/cursos/proximo", post=courses.next_term),
    _route("/perguntas", get=questions.show),
    _route("/perguntas/nova", get=questions.blank, post=questions.add),
    _route(f"/perguntas/editar/{_ANY}", get=questions.one, post=questions.save),
    _route(f"/perguntas/testar/{_ANY}", post=questions.attempt),
    _route("/regras", get=rules.show, post=rules.save),
    _route("/regras/tarefa", post=rules.save_task),
    _route("/regras/recuperacao", post=rules.add_make_up),
    _route("/regras/reparar", post=rules.repair),
    _route("/regras/remover", post=rules.remove_task),
    _route("/distribuir", get=handing.show, post=handing.make),
    _route("/receber", get=receiving.show, post=receiving.take),
    _route("/receber/tirar", post=receiving.withdraw),
    _route("/revisao/?", get=inbox.show),
    _route("/revisao/proxima", get=inbox.next_pending),
    _route("/revisao/aceitar", post=inbox.accept),
    _route("/revisao/aceitar-tipo", post=inbox.accept_kind),
    _route("/revisao/nota", post=inbox.mark),
    _route("/revisao/criterios", get=criteria.show),
    _route("/revisao/api/decisoes", get=criteria.sheet, post=criteria.decide),
    _route("/revisao/api/desfazer", post=criteria.undo),
    _route(
        "/revisao/api/restante", get=criteria.advice, post=criteria.settle, delete=criteria.unsettle
    ),
    _route("/revisao/api/prontos", post=marks.save_shortcut, delete=marks.drop_shortcut),
    _route("/revisao/api/grades", get=marks.grades),
    _route("/revisao/api/comments", get=marks.comments),
    _route(f"/revisao/api/grade/{_ANY}", get=marks.grade, put=marks.save_grade),
    _route(f"/revisao/api/comment/{_ANY}", put=marks.save_comment),
    _route("/turma", get=grid.show),
    _route("/turma/analise", get=grid.analysis),
    _route("/turma/trazer", post=grid.bring_back),
    _route(f"/turma/{_ANY}", get=student.show),
    _route(f"/turma/{_ANY}/devolutiva", get=student.feedback),
    _route(f"/turma/{_ANY}/([a-z]+)", post=student.decide),
    _route("/devolver", get=returning.show, post=returning.make),
    _route("/baixar", get=returning.download),
    _route("/copias", get=history.backups, post=history.restore),
    _route("/historico", get=history.show),
    _route("/desfazer", post=history.undo),
    _route(f"/andamento/{_ANY}", get=progress.show),
    _route("/api/estado", get=progress.state),
    _route(
        "/formgrader(?:/(?:gradebook|manage_assignments|manage_students))?/?",
        get=formgrader.submissions,
    ),
    _route(
        f"/formgrader/(?:gradebook|manage_submissions)/{_ANY}(?:/[^/]+)?/?",
        get=formgrader.submissions,
    ),
    _route(f"/formgrader/manage_students/{_ANY}(?:/{_ANY})?/?", get=formgrader.of_student),
    _route(f"/formgrader/submissions/{_ANY}/?", get=formgrader.submission),
    _route(f"/formgrader/submissions/{_ANY}/(next|prev)(_incorrect)?/?", get=formgrader.neighbour),
]


def handlers() -> list[Any]:
    """The last takes whatever is left, so that none of Jupyter's own routes can be reached."""
    return [
        *_ROUTES,
        (r"/estatico/[^/]+/([a-z]+\.(?:js|svg|css))", _Static),
        ("/api/arquivo", Upload),
        ("/previa/(.*)", Preview),
        *formgrader.api_routes(),
        _route(".*", get=_missing, post=_missing, put=_missing, delete=_missing),
    ]
