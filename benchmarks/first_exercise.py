"""Time to the first live exercise, the next lesson's and the first "Conferir", and the bytes.

    python benchmarks/first_exercise.py [--baseline CHECKOUT] [--runs N] [--local]

Every run is a first visit to the self-study edition, in a new browser profile, over a simulated
20 Mbit/s link: to the site, and to the SCORM package in the frame of a bare player. The baseline is
the site of another checkout with its own `.venv`, and its runs alternate with this one's.
"""

import argparse
import gzip
import shutil
import statistics
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from functools import cache, partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from playwright.sync_api import sync_playwright

ROOT = Path(__file__).resolve().parents[1]
sys.path.insert(0, str(ROOT))

from tests.browser.driver import find_browser, serve  # noqa: E402

MOBILE_BYTES_PER_SECOND = 20e6 / 8
MOBILE_LATENCY = 0.05
TARGETS = {"from the link s": "target: 1", "first Conferir, from the link s": "target: 0.33"}
PLAYER = """<!doctype html><meta name="viewport" content="width=device-width"><script>
const held = { "cmi.core.student_id": "ana", "cmi.core.student_name": "Ana Exemplo" };
const done = () => "true";
window.API = { LMSInitialize: done, LMSCommit: done, LMSFinish: done,
  LMSGetValue: (name) => held[name] ?? "", LMSSetValue: done };
</script><iframe src="pacote/index.html" style="width: 100%; height: 90vh"></iframe>"""


class MobileHost(SimpleHTTPRequestHandler):
    """A host that gzips, as public ones do, behind one slow link that all requests share."""

    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True
    link = threading.Lock()
    # Counted here and in full as each begins, so that a worker's or an unfinished one counts too.
    sizes: list[int] = []  # noqa: RUF012

    def log_message(self, *args):
        pass

    def handle(self):
        with suppress(ConnectionError):  # the browser may drop a request
            super().handle()

    def do_GET(self):
        path = Path(self.translate_path(self.path))
        path = path / "index.html" if path.is_dir() else path
        time.sleep(MOBILE_LATENCY)
        if not path.is_file():
            return self.send_error(404)
        body = compressed(path)
        self.sizes.append(len(body))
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
def hosted(site: Path) -> Iterator[str]:
    for path in filter(Path.is_file, site.rglob("*")):
        compressed(path)  # ahead of time, as a host would
    server = ThreadingHTTPServer(("127.0.0.1", 0), partial(MobileHost, directory=site.parent))
    threading.Thread(target=server.serve_forever, daemon=True).start()
    yield f"http://127.0.0.1:{server.server_port}/{site.name}/"
    server.shutdown()
    server.server_close()


def first_visit(browser, url: str) -> dict[str, float]:
    context = browser.new_context(viewport={"width": 390, "height": 844}, has_touch=True)
    context.set_default_timeout(120_000)
    page = context.new_page()

    def seconds_to(exercise: str, link) -> float:
        link.scroll_into_view_if_needed()
        started = time.perf_counter()
        link.tap()
        live = f"document.querySelector('[data-exercise={exercise}] .aurora-status')"
        page.wait_for_function(live, polling=20)
        return time.perf_counter() - started

    MobileHost.sizes.clear()
    opened = time.perf_counter()
    page.goto(url)
    page = page.frames[-1]
    first = seconds_to("classificacao", page.get_by_role("link", name="Começar o curso"))
    figures = {"first s": first, "from the link s": time.perf_counter() - opened}
    if sizes := list(MobileHost.sizes):
        figures |= {"MB": sum(sizes) / 1e6, "largest MB": max(sizes) / 1e6}
    figures["next s"] = seconds_to("permissoes", page.get_by_role("link", name="Passo 2").last)
    for part in ("item", "option"):
        page.locator(f"[data-exercise] [data-{part}]").first.tap()
    page.get_by_role("button", name="Conferir").tap()
    page.wait_for_selector("[data-exercise] .aurora-marks")
    figures["first Conferir, from the link s"] = time.perf_counter() - opened
    context.close()
    return figures


def local_visit(browser, folder: Path) -> dict[str, float]:
    started = time.perf_counter()
    with serve(folder) as server:
        listening = time.perf_counter() - started
        return {**first_visit(browser, server.url), "server start s": listening}


def build(checkout: Path, site: Path, *options: str) -> Path:
    venv = [checkout / ".venv" / name for name in ("bin/python", "Scripts/python.exe")]
    python = sys.executable if checkout == ROOT else next(filter(Path.exists, venv), None)
    if python is None:
        sys.exit(f"{checkout} has no .venv: run its start.py once.")
    command = [python, "-m", "autograder", "site", site, *options]
    subprocess.run(command, cwd=checkout, check=True, stdout=subprocess.DEVNULL)
    return site


def in_a_player(package: Path) -> Path:
    shutil.unpack_archive(package, (folder := package.with_suffix("")) / "pacote")
    (folder / "index.html").write_text(PLAYER, encoding="utf-8")
    return folder


def report(name: str, runs: list[dict[str, float]]) -> dict[str, float]:
    medians = {key: statistics.median(run[key] for run in runs) for key in runs[0]}
    print(f"{name}:", "; ".join(f"{key} {value:.2f}" for key, value in medians.items()), flush=True)
    return medians


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--baseline", type=Path)
    parser.add_argument("--runs", type=int, default=3)
    parser.add_argument("--local", action="store_true", help="time `aurora study` too")
    options = parser.parse_args()
    print(f"Medians of {options.runs}.")
    with ExitStack() as stack:
        scratch = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        graded = build(ROOT, scratch / "graded.zip", "--scorm", "--graded")
        print(f"Graded package: {graded.stat().st_size / 1e6:.2f} MB (target: 10).")
        sites = {
            "site": build(ROOT, scratch / "site"),
            "package": in_a_player(build(ROOT, scratch / "package.zip", "--scorm")),
        }
        if options.baseline:
            sites["baseline"] = build(options.baseline.resolve(), scratch / "baseline")
        urls = {name: stack.enter_context(hosted(site)) for name, site in sites.items()}
        playwright = stack.enter_context(sync_playwright())
        browser = playwright.chromium.launch(executable_path=find_browser())
        runs = range(options.runs)
        visits = [{name: first_visit(browser, url) for name, url in urls.items()} for _ in runs]
        medians = {name: report(name, [visit[name] for visit in visits]) for name in urls}
        if old := medians.pop("baseline", None):
            for name, now in medians.items():
                for key, target in TARGETS.items():
                    print(f"{name}, {key}: {now[key] / old[key]:.2f} of the baseline's ({target}).")
        print("Targets for the first exercise: 1 MB in all, and 0.3 MB for the largest file.")
        if options.local:
            report("aurora study", [local_visit(browser, scratch / f"curso{n}") for n in runs])
        browser.close()


if __name__ == "__main__":
    main()
