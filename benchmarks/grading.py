"""`aurora grade` beside unconfigured nbgrader, on the sample class. Needs Linux or macOS.

    python benchmarks/grading.py [--baseline DIR] [--stock-students N] [--large N] [--bombs]

Each command is timed whole, as a new process on a fresh course folder. nbgrader's time for 200
students is extrapolated from a few, counting its start-up once. `--baseline` is an earlier
checkout, installed in its own `.venv`, which grades the same zip. Our two short runs are medians.
"""

import argparse
import csv
import json
import os
import subprocess
import sys
import time
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZIP_DEFLATED, ZipFile

from autograder.course import Course
from autograder.demo import ASSIGNMENT, make_demo
from autograder.editions.init import init_course

CLASS = 200
LATE = ("Zuleica Tardia", "Zacarias Demorado", "Zenaide Atrasada", "Zé Vagaroso", "Zilda Lenta")
ENVIRONMENT = {
    name: value for name, value in os.environ.items() if name != "PYTHONDONTWRITEBYTECODE"
}
ENVIRONMENT["PATH"] = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])


@dataclass(frozen=True)
class Cost:
    seconds: float
    cpu: float
    megabytes: float

    def __str__(self) -> str:
        return f"{self.seconds:.1f} s ({self.cpu:.1f} s of CPU), {self.megabytes:.0f} MB"


def timed(folder: Path, *command: str) -> Cost:
    start = time.perf_counter()
    with (folder / "log.txt").open("wb") as log:
        process = subprocess.Popen(command, cwd=folder, env=ENVIRONMENT, stdout=log, stderr=log)
        _, status, usage = os.wait4(process.pid, 0)
        process.returncode = os.waitstatus_to_exitcode(status)
    if process.returncode:
        sys.exit(f"{' '.join(command)} failed:\n{(folder / 'log.txt').read_text('utf-8')}")
    peak = usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
    return Cost(time.perf_counter() - start, usage.ru_utime + usage.ru_stime, peak)


def ours(folder: Path, students: int) -> Cost:
    return timed(folder, "aurora", "grade", make_demo(folder, students).name)


def median(costs: list[Cost]) -> Cost:
    return sorted(costs, key=lambda cost: cost.seconds)[len(costs) // 2]


def one_late(folder: Path, number: int) -> Cost:
    """Grade one more student's files in a course that has just been graded."""
    with ZipFile(folder / "turma.zip") as sample, ZipFile(folder / "atrasada.zip", "w") as late:
        owner = sample.namelist()[0].split("/")[0]
        for name in (name for name in sample.namelist() if name.startswith(f"{owner}/")):
            notebook = json.loads(sample.read(name))
            notebook["metadata"]["aurora"]["student"] = {"name": LATE[number], "id": f"99{number}"}
            late.writestr(name.split("/")[1], json.dumps(notebook))
    return timed(folder, "aurora", "grade", "atrasada.zip")


def earlier(checkout: Path, folder: Path, archive: Path) -> Cost:
    command = str(checkout.resolve() / ".venv" / "bin" / "aurora")
    folder.mkdir()
    timed(folder, command, "init", ".")
    return timed(folder, command, "grade", str(archive))


def stock(folder: Path, archive: Path, students: int) -> tuple[float, float]:
    """Grade the first undamaged submissions. Return the start-up and each student's time."""
    init_course(folder)
    (folder / "nbgrader_config.py").unlink()
    names = [f"{stem}.ipynb" for stem in Course(folder).assignment(ASSIGNMENT).notebooks]
    with ZipFile(archive) as sample:
        files = {name: sample.read(name) for name in sample.namelist()}
    owners = dict.fromkeys(name.split("/")[0] for name in files)
    clean = [o for o in owners if all(files.get(f"{o}/{n}", b"").endswith(b"}") for n in names)]
    for owner in clean[:students]:
        (target := folder / "submitted" / owner.split("_")[1] / ASSIGNMENT).mkdir(parents=True)
        for name in names:
            (target / name).write_bytes(files[f"{owner}/{name}"])
    timed(folder, "nbgrader", "generate_assignment", ASSIGNMENT, "--force")
    steps = ("autograde", "generate_feedback")
    whole = sum(timed(folder, "nbgrader", step, ASSIGNMENT).seconds for step in steps)
    idle = sum(timed(folder, "nbgrader", step, ASSIGNMENT).seconds for step in steps)  # all skipped
    return idle, (whole - idle) / students


def disagreements(stock_course: Path, our_course: Path) -> tuple[int, list[str]]:
    """Compare each exercise's score. Return how many were compared, and those that differ."""
    from nbgrader.api import Gradebook

    with (our_course / "reports" / ASSIGNMENT / "grades.csv").open(encoding="utf-8") as table:
        rows = {row["lms_id"]: row for row in csv.DictReader(table)}
    with Gradebook(f"sqlite:///{stock_course / 'gradebook.db'}") as book:
        scores = [
            (submission.student_id, grade.name.removesuffix("-nota"), grade.score)
            for submission in book.assignment_submissions(ASSIGNMENT)
            for notebook in submission.notebooks
            for grade in notebook.grades
        ]
    return len(scores), [f"{id}/{name}" for id, name, got in scores if float(rows[id][name]) != got]


def bomb(folder: Path) -> Cost:
    """Grade one student beside an entry of 2 GB and a folder of 40 entries just under the limit."""
    path = make_demo(folder, 1)
    with ZipFile(path, "a", ZIP_DEFLATED) as archive:
        sizes = {"A_1_assignsubmission_file/a.ipynb": 2047}
        sizes |= {f"B_2_assignsubmission_file/{n}.ipynb": 31 for n in range(40)}
        for name, megabytes in sizes.items():
            with archive.open(name, "w", force_zip64=True) as entry:
                entry.writelines(b" " * 2**20 for _ in range(megabytes))
    return timed(folder, "aurora", "grade", path.name)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--baseline", type=Path)
    parser.add_argument("--stock-students", type=int, default=3)
    parser.add_argument("--large", type=int, default=10 * CLASS)
    parser.add_argument("--bombs", action="store_true")
    options = parser.parse_args()
    with TemporaryDirectory() as scratch:
        root = Path(scratch)
        ours(root / "warm-up", 1)
        small = median([ours(root / f"small-{n}", CLASS) for n in range(5)])
        archive = root / "small-0" / "turma.zip"
        print(f"aurora grade, {CLASS} students: {small}")
        if options.baseline:
            earlier(options.baseline, root / "warm-up-0", root / "warm-up" / archive.name)
            print(f"  the baseline: {(old := earlier(options.baseline, root / 'old', archive))}")
            print(f"  {small.seconds / old.seconds:.2f} of its time (target: at most 1)")
        large = ours(root / "large", options.large)
        print(f"aurora grade, {options.large} students: {large}")
        print(f"  {large.seconds / small.seconds:.1f} times as long (target for 2000: at most 11)")
        late = median([one_late(root / "large", number) for number in range(len(LATE))])
        print(f"aurora grade, one late student more: {late}")
        print(f"  {late.seconds / large.seconds:.2f} of the full run (target: at most 0.1)")
        if options.bombs:
            print(f"aurora grade, 3.2 GB of zip bombs: {bomb(root / 'bomb')}")
        idle, each = stock(root / "stock", archive, options.stock_students)
        total = idle + CLASS * each
        print(f"nbgrader: {idle:.1f} s to start, {each:.1f} s a student, {total:.0f} s for {CLASS}")
        print(f"  aurora grade is {total / small.seconds:.0f} times faster (target: at least 500)")
        if options.baseline:
            print(f"  the baseline is {total / old.seconds:.0f} times faster")
        compared, different = disagreements(root / "stock", archive.parent)
        print(f"scores equal to nbgrader's: {compared - len(different)} of {compared}", *different)


if __name__ == "__main__":
    main()
