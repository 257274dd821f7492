"""From Tornado's requests to the screens and back, with the checks that every route gets."""

import asyncio
import json
import os
import time
from collections.abc import AsyncIterator, Callable, Mapping
from contextlib import asynccontextmanager, suppress
from pathlib import Path
from typing import IO, Any
from urllib.parse import quote

from jupyter_server.base.handlers import JupyterHandler
from tornado import web

from aurora.errors import AuroraError
from autograder.desk.deciding import RefusedError, StaleError
from autograder.panel import edits, frame, uploads
from autograder.panel.replies import Download, Go, NotFoundError, Page, Reply
from autograder.panel.state import Panel
from autograder.panel.visit import GARBLED, NoCourseError, NoQuestionsError, Visit
from autograder.panel.wording import UNKNOWN, cause

Screen = Callable[..., Reply]

_CAUSES = {
    400: GARBLED,
    403: "Esta aba perdeu o acesso. Abra de novo o endereço que aparece no terminal.",
    404: str(NotFoundError()),
    405: "Este endereço não é uma página. Volte ao início.",
    413: uploads.TOO_LARGE,
}
_STATUSES = {NotFoundError: 404, StaleError: 409, RefusedError: 400}
_ANOTHER_COURSE = "Esta aba é de outro curso, que não está mais aberto. Recarregue a página."


class Guarded(JupyterHandler):
    """Nothing is served without the token. Jupyter checks the host, and XSRF on every change."""

    @property
    def panel(self) -> Panel:
        panel: Panel = self.settings["aurora_panel"]
        return panel

    @property
    def content_security_policy(self) -> str:
        return (
            "default-src 'self'; style-src 'self' 'unsafe-inline'; form-action 'self'; "
            "base-uri 'none'; frame-ancestors 'none'"
        )

    def set_default_headers(self) -> None:
        super().set_default_headers()
        self.set_header("Cache-Control", "no-store")  # Back must not bring old marks with it

    async def prepare(self) -> None:  # type: ignore[override]
        await super().prepare(_redirect_to_login=False)
        if not self.current_user:
            raise web.HTTPError(403)
        fields = {
            name: [value.decode(errors="replace") for value in values]
            for name, values in self.request.arguments.items()
        }
        self.visit = Visit(
            self.panel,
            self.panel.desk,
            self.request.uri or "/",
            fields,
            self.request.body,
            self.get_cookie("aurora-nameless") == "1",
            self.xsrf_token.decode(),
        )
        stamp = self.request.headers.get("X-Aurora-Curso") or self.visit.get("curso")
        if stamp and stamp != self.visit.stamp:
            raise StaleError(_ANOTHER_COURSE)

    @property
    def wants_json(self) -> bool:
        accepted = self.request.headers.get("Accept", "")
        return "/api/" in self.request.path or accepted.startswith("application/json")

    def log_exception(self, kind: Any, error: BaseException | None, traceback: Any) -> None:
        """`cause` logs what wasn't foreseen."""

    def write_error(self, status_code: int, **details: Any) -> None:
        _, error, _ = details.get("exc_info", (None, None, None))
        visit = getattr(self, "visit", None)
        if error is None or isinstance(error, web.HTTPError) or not visit:
            message = _CAUSES.get(status_code, UNKNOWN)
        else:
            message = frame.worded(visit, cause(error))
            known = (status for kind, status in _STATUSES.items() if isinstance(error, kind))
            self.set_status(next(known, 422 if isinstance(error, AuroraError) else 500))
        if self.wants_json:
            self.write({"message": message})
        elif visit:
            mendable = bool(visit.opened and edits.working_rules(visit.opened.root))
            self.write(frame.render(visit, Page("error.html", message=message, mendable=mendable)))
        else:
            stranger = Visit(self.panel, None, "/", {})
            self.write(frame.render(stranger, Page("locked.html", message=message)))


class Screens(Guarded):
    """Calls the route's function for the request's method."""

    def initialize(self, **screens: Screen) -> None:
        self.screens: Mapping[str, Screen] = screens

    async def get(self, *parts: str | None) -> None:
        if not (screen := self.screens.get((self.request.method or "").lower())):
            raise web.HTTPError(405)
        async with self._turn():
            reply = await asyncio.to_thread(self._answer, screen, parts)
        if isinstance(reply, Go) and not self.wants_json:
            self.redirect(reply.address, status=302 if self.request.method == "GET" else 303)
        elif isinstance(reply, Download):
            self.set_header("Content-Type", "application/octet-stream")
            name = quote(reply.path.name)
            self.set_header("Content-Disposition", f"attachment; filename*=UTF-8''{name}")
            self.write(await asyncio.to_thread(reply.path.read_bytes))
        elif isinstance(reply, str):
            self.write(reply)
        else:
            self.set_header("Content-Type", "application/json")
            self.write(json.dumps({"go": reply.address} if isinstance(reply, Go) else reply))

    post = put = delete = get

    @asynccontextmanager
    async def _turn(self) -> AsyncIterator[None]:
        """A page that is reloaded must not read its marks ahead of the last page's saving."""
        if not self.request.path.startswith("/revisao/api/"):
            yield
        elif self.request.method == "GET":
            async with self.panel.saving:
                pass
            yield
        else:
            async with self.panel.saving:
                yield

    def _answer(self, screen: Screen, parts: tuple[str | None, ...]) -> object:
        reading = self.request.method == "GET" and not self.wants_json
        try:
            reply = screen(self.visit, *parts)
        except (NoCourseError, NoQuestionsError) as error:
            if not reading:
                raise
            reply = Go("/cursos") if isinstance(error, NoCourseError) else Page("unwritten.html")
        if not isinstance(reply, Page):
            return reply
        html = frame.render(self.visit, reply).encode(errors="replace").decode()
        return {"html": html} if self.wants_json else html


@web.stream_request_body
class Upload(Guarded):
    """Writes one file as it arrives, and gives it the time that it had on the teacher's disk."""

    draft: IO[bytes] | None = None

    async def prepare(self) -> None:  # type: ignore[override]
        await super().prepare()
        if self.request.method != "PUT":
            raise web.HTTPError(405)
        size = self.request.headers.get("Content-Length", "")
        if size.isdecimal() and int(size) > uploads.LARGEST:
            raise web.HTTPError(413)
        self.request.connection.set_max_body_size(uploads.LARGEST)  # type: ignore[union-attr]
        visit = self.visit
        place = visit.get("lote"), visit.whole("numero"), visit.get("nome")
        self.target = uploads.target(visit.desk.root, *place)
        self.target.parent.mkdir(parents=True, exist_ok=True)
        self.draft = self.target.with_name(".chegando").open("wb")

    def data_received(self, chunk: bytes) -> None:
        if self.draft:
            self.draft.write(chunk)

    def put(self) -> None:
        assert self.draft
        self.draft.close()
        Path(self.draft.name).replace(self.target)
        with suppress(ValueError):
            if 0 < (modified := float(self.visit.get("data")) / 1000) < time.time():
                os.utime(self.target, (modified, modified))
        self.write({"name": self.target.name})

    def on_connection_close(self) -> None:
        super().on_connection_close()
        if self.draft and not self.draft.closed:
            self.draft.close()
            Path(self.draft.name).unlink()


class Preview(Guarded, web.StaticFileHandler):
    """The students' site as it was last built for a preview. It loads only its own files."""

    def initialize(self) -> None:  # type: ignore[override]
        super().initialize(self.panel.scratch.name, default_filename="index.html")

    @property
    def content_security_policy(self) -> str:
        return "frame-ancestors 'self'"

    def set_extra_headers(self, path: str) -> None:
        self.set_header("Cache-Control", "no-cache")
