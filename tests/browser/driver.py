"""Doing in a browser what a student does, by mouse, by touch or by keyboard alone."""

import os
import re
import shutil
import subprocess
import sys
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from importlib import import_module
from pathlib import Path

import pytest
from playwright.sync_api import expect

TIMEOUT_MS = 60_000
BROWSERS = (
    "chromium-headless-shell",  # Debian's Chromium without its own interface, which starts faster
    "google-chrome",
    "chromium",
    "chromium-browser",
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
    r"C:\Program Files\Google\Chrome\Application\chrome.exe",
    r"C:\Program Files (x86)\Microsoft\Edge\Application\msedge.exe",
)


def find_browser():
    chosen = os.environ.get("AURORA_BROWSER")
    return next(filter(None, map(shutil.which, [chosen] if chosen else BROWSERS)), None)


def missing(reason):
    """Skip a test that lacks a tool. In CI, that is a failure."""
    (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)


def end(process):
    """Stop someone else's program. Stock Jupyter never exits if it is stopped during a request."""
    process.terminate()
    with suppress(subprocess.TimeoutExpired):
        process.communicate(timeout=10)
    process.kill()


@dataclass
class Server:
    """A running `aurora study`. `url` is the start page, with the token."""

    folder: Path
    url: str
    process: subprocess.Popen

    def address(self, path, view="notebooks"):
        base, token = re.match(r"(http://[^/]+)/.*token=(\w+)", self.url).groups()
        return f"{base}/{view}/{path}?token={token}"

    def open(self, page, path, view="notebooks"):
        """Open a notebook, in the simple view or in "lab/tree", and wait for its widgets."""
        page.goto(self.address(path, view))
        wait_live(page)

    def stop(self):
        self.process.terminate()
        try:
            self.process.wait(30)
        finally:
            self.process.kill()
            self.process.stdout.close()


@contextmanager
def serve(folder, graded=False, port=0):
    command = [
        sys.executable,
        "-m",
        "autograder",
        "study",
        folder,
        "--no-browser",
        f"--port={port}",
    ]
    process = subprocess.Popen(
        command + ["--graded"] * graded, stdout=subprocess.PIPE, encoding="utf-8"
    )
    server = Server(Path(folder), "", process)
    try:
        server.url = next((line.strip() for line in process.stdout if "token=" in line), "")
        assert server.url, "aurora study ended before it printed its address"
        yield server
    finally:
        server.stop()


def wait_live(page):
    """Wait until the kernel is idle and every answer cell shows its widget."""
    page.wait_for_selector('[data-kernel="ready"]', timeout=2 * TIMEOUT_MS)
    page.wait_for_function(
        """() => {
          if (!window.jupyterapp) return true;
          const panel = window.jupyterapp.shell.currentWidget;
          const answers = panel.content.widgets.filter(
            (cell) => cell.model.sharedModel.getSource().includes("aurora.answer("));
          return panel.sessionContext.session?.kernel?.status === "idle"
            && answers.every((cell) => cell.node.querySelector(".aurora"));
        }"""
    )


def widget(page, exercise):
    return page.locator(f'.aurora[data-exercise="{exercise}"]')


def wait_saved(page, exercise):
    expect(widget(page, exercise).locator(".aurora-status")).to_have_attribute(
        "data-state", "saved"
    )


class Pointer:
    def __init__(self, page, touch=False):
        self.page, self.touch = page, touch

    def press(self, target):
        target.tap() if self.touch else target.click()

    def choose(self, group, value):
        self.press(self.radio(group, value))

    def toggle(self, checkbox):
        self.press(checkbox)

    def select(self, target, text):
        target.select_option(text)

    def type(self, target, text):
        self.press(target)
        target.fill(text)

    @staticmethod
    def radio(group, value):
        values = group.locator("input").evaluate_all("all => all.map((input) => input.value)")
        return group.locator("input").nth(values.index(value))


class Keyboard(Pointer):
    """Reaches every control with Tab or Shift+Tab, from wherever the focus is."""

    def reach(self, target):
        direction = """(node) => node.contains(document.activeElement) ? null
          : node.compareDocumentPosition(document.activeElement) & Node.DOCUMENT_POSITION_FOLLOWING
          ? "Shift+Tab" : "Tab" """
        handle = target.element_handle()
        for _ in range(200):
            if (key := handle.evaluate(direction)) is None:
                return
            self.page.keyboard.press(key)
        raise AssertionError(f"Tab never reaches {target}")

    def press(self, target):
        self.reach(target)
        self.page.keyboard.press("Enter")

    def choose(self, group, value):
        self.reach(group)
        radio = self.radio(group, value)
        self.page.keyboard.press("Space")
        self._arrow_until(radio.is_checked)

    def toggle(self, checkbox):
        self.reach(checkbox)
        self.page.keyboard.press("Space")

    def select(self, target, text):
        self.reach(target)
        if target.input_value() != text:
            self.page.keyboard.press("Home")
        self._arrow_until(lambda: target.input_value() == text)

    def type(self, target, text):
        self.reach(target)
        self.page.keyboard.press("ControlOrMeta+a")
        self.page.keyboard.type(text[:30])
        self.page.keyboard.insert_text(text[30:])

    def _arrow_until(self, done):
        for _ in range(20):
            if done():
                return
            self.page.keyboard.press("ArrowDown")
        raise AssertionError("the arrow keys never reach the option")


def answer(page, exercise, value, how="mouse"):
    """Enter an answer through the exercise's widget, and wait until it says that it is saved.

    A kind that `_ENTER` lacks brings its own `enter`, in tests/browser/entering/<kind>.py.
    """
    hands = Keyboard(page) if how == "keyboard" else Pointer(page, touch=how == "touch")
    root = widget(page, exercise)
    root.wait_for()
    kind = root.get_attribute("data-kind")
    enter = _ENTER.get(kind) or import_module(f"tests.browser.entering.{kind}").enter
    enter(hands, root, value)
    wait_saved(page, exercise)


def _choice(hands, root, value):
    for item, option in value.items():
        hands.choose(root.locator(f'[data-item="{item}"]'), option)


def _table(hands, root, value):
    for row, picks in value.items():
        _choice(hands, root.locator(f'[data-row="{row}"]'), picks)


def _matching(hands, root, value):
    for item, option in value.items():
        hands.press(root.locator(f'[data-item="{item}"]'))
        hands.press(root.locator(f'[data-option="{option}"]'))


def _ordering(hands, root, value):
    for place, item in enumerate(value):
        order = root.locator("li[data-item]").evaluate_all(
            "all => all.map((li) => li.dataset.item)"
        )
        for _ in range(order.index(item) - place):
            hands.press(root.locator(f'[data-item="{item}"] [data-step="-1"]'))
    if (keep := root.get_by_role("button", name="Manter esta ordem")).is_visible():
        hands.press(keep)


def _text(hands, root, value):
    hands.type(root.locator('[data-field="text"]'), value)


def _register(hands, root, value):
    for name, text in value.items():
        enter = hands.type if name == "evidencia" else hands.select
        enter(root.locator(f'[data-field="{name}"]'), text)


def _simulation(hands, root, value):
    for row in value:
        _register(hands, root, {k: row[k] for k in ("acao_proposta", "permissao", "aprovacao")})
        decision = "block" if row["decisao"] == "não executar" else "execute"
        hands.press(root.locator(f'[data-do="{decision}"]'))
        hands.choose(root.locator('[data-field="evidencia"]'), row["evidencia"])
        _register(hands, root, {k: row[k] for k in ("acao_executada", "estado")})
        hands.press(root.locator('[data-do="record"]'))


_ENTER = {
    "choice": _choice,
    "table": _table,
    "matching": _matching,
    "ordering": _ordering,
    "fill": _text,
    "text": _text,
    "register": _register,
    "simulation": _simulation,
}
