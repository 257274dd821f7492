"""A running `aurora review`."""

import subprocess

from tests.autograder import classroom as room
from tests.browser.driver import Server


def start_review(course):
    command = [*room.AURORA, "review", "--course", course.root, "--no-browser"]
    process = subprocess.Popen(command, stdout=subprocess.PIPE, encoding="utf-8")
    server = Server(course.root, "", process)
    try:
        server.url = next(line.strip() for line in process.stdout if "token=" in line)
    except BaseException:
        server.stop()
        raise
    return server
