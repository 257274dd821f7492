"""Running nbgrader's own command line on a course folder."""

import subprocess
import sys

from nbgrader.api import Gradebook

from tests.kernels import TRANSPORT

# As `python -m nbgrader`, less an optional import of jsonschema's that doubles the time to start.
START = """import runpy, sys
sys.modules["rfc3987_syntax"] = None
runpy.run_module("nbgrader", run_name="__main__", alter_sys=True)"""


def nbgrader(folder, *arguments):
    command = [sys.executable, "-c", START, *map(str, arguments)]
    command += [f"--KernelManager.{name}={value}" for name, value in TRANSPORT.items()]
    done = subprocess.run(command, cwd=folder, capture_output=True, encoding="utf-8")
    assert done.returncode == 0, done.stderr


def scores(course, student, assignment="agentes"):
    """The points in the gradebook, by exercise."""
    with Gradebook(f"sqlite:///{course / 'gradebook.db'}") as gradebook:
        submission = gradebook.find_submission(assignment, student)
        assert submission.max_score == 100
        return {
            grade.name.removesuffix("-nota"): grade.score
            for notebook in submission.notebooks
            for grade in notebook.grades
        }
