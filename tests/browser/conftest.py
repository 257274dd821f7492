"""Chromium, axe-core and the site. A missing tool skips its tests, and in CI fails them."""

import shutil
import subprocess

import pytest
from filelock import FileLock
from playwright.sync_api import expect, sync_playwright

from autograder.course import bundled
from tests.browser.driver import TIMEOUT_MS, find_browser, missing
from tests.browser.hosting import hosting

AXE_VERSION = "4.14.1"
SCORM_AGAIN_VERSION = "3.4.3"
WCAG_21_AA = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa"]
# A test's page lives for seconds, so the optimising compilers cost more than they save.
BRIEF_PAGES = [
    "--disable-gpu",
    "--js-flags=--no-turbofan --no-maglev --no-wasm-tier-up --no-wasm-dynamic-tiering",
]

expect.set_options(timeout=TIMEOUT_MS)


@pytest.fixture(scope="module")
def browser():
    """One for each module: Playwright's event loop would break other tests' `asyncio.run`."""
    path = find_browser() or missing("no Chromium or Chrome was found")
    with sync_playwright() as playwright:
        launched = playwright.chromium.launch(executable_path=path, args=BRIEF_PAGES)
        yield launched
        launched.close()


@pytest.fixture
def page(browser):
    context = browser.new_context(viewport={"width": 1100, "height": 900}, locale="pt-BR")
    context.set_default_timeout(TIMEOUT_MS)
    yield context.new_page()
    context.close()


@pytest.fixture(scope="session")
def host(tmp_path_factory):
    with hosting(tmp_path_factory.mktemp("host")) as running:
        yield running


@pytest.fixture(scope="session")
def graded_site(host):
    return host.publish("nota", graded=True)


@pytest.fixture(scope="session")
def study_site(host):
    return host.publish("livre", graded=False)


@pytest.fixture
def phone(browser, host):
    """A page on a phone. The test fails if it throws an error, or turns to another host."""
    context = browser.new_context(
        viewport={"width": 390, "height": 844},
        has_touch=True,
        is_mobile=True,
        locale="pt-BR",
        # Any other address ends at the host, which forwards nothing. A route would stop caching.
        proxy={"server": host.url, "bypass": "127.0.0.1"},
    )
    context.set_default_timeout(TIMEOUT_MS)
    requested, faults = [], []
    context.on("request", lambda request: requested.append(request.url.removeprefix("blob:")))
    context.on("weberror", lambda error: faults.append(error.error))
    host.served.clear()
    host.dropped.clear()
    yield context.new_page()
    context.close()
    host.dropping.clear()
    host.headers.clear()
    assert faults + [url for url in requested if not url.startswith((host.url, "data:"))] == []


def from_npm(package, version, file):
    """Fetch a package once, and give the path of one of its files."""
    folder = bundled() / "build" / f"{package}-{version}"
    path = folder / "node_modules" / package / file
    folder.mkdir(parents=True, exist_ok=True)
    with FileLock(folder / "lock"):
        if not path.exists():
            npm = shutil.which("npm") or missing(f"npm is needed to fetch {package}")
            options = ["--no-save", "--no-audit", "--no-fund", "--ignore-scripts"]
            command = [npm, "install", *options, "--prefix", folder, f"{package}@{version}"]
            subprocess.run(command, check=True)
    return path


@pytest.fixture(scope="session")
def scorm_again():
    """The script of a SCORM 1.2 player that isn't ours."""
    return from_npm("scorm-again", SCORM_AGAIN_VERSION, "dist/scorm12.min.js")


@pytest.fixture(scope="session")
def axe():
    """A function that lists the WCAG 2.1 AA violations in part of a page."""
    script = from_npm("axe-core", AXE_VERSION, "axe.min.js")

    def violations(page, selector="html"):
        if not page.evaluate("'axe' in window"):
            page.evaluate(script.read_text(encoding="utf-8") + ";0")
        report = page.evaluate(
            "([selector, tags]) => axe.run(selector, {runOnly: tags})", [selector, WCAG_21_AA]
        )
        return [
            f"{violation['id']}: {node['html'][:200]} {node.get('failureSummary')}"
            for violation in report["violations"]
            for node in violation["nodes"]
        ]

    return violations
