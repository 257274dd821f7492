"""Time to the first live exercise, and the bytes that it takes, locally and on the static site.

    python benchmarks/first_exercise.py [--runs N]

Every run is a first visit: a new browser profile, and locally a new server and kernel. The clock
starts at the tap on "Começar o curso". The bytes include the start page.
"""

import argparse
import gzip
import statistics
import sys
import tempfile
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cache, partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from playwright.sync_api import sync_playwright

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))

from autograder.course import bundled
from autograder.editions.site.build import build_site
from tests.browser.driver import find_browser, serve

MOBILE_BYTES_PER_SECOND = 20e6 / 8
MOBILE_LATENCY = 0.05


class Host(SimpleHTTPRequestHandler):
    """A static host that compresses nothing, on a link as fast as the machine."""

    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def log_message(self, *args):
        pass

    def handle(self):
        with suppress(ConnectionError):  # the browser may drop a request
            super().handle()


class MobileHost(Host):
    """A host that gzips, as public ones do, behind one slow link that all requests share."""

    link = threading.Lock()

    def do_GET(self):
        path = Path(self.translate_path(self.path))
        path = path / "index.html" if path.is_dir() else path
        time.sleep(MOBILE_LATENCY)
        if not path.is_file():
            return self.send_error(404)
        body = compressed(path)
        self.send_response(200)
        self.send_header("Content-Type", self.guess_type(path))
        self.send_header("Content-Encoding", "gzip")
        self.send_header("Content-Length", str(len(body)))
        self.send_header("Cache-Control", "max-age=600")
        self.end_headers()
        for start in range(0, len(body), 32_768):
            chunk = body[start : start + 32_768]
            with self.link:
                time.sleep(len(chunk) / MOBILE_BYTES_PER_SECOND)
            self.wfile.write(chunk)
        return None


@cache
def compressed(path: Path) -> bytes:
    return gzip.compress(path.read_bytes(), 6)


@contextmanager
def hosted(site: Path, handler: type[Host]) -> Iterator[str]:
    server = ThreadingHTTPServer(("127.0.0.1", 0), partial(handler, directory=site.parent))
    threading.Thread(target=server.serve_forever, daemon=True).start()
    yield f"http://127.0.0.1:{server.server_port}/{site.name}/"
    server.shutdown()
    server.server_close()


def first_visit(browser, url: str) -> dict[str, float]:
    context = browser.new_context(viewport={"width": 390, "height": 844}, has_touch=True)
    context.set_default_timeout(120_000)
    page, finished = context.new_page(), []
    context.on("requestfinished", lambda request: finished.append(request))
    page.goto(url)
    link = page.get_by_role("link", name="Começar o curso")
    link.wait_for()
    started = time.perf_counter()
    link.tap()
    shown = "(selector) => document.querySelector(selector)"
    page.wait_for_function(shown, arg="#course-preview h1, .jp-RenderedMarkdown h1", polling=20)
    text = time.perf_counter() - started
    page.wait_for_function(shown, arg="[data-exercise] .aurora-status", polling=20)
    live = time.perf_counter() - started
    sizes = [request.sizes() for request in list(finished) if request.url.startswith("http")]
    size = sum(each["responseBodySize"] + each["responseHeadersSize"] for each in sizes)
    context.close()
    return {"text s": text, "live s": live, "MB": size / 1e6}


def local_visit(browser, folder: Path) -> dict[str, float]:
    started = time.perf_counter()
    with serve(folder) as server:
        listening = time.perf_counter() - started
        return {**first_visit(browser, server.url), "server start s": listening}


def report(name: str, runs: list[dict[str, float]]) -> None:
    figures = (f"{statistics.median(run[key] for run in runs):5.1f} {key}" for key in runs[0])
    print(f"{name:32}", *figures, sep="  ", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=3)
    runs = range(parser.parse_args().runs)
    print(f"Medians of {len(runs)}. Targets: live in 5 s locally; 15 s and 30 MB on the site.")
    with tempfile.TemporaryDirectory() as scratch, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=find_browser())
        report("aurora study", [local_visit(browser, Path(scratch, f"curso{n}")) for n in runs])
        for name, graded in (("graded", True), ("self-study", False)):
            build_site(site := Path(scratch, name), bundled(), graded=graded)
            with hosted(site, Host) as url:
                report(f"{name} site, no gzip", [first_visit(browser, url) for _ in runs])
        for path in filter(Path.is_file, site.rglob("*")):
            compressed(path)  # ahead of time, as a host would
        with hosted(site, MobileHost) as url:
            report("self-study site, gzip, 20 Mbit/s", [first_visit(browser, url) for _ in runs])
        browser.close()


if __name__ == "__main__":
    main()
