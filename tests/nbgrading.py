"""Running nbgrader's own command line on a course folder."""

import subprocess
import sys

from nbgrader.api import Gradebook

from tests.kernels import TRANSPORT


def nbgrader(folder, *arguments):
    command = [sys.executable, "-m", "nbgrader", *map(str, arguments)]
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
