"""Chromium and axe-core. Where either is missing its tests are skipped, and in CI they fail."""

import shutil
import subprocess

import pytest
from filelock import FileLock
from playwright.sync_api import expect, sync_playwright

from autograder.course import bundled
from tests.browser.driver import TIMEOUT_MS, find_browser, missing

AXE_VERSION = "4.14.1"
WCAG_21_AA = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa"]

expect.set_options(timeout=TIMEOUT_MS)


@pytest.fixture(scope="module")
def browser():
    """One for each module: Playwright's event loop would break other tests' `asyncio.run`."""
    path = find_browser() or missing("no Chromium or Chrome was found")
    with sync_playwright() as playwright:
        launched = playwright.chromium.launch(executable_path=path)
        yield launched
        launched.close()


@pytest.fixture
def page(browser):
    context = browser.new_context(viewport={"width": 1100, "height": 900}, locale="pt-BR")
    context.set_default_timeout(TIMEOUT_MS)
    yield context.new_page()
    context.close()


@pytest.fixture(scope="session")
def axe():
    """A function that lists the WCAG 2.1 AA violations in part of a page."""
    folder = bundled() / "build" / f"axe-{AXE_VERSION}"
    script = folder / "node_modules/axe-core/axe.min.js"
    folder.mkdir(parents=True, exist_ok=True)
    with FileLock(folder / "lock"):
        if not script.exists():
            npm = shutil.which("npm") or missing("npm is needed to fetch axe-core")
            options = ["--no-save", "--no-audit", "--no-fund", "--ignore-scripts"]
            command = [npm, "install", *options, "--prefix", folder, f"axe-core@{AXE_VERSION}"]
            subprocess.run(command, check=True)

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
