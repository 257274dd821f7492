"""A model server on loopback that speaks OpenAI's chat protocol, from a script."""

import json
import threading
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

SILENCE, HANG_UP = "silence", "hang up"


@dataclass
class Reply:
    body: object
    status: int = 200
    headers: dict = field(default_factory=dict)


def completion(text=None, *calls):
    """A reply with words, or with (tool, arguments) calls. Arguments in a string go as they are."""
    tool_calls = [
        {
            "id": f"call_{n}",
            "type": "function",
            "function": {"name": name, "arguments": a if isinstance(a, str) else json.dumps(a)},
        }
        for n, (name, a) in enumerate(calls)
    ]
    message = {"role": "assistant", "content": text, "tool_calls": tool_calls or None}
    choice = {"index": 0, "message": message, "finish_reason": "tool_calls" if calls else "stop"}
    head = {"id": "1", "object": "chat.completion", "created": 1, "model": "stand-in"}
    return Reply(head | {"choices": [choice]})


def calling(tool, **arguments):
    return completion(None, (tool, arguments))


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        self.server.received.append((self.path, self.headers, body))
        script = self.server.script
        reply = script.pop(0) if len(script) > 1 else script[0]
        self.server.asked.set()
        if reply == SILENCE:
            self.server.closing.wait()
        if reply in (SILENCE, HANG_UP):
            return
        data = reply.body if isinstance(reply.body, bytes) else json.dumps(reply.body).encode()
        self.send_response(reply.status)
        usual = {"Content-Type": "application/json", "Content-Length": len(data)}
        for name, value in (usual | reply.headers).items():
            self.send_header(name, value)
        self.end_headers()
        with suppress(ConnectionError):
            self.wfile.write(data)

    def log_message(self, *_):
        pass


@contextmanager
def serving(*script):
    """Give each reply in turn, and the last one for ever. `received` lists the requests."""
    with ThreadingHTTPServer(("127.0.0.1", 0), _Handler) as server:
        server.script, server.received = list(script), []
        server.asked, server.closing = threading.Event(), threading.Event()
        server.address = f"http://127.0.0.1:{server.server_port}"
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        try:
            yield server
        finally:
            server.closing.set()
            server.shutdown()
