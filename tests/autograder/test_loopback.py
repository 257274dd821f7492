"""The server that `study` and `teach` share."""

import subprocess
import sys

BUSY_AT_THE_END = """
import asyncio, pathlib
import anyio.to_thread
from autograder.loopback import LoopbackServer, server_config

server = LoopbackServer.instance(config=server_config(pathlib.Path(), 0, "segredo", "/"))
server.initialize(argv=[], find_extensions=False)

async def request():
    await anyio.to_thread.run_sync(int)  # as reading a notebook does
    server.stop()
    await asyncio.Event().wait()

server.io_loop.add_callback(request)
server.start()
"""


def test_it_ends_though_a_request_is_under_way(tmp_path):
    command = [sys.executable, "-c", BUSY_AT_THE_END]
    ended = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, timeout=60)
    assert (ended.returncode, ended.stderr) == (0, "")
