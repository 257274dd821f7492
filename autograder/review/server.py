"""The teacher's server: formgrader and the review queue, with no kernel and no editor."""

import secrets
import signal
from typing import Any

from jupyter_server.base.handlers import JupyterHandler
from nbconvert.exporters import HTMLExporter
from tornado import web

from aurora.errors import AuroraError
from autograder.course import Course
from autograder.grading import gradebook
from autograder.grading.gradebook import ClassResults, Settings
from autograder.grading.reports.pages import render
from autograder.grading.reports.statistics import review_queue
from autograder.grading.reports.terminal import pending_notice
from autograder.grading.reports.writing import publish
from autograder.loopback import HOST, LoopbackServer, choose_port, server_config
from autograder.nbgrader_adapter import formgrader
from autograder.nbgrader_adapter.converters import formgrader_page


class _Handler(JupyterHandler):
    def results(self) -> list[ClassResults]:
        course: Settings = self.settings["aurora_course"]
        with gradebook.connect(course) as book:
            return [gradebook.class_results(book, name) for name in self.settings["aurora_names"]]


class _Queue(_Handler):
    @web.authenticated
    def get(self) -> None:
        try:
            queues = [(results, review_queue(results)) for results in self.results()]
        except AuroraError as error:
            raise web.HTTPError(503, "%s", error) from None
        self.write(render("queue.html", queues=queues))


class _Next(_Handler):
    @web.authenticated
    def get(self) -> None:
        """Go to the pending answer after the page that the teacher is on, or back to the queue."""
        page = self.get_argument("depois", "")
        order = [
            standing.entries[n]
            for results in self.results()
            for n in range(len(results.assignment.questions))
            for standing in results.graded
            if n < len(standing.entries)
        ]
        exercise = self.get_argument("exercicio", "")
        here = (n for n, e in enumerate(order) if (e.page, e.question.exercise) == (page, exercise))
        start = next(here, -1) + 1
        ahead = (e for e in order[start:] + order[:start] if e.pending and e.page != page)
        if (entry := next(ahead, None)) is None:
            self.redirect("/revisao")
        else:
            self.redirect(
                f"/formgrader/submissions/{entry.page}/#exercicio-{entry.question.exercise}"
            )


_ROUTES: list[Any] = [
    ("/revisao", _Queue),
    ("/revisao/proxima", _Next),
    # formgrader's own handler here would run the configuration of any folder named in the address.
    ("/formgrader/?", web.RedirectHandler, {"url": "/formgrader/gradebook", "permanent": False}),
]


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
    _serve(settings, names, choose_port(port), browser=browser)
    signal.signal(signal.SIGINT, signal.default_int_handler)
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    with gradebook.open_gradebook(settings) as book:
        for name in names:
            publish(settings, results := gradebook.class_results(book, name), key=key)
            print(f"{name}: atualizei notas e devolutivas. {pending_notice(results, course.root)}")


def _serve(settings: Settings, names: list[str], port: int, *, browser: bool) -> None:
    token, root = secrets.token_hex(24), settings.course.root.resolve()
    config = server_config(root, port, token, "/revisao")
    config.ContentsManager.files_handler_class = None
    config.ServerApp.open_browser = browser
    server = _TeacherServer.instance(config=config)
    server.initialize(argv=[], find_extensions=False)
    application: web.Application = server.web_app
    application.add_handlers(".*$", _ROUTES)
    formgrader.mount(server, settings)
    exporter = HTMLExporter(config=formgrader_page())  # type: ignore[no-untyped-call]
    exporter.environment.globals["review_queue"] = True
    application.settings.update(
        nbgrader_exporter=exporter, aurora_course=settings, aurora_names=names
    )
    message = (
        f"A revisão está aberta neste endereço:\n\n  http://{HOST}:{port}/revisao?token={token}"
        "\n\nCada nota é gravada na hora. Para encerrar, aperte Ctrl+C."
    )
    server.io_loop.add_callback(print, message, flush=True)
    server.start()
