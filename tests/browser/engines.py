"""Firefox and WebKit, as Debian ships them. Playwright drives only its own builds of those two."""

import json
import os
import shutil
import subprocess
import time
from contextlib import contextmanager
from itertools import count
from pathlib import Path

import websocket
from selenium import webdriver
from selenium.webdriver.common.action_chains import ActionChains
from selenium.webdriver.webkitgtk.service import Service

from tests.browser.driver import TIMEOUT_MS, end, missing

# The middle of an element, once it stands still and nothing covers it: where a finger would land.
_SPOT = """(async () => {{
  const element = document.querySelector({0});
  if (!element) return null;
  element.scrollIntoView({{block: "center", behavior: "instant"}});
  const middle = ({{x, y, width, height}}) => [x + width / 2, y + height / 2].map(Math.round);
  const spot = middle(element.getBoundingClientRect());
  for (let n = 0; n < 4; n++) await new Promise(requestAnimationFrame);
  const still = `${{spot}}` === `${{middle(element.getBoundingClientRect())}}`;
  return still && element.contains(document.elementFromPoint(...spot)) ? spot : null;
}})()"""
_QUIET = {
    "app.normandy.enabled": False,
    "app.shield.optoutstudies.enabled": False,
    "app.update.disabledForTesting": True,
    "nimbus.rollouts.enabled": False,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "network.dns.forceResolve": "127.0.0.1",  # so that its own services stay on this machine
}


class Engine:
    """What the tests need of a browser. Each supplies `open`, `evaluate`, `tap` and `keys`."""

    def wait(self, expression):
        deadline = time.monotonic() + TIMEOUT_MS / 1000
        while not (found := self.evaluate(expression)):
            assert time.monotonic() < deadline, f"still false: {expression}"
            time.sleep(0.1)
        return found

    def see(self, selector):
        self.wait(f"Boolean(document.querySelector({json.dumps(selector)}))")

    def click(self, selector):
        self.tap(*self.wait(_SPOT.format(json.dumps(selector))))

    def type(self, selector, text):
        for _ in range(3):  # a figure that arrives may push the field from under the tap
            self.click(selector)
            if self.evaluate(f"document.activeElement.matches({json.dumps(selector)})"):
                break
        self.keys(text)


class WebKit(Engine):
    def __init__(self, driver):
        self.driver = driver

    def open(self, url):
        self.driver.get(url)

    def evaluate(self, expression):
        return self.driver.execute_script(f"return {expression}")

    def tap(self, x, y):
        actions = ActionChains(self.driver, duration=0).w3c_actions
        actions.pointer_action.move_to_location(x, y).click()
        actions.perform()

    def keys(self, text):
        self.driver.switch_to.active_element.send_keys(text)


class Firefox(Engine):
    """Speaks WebDriver BiDi, which Firefox has built in: Debian has no geckodriver."""

    def __init__(self, socket):
        self.socket, self.tickets = socket, count(1)
        self.send("session.new", capabilities={})
        self.context = self.send("browsingContext.getTree")["contexts"][0]["context"]

    def send(self, method, **params):
        ticket = next(self.tickets)
        self.socket.send(json.dumps({"id": ticket, "method": method, "params": params}))
        while (reply := json.loads(self.socket.recv())).get("id") != ticket:
            pass
        assert reply["type"] == "success", reply
        return reply["result"]

    def open(self, url):
        self.send("browsingContext.navigate", context=self.context, url=url, wait="complete")

    def evaluate(self, expression):
        reply = self.send(
            "script.evaluate",
            expression=f"Promise.resolve({expression}).then((v) => JSON.stringify(v ?? null))",
            target={"context": self.context},
            awaitPromise=True,
        )
        assert reply["type"] == "success", reply
        return json.loads(reply["result"]["value"])

    def tap(self, x, y):
        presses = [{"type": kind, "button": 0} for kind in ("pointerDown", "pointerUp")]
        self._perform("pointer", [{"type": "pointerMove", "x": x, "y": y}, *presses])

    def keys(self, text):
        self._perform("key", [{"type": k, "value": c} for c in text for k in ("keyDown", "keyUp")])

    def _perform(self, device, actions):
        source = {"type": device, "id": device, "actions": actions}
        self.send("input.performActions", context=self.context, actions=[source])


@contextmanager
def _running(command, **options):
    with subprocess.Popen(command, encoding="utf-8", **options) as process:
        try:
            yield process
        finally:
            end(process)


@contextmanager
def firefox(folder):
    program = shutil.which("firefox-esr") or missing("Debian's firefox-esr was not found")
    prefs = (f"user_pref({json.dumps(k)}, {json.dumps(v)});\n" for k, v in _QUIET.items())
    (folder / "user.js").write_text("".join(prefs), encoding="utf-8")
    command = [
        program,
        "--headless",
        "--profile",
        folder,
        "--remote-debugging-port=0",
        "about:blank",
    ]
    env = os.environ | {"HOME": str(folder)}
    with _running(command, env=env, stderr=subprocess.DEVNULL):
        server = folder / "WebDriverBiDiServer.json"
        deadline = time.monotonic() + TIMEOUT_MS / 1000
        while not (server.exists() and server.read_bytes().strip().endswith(b"}")):
            assert time.monotonic() < deadline, "Firefox did not start"
            time.sleep(0.1)
        address = "ws://{ws_host}:{ws_port}/session".format_map(json.loads(server.read_bytes()))
        socket = websocket.create_connection(address, TIMEOUT_MS / 1000, suppress_origin=True)
        yield Firefox(socket)
        socket.close()


@contextmanager
def webkit(folder):
    program, display = shutil.which("WebKitWebDriver"), shutil.which("Xvfb")
    if not (program and display):
        missing("Debian's webkit2gtk-driver and xvfb were not found")
    options = webdriver.WebKitGTKOptions()
    options.binary_location = str(max(Path("/usr/lib").glob("*/webkit2gtk-4*/MiniBrowser")))
    options.add_argument("--automation")
    xvfb = [display, "-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "1200x900x24"]
    with _running(xvfb, stdout=subprocess.PIPE) as screen:
        env = os.environ | {
            "DISPLAY": f":{screen.stdout.readline().strip()}",
            "HOME": str(folder),
            "WEBKIT_DISABLE_COMPOSITING_MODE": "1",
        }
        with webdriver.WebKitGTK(options=options, service=Service(program, env=env)) as driver:
            yield WebKit(driver)
