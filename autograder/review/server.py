"""The teacher's server: our pages over formgrader's API, with no kernel and no editor."""

import secrets
import signal
import zlib
from pathlib import Path

from tornado import web

from aurora.errors import AuroraError
from autograder.course import Course
from autograder.grading import gradebook
from autograder.grading.gradebook import Settings
from autograder.grading.reports.terminal import pending_notice
from autograder.grading.reports.writing import publish
from autograder.loopback import HOST, LoopbackServer, choose_port, server_config
from autograder.nbgrader_adapter import formgrader
from autograder.review import api, pages
from autograder.review.desk import Desk

PORTS = range(20_000, 30_000)


class _TeacherServer(LoopbackServer):
    default_services = ("auth", "security")  # type: ignore[assignment]


def review_class(
    course: Course, assignment: str | None, port: int, *, browser: bool, key: bool
) -> None:
    """Serve the review, then bring the feedback and the report up to date with it."""
    settings = Settings.load(course)
    names = gradebook.graded_names(settings)
    if assignment:
        names = [gradebook.graded_name(settings, assignment)]
    with gradebook.open_gradebook(settings):
        pass  # which backs the gradebook up
    _serve(Desk(settings, names), choose_port(port) if port else _port(course.root), browser)
    signal.signal(signal.SIGINT, signal.default_int_handler)
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    with gradebook.open_gradebook(settings) as book:
        for name in names:
            publish(settings, results := gradebook.class_results(book, name), key=key)
            print(f"{name}: atualizei notas e devolutivas. {pending_notice(results, course.root)}")


def _port(root: Path) -> int:
    """Prefer the same port each time, so that a tab left open can finish saving after a restart."""
    try:
        return choose_port(PORTS[zlib.crc32(bytes(root.resolve())) % len(PORTS)])
    except AuroraError:
        return choose_port(0)


def _serve(desk: Desk, port: int, browser: bool) -> None:
    token = secrets.token_hex(24)
    config = server_config(desk.settings.course.root, port, token, "/revisao")
    config.ContentsManager.files_handler_class = None
    config.ServerApp.open_browser = browser
    server = _TeacherServer.instance(config=config)
    server.initialize(argv=[], find_extensions=False)
    application: web.Application = server.web_app
    application.settings["aurora_desk"] = desk
    stock = formgrader.prepare(server, desk.settings)
    application.add_handlers(".*$", [*pages.ROUTES, *api.ROUTES, *stock, *pages.FALLBACK])
    message = (
        f"A revisão está aberta neste endereço:\n\n  http://{HOST}:{port}/revisao?token={token}"
        "\n\nCada decisão é gravada na hora. Para encerrar, aperte Ctrl+C."
    )
    server.io_loop.add_callback(print, message, flush=True)
    server.start()
