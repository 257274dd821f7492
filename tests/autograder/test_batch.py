"""The short cuts past nbgrader's start-up leave it working as ever."""

import subprocess
import sys
from pathlib import Path

import nbgrader
from alembic.script import ScriptDirectory
from sqlalchemy import create_engine

from autograder.nbgrader_adapter import tables
from tests.autograder import classroom as room

BATCH = """
import sys
from autograder.cli._batch import prepare_batch
prepare_batch()
import autograder.desk.receiving
print({"nbformat", "requests", "setuptools", "alembic"} & set(sys.modules))
from nbgrader.auth import Authenticator
from nbgrader.utils import unzip
import nbformat
unzip("a.zip", ".")
print(isinstance(Authenticator, type), nbformat.v4.new_notebook().nbformat)
"""


def test_what_grading_leaves_unloaded_is_there_when_called(tmp_path):
    room.deliver(tmp_path / "a.zip", {"nota.txt": "dez"})
    said = subprocess.check_output([sys.executable, "-c", BATCH], cwd=tmp_path, encoding="utf-8")
    assert said.splitlines() == ["set()", "True 4"]
    assert (tmp_path / "nota.txt").read_text(encoding="utf-8") == "dez"


def test_a_new_gradebook_has_the_revision_that_alembic_names():
    head = ScriptDirectory(str(Path(nbgrader.__file__).parent / "alembic")).get_current_head()
    with create_engine("sqlite://").begin() as connection:
        tables.create(connection)
        assert connection.exec_driver_sql("SELECT * FROM alembic_version").all() == [(head,)]
