"""An LMS on loopback whose player is scorm-again, with the habits of Moodle that the package meets.

Its addresses change at each upload, its player's page shows what it has stored, its API starts
only once, and a commit says "true" whether or not it arrived.
"""

import io
import json
import threading
from contextlib import contextmanager, suppress
from datetime import datetime
from functools import partial
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from mimetypes import guess_type
from urllib.parse import unquote, urlsplit
from zipfile import ZipFile

from tests.autograder.moodle_report import as_text, table

NAMES = {"ana": "Ana Exemplo", "ana2": "Ana Exemplo", "joao": "João D'Amostra"}

PLAYER = """<!doctype html><html lang="pt-BR"><title>Curso</title>
<meta name="viewport" content="width=device-width"><body style="margin: 0">
<script src="/player.js"></script><script>
const given = {given};
window.API = new Scorm12API({{ logLevel: 5 }});
API.loadFromFlattenedJSON(given);
const [set, changed] = [API.LMSSetValue.bind(API), {{}}];
API.LMSSetValue = (name, value) => {{
  const most = name === "cmi.suspend_data" ? {most_suspended} : {most};
  const done = value.length > most ? "false" : set(name, value);
  if (done === "true" && given[name] !== value) changed[name] = given[name] = value;
  return done;
}};
const initialize = API.LMSInitialize.bind(API);
API.LMSInitialize = (given) => {{
  API.LMSInitialize = () => {{ throw new TypeError("started twice"); }};
  return initialize(given);
}};
API.LMSCommit = API.LMSFinish = () => {{
  const body = JSON.stringify([given["cmi.core.student_id"], changed]);
  for (const name in changed) delete changed[name];
  const request = new XMLHttpRequest();
  request.open("POST", "/commit", false);
  try {{ request.send(body); }} catch {{ navigator.sendBeacon("/commit", body); }}
  return "true";
}};
</script><iframe title="Curso" src="{launch}"
  style="width: 100%; height: 95vh; border: 0"></iframe>"""


class School:
    """With `moodle` off it is some other LMS. `losing` drops commits, and nothing else."""

    def __init__(self, player, moodle=True, most=64_000, most_suspended=64_000):
        self.player, self.moodle, self.losing = player, moodle, False
        self.limits = {"most": most, "most_suspended": most_suspended}
        self.url, self.files, self.uploads = "", {}, 0
        self.stored = {login: {} for login in NAMES}

    def upload(self, package):
        with ZipFile(io.BytesIO(package.read_bytes())) as zipped:
            self.files = {name: zipped.read(name) for name in zipped.namelist()}
        self.uploads += 1

    @property
    def content(self):
        place = "pluginfile.php/7/mod_scorm/content" if self.moodle else "pacotes"
        return f"/{place}/{self.uploads}/"

    def launch(self, page, login):
        """Log in and open the activity. Gives the course's frame."""
        page.context.add_cookies([{"name": "login", "value": login, "url": self.url}])
        page.goto(f"{self.url}/mod/scorm/player.php")
        frame = page.locator("iframe").element_handle().content_frame()
        frame.wait_for_selector("[data-ready], dialog")
        return frame

    def report(self):
        def row(login, stored):
            names = [name for name in stored if name.endswith(".student_response")]
            responses = [
                stored[f"cmi.interactions.{n}.student_response"] for n in range(len(names))
            ]
            email = f"{login}@example.invalid"
            return NAMES[login], email, int(bool(stored)), datetime.now(), responses

        return as_text(table([row(*each) for each in self.stored.items()]))


class _Handler(BaseHTTPRequestHandler):
    def __init__(self, school, *args):
        self.school = school
        with suppress(ConnectionError):
            super().__init__(*args)

    def do_GET(self):
        school, path = self.school, unquote(urlsplit(self.path).path)
        if not (login := self.headers.get("Cookie", "").removeprefix("login=")):
            return self.reply(b"Entre") if path == "/login" else self.reply(to="/login")
        if path == "/player.js":
            return self.reply(school.player.read_bytes(), "text/javascript")
        if path == "/mod/scorm/loadSCO.php":
            return self.reply(to=f"{school.content}index.html")
        if path == "/mod/scorm/player.php":
            given = {"cmi.core.student_id": login, "cmi.core.student_name": NAMES[login]}
            given = json.dumps(given | school.stored[login], separators=(",", ":"))
            own = "/mod/scorm/loadSCO.php?attempt=1"
            launch = own if school.moodle else f"{school.content}index.html"
            return self.reply(PLAYER.format(given=given, launch=launch, **school.limits).encode())
        if (name := path.removeprefix(school.content)) not in school.files:
            return self.send_error(404)
        known = not name.endswith((".mjs", ".wasm"))
        return self.reply(school.files[name], (known and guess_type(name)[0]) or "text/plain")

    def do_POST(self):
        login, changed = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        if self.headers.get("Cookie") == f"login={login}" and not self.school.losing:
            self.school.stored[login] |= changed
        self.reply()

    def reply(self, body=b"", kind="text/html; charset=utf-8", to=None):
        self.send_response(303 if to else 200)
        self.send_header(*(("Location", to) if to else ("Content-Type", kind)))
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *args):
        pass


@contextmanager
def running(school):
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(_Handler, school)) as server:
        server.socket.listen(64)
        school.url = f"http://127.0.0.1:{server.server_port}"
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield school
        finally:
            server.shutdown()
