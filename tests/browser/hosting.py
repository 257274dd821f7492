"""A static web host on loopback, which a test can make fail."""

import threading
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from autograder.course import bundled
from autograder.editions.site.build import build_site


@dataclass(frozen=True)
class Site:
    folder: Path
    url: str

    def lesson(self, path):
        return f"{self.url}notebooks/index.html?path={path}"


@dataclass
class Host:
    """`dropping` holds parts of addresses that are hung up on: "/" takes the whole host down."""

    root: Path
    url: str = ""
    dropping: set = field(default_factory=set)
    headers: dict = field(default_factory=dict)
    dropped: list = field(default_factory=list)
    served: list = field(default_factory=list)

    def publish(self, name, course=None, *, graded):
        build_site(self.root / "turma" / name, course or bundled(), graded=graded)
        return Site(self.root / "turma" / name, f"{self.url}/turma/{name}/")


class _Handler(SimpleHTTPRequestHandler):
    def __init__(self, host, *args):
        self.host = host
        with suppress(ConnectionError):  # the browser may drop a request too
            super().__init__(*args, directory=host.root)

    def do_GET(self):
        if any(part in self.path for part in tuple(self.host.dropping)):
            self.host.dropped.append(self.path)
        else:
            self.host.served.append(self.path)
            super().do_GET()

    def send_head(self):
        del self.headers["If-Modified-Since"]  # two builds may fall within one second
        return super().send_head()

    def end_headers(self):
        self.send_header(
            "Cache-Control", "no-store"
        )  # what opens offline must be the course's doing
        for header in self.host.headers.items():
            self.send_header(*header)
        super().end_headers()

    def log_message(self, *args):
        pass


class _Server(ThreadingHTTPServer):
    request_queue_size = 64


@contextmanager
def hosting(root):
    host = Host(root)
    with _Server(("127.0.0.1", 0), partial(_Handler, host)) as server:
        host.url = f"http://127.0.0.1:{server.server_port}"
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield host
        finally:
            server.shutdown()
