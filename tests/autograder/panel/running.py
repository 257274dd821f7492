"""A running panel, and a client that uses its forms as a browser would."""

import json
import re
import subprocess
import time
from dataclasses import dataclass
from html import unescape
from http.cookiejar import CookieJar
from urllib.error import HTTPError
from urllib.parse import urlencode
from urllib.request import HTTPCookieProcessor, ProxyHandler, Request, build_opener

from tests.autograder import classroom as room
from tests.browser.driver import Server


class Running(Server):
    @property
    def base(self):
        return re.match(r"http://[^/]+", self.url)[0]


def start(*arguments, **options):
    command = [*room.AURORA, *map(str, arguments), "--no-browser"]
    process = subprocess.Popen(command, stdout=subprocess.PIPE, encoding="utf-8", **options)
    server = Running(None, "", process)
    try:
        server.url = next(line.strip() for line in process.stdout if "token=" in line)
    except BaseException:
        server.stop()
        raise
    return server


@dataclass
class Reply:
    status: int
    url: str
    content: bytes

    @property
    def html(self):
        return self.content.decode()

    @property
    def text(self):
        return " ".join(unescape(re.sub(r"<[^>]*>", " ", self.html)).split())

    @property
    def json(self):
        return json.loads(self.content)

    def value(self, name):
        """The first hidden field of this name."""
        return unescape(re.search(rf'name="{name}" value="([^"]*)"', self.html)[1])


class Client:
    def __init__(self, server, token=True):
        self.base, self.jar = server.base, CookieJar()
        self.opener = build_opener(ProxyHandler({}), HTTPCookieProcessor(self.jar))
        self.first = self.get(server.url.removeprefix(self.base)) if token else None

    def send(self, method, path, body=None, xsrf=True, **headers):
        if xsrf:
            headers["X-XSRFToken"] = next((c.value for c in self.jar if c.name == "_xsrf"), "")
        body = json.dumps(body).encode() if isinstance(body, dict) else body
        try:
            response = self.opener.open(Request(self.base + path, body, headers, method=method))
        except HTTPError as refusal:
            response = refusal
        with response:
            return Reply(response.status, response.url, response.read())

    def get(self, path, **query):
        return self.send("GET", f"{path}?{urlencode(query)}" if query else path)

    def post(self, path, **fields):
        return self.followed(self.send("POST", path, urlencode(fields, doseq=True).encode()))

    def followed(self, reply):
        """Wait for any long work that a form started."""
        while 'id="job"' in reply.html:
            time.sleep(0.05)
            reply = self.get(reply.url.removeprefix(self.base))
        return reply

    def upload(self, batch, files, **query):
        for number, (name, content) in enumerate(files.items(), 1):
            place = urlencode({"lote": batch, "numero": number, "nome": name} | query)
            reply = self.send("PUT", f"/api/arquivo?{place}", room.as_bytes(content))
        return reply

    def open(self, course):
        assert self.post("/cursos/abrir", pasta=course.root).status == 200
