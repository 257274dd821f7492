"""A new course for each test. Copying one is quicker than `init`, and keeps one seed."""

import shutil

import pytest

from tests.autograder import classroom as room


@pytest.fixture(scope="session")
def pristine(tmp_path_factory):
    return room.new_course(tmp_path_factory.mktemp("modelo"))


@pytest.fixture
def course(pristine, tmp_path):
    return room.Course(shutil.copytree(pristine.root, tmp_path / "curso"))
