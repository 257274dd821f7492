"""The labs' explorers, and what importing them costs."""

import subprocess
import sys
from itertools import product

import pytest

from aurora.labs import framework
from aurora.labs.errors import MissingExtraError
from aurora.labs.explorers import EXPLORERS


def every_view(explorer):
    names = [control.id for control in explorer.controls]
    choices = product(*(control.options for control in explorer.controls))
    return [explorer.show(dict(zip(names, chosen, strict=True))).text for chosen in choices]


@pytest.mark.parametrize("name", EXPLORERS)
def test_every_choice_shows_something_and_the_choices_matter(name):
    if name.startswith("lab3"):
        pytest.importorskip("pydantic_ai")
    views = every_view(EXPLORERS[name])
    assert all(views)
    assert len(set(views)) >= min(len(views), 2)


def test_without_its_extra_lab_3_says_so_plainly(monkeypatch):
    monkeypatch.setitem(sys.modules, "pydantic_ai", None)
    with pytest.raises(MissingExtraError, match=r"python3 start\.py") as raised:
        framework.require()
    panels = [explorer for name, explorer in EXPLORERS.items() if name.startswith("lab3")]
    assert {view for panel in panels for view in every_view(panel)} == {str(raised.value)}


def test_importing_the_labs_loads_neither_sqlite_nor_the_framework_nor_threads():
    script = "import sys, aurora.labs.explorers, autograder.scoring.labs; print(*sys.modules)"
    loaded = set(subprocess.check_output([sys.executable, "-c", script], text=True).split())
    assert "aurora.labs.store.database" in loaded
    assert not loaded & {"sqlite3", "pydantic_ai", "concurrent.futures", "multiprocessing"}
