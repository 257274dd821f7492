"""Settings and fixtures for every test."""

import gc
import os
import shutil
import sys
from functools import partial
from pathlib import Path

import nbval.kernel
import pytest
from hypothesis import settings

from autograder.course import Course, bundled
from tests.browser.driver import find_browser
from tests.kernels import TRANSPORT

collect_ignore = ["fixtures"]  # nbval would take the notebooks there for tests

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")

# Kernels and commands that the tests start belong to this environment, activated or not.
os.environ["PATH"] = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])
os.environ.setdefault("OMP_NUM_THREADS", "1")

gc.set_threshold(100_000)  # a worker holds many modules, and each full collection walks them all

# nbval reads no Jupyter configuration.
nbval.kernel.KernelManager = partial(nbval.kernel.KernelManager, **TRANSPORT)


@pytest.fixture(scope="session")
def references():
    """The reference solution of every exercise, by id."""
    course = Course(bundled())
    return {
        question.exercise: question.reference
        for name in course.assignments()
        for question in course.assignment(name).questions
    }


def pytest_collection_modifyitems(items):
    """Start the slow browser tests first, so that parallel workers finish together."""
    items.sort(key=lambda item: item.path.parent.name != "browser")


def pytest_terminal_summary(terminalreporter):
    if not find_browser():
        terminalreporter.write_sep("!", "NO BROWSER FOUND: NO WIDGET WAS TESTED", red=True)
        terminalreporter.write_line(
            "Install Chromium or Chrome, or set AURORA_BROWSER to its path."
        )
    if not shutil.which("npm"):
        terminalreporter.write_sep(
            "!", "NO npm FOUND: axe-core AND scorm-again WERE SKIPPED", red=True
        )
