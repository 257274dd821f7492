"""How the panel's pages and decisions grow with the class.

    python benchmarks/panel.py [--small N] [--large N] [--rounds N]

Each class is the sample one, graded and served by `aurora teach` in a process of its own. The two
servers take turns, one request at a time, and each figure is a median. Every page is asked for
right after a decision, on a student and a page of the grid that change each round.
"""

import argparse
import re
import statistics
import subprocess
import sys
import time
from collections import defaultdict
from contextlib import ExitStack
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.parse import urlencode
from urllib.request import ProxyHandler, Request, build_opener

from autograder.demo import ASSIGNMENT, make_demo
from autograder.desk.desk import Desk
from autograder.panel.names import ref
from autograder.panel.screens.grid import PAGE

AURORA = [sys.executable, "-m", "autograder"]


class Served:
    def __init__(self, folder: Path, students: int, stack: ExitStack) -> None:
        archive = make_demo(folder, students)
        grading = [*AURORA, "grade", str(archive), "--course", str(folder)]
        subprocess.run(grading, check=True, stdout=subprocess.DEVNULL)
        self.people = [ref(person) for person in Desk(folder).term().people]
        command = [*AURORA, "teach", str(folder), "--no-browser"]
        process = subprocess.Popen(command, stdout=subprocess.PIPE, encoding="utf-8")
        stack.enter_context(process)
        stack.callback(process.kill)
        assert process.stdout
        address = next(line for line in process.stdout if "token=" in line)
        self.base, self.token = re.findall(r"(http://[^/]+)/.*token=(\w+)", address)[0]
        self.times: dict[str, list[float]] = defaultdict(list)
        self.time("first page", "/inicio")

    def time(self, what: str, path: str, **form: object) -> None:
        headers = {"Authorization": f"token {self.token}"}
        headers |= {"Accept": "application/json"} if form else {}
        request = Request(self.base + path, urlencode(form).encode() or None, headers)
        start = time.perf_counter()
        with build_opener(ProxyHandler({})).open(request) as response:
            response.read()
        self.times[what].append(time.perf_counter() - start)

    def round(self, number: int) -> None:
        student = f"/turma/{self.people[number * 37 % len(self.people)]}"
        form = {"tarefa": ASSIGNMENT, "prazo": f"{2030 + number}-03-10"}
        self.time("saving a decision", f"{student}/prazo", **form)
        self.time("a student's page", student)
        self.time("the class grid", f"/turma?pagina={1 + number % (len(self.people) // PAGE or 1)}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--small", type=int, default=200)
    parser.add_argument("--large", type=int, default=2000)
    parser.add_argument("--rounds", type=int, default=40)
    options = parser.parse_args()
    with TemporaryDirectory() as scratch, ExitStack() as stack:
        sizes = options.small, options.large
        served = [Served(Path(scratch, str(n)), size, stack) for n, size in enumerate(sizes)]
        for number in range(options.rounds):
            for one in served:
                one.round(number)
    print(f"{'':20}{sizes[0]:>10}{sizes[1]:>10}{'ratio':>8}")
    for what in served[0].times:
        small, large = (1000 * statistics.median(one.times[what]) for one in served)
        print(f"{what:20}{small:7.0f} ms{large:7.0f} ms{large / small:8.2f}")


if __name__ == "__main__":
    main()
