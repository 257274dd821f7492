"""The labs' explorers, and what importing them costs."""

import subprocess
import sys
from itertools import product

import pytest

from aurora.labs import framework
from aurora.labs.errors import MissingExtraError
from aurora.labs.explorers import EXPLORERS
from aurora.labs.framework import recorder, recording


def every_view(explorer):
    names = [control.id for control in explorer.controls]
    choices = product(*(control.options for control in explorer.controls))
    return [explorer.show(dict(zip(names, chosen, strict=True))).text for chosen in choices]


@pytest.mark.parametrize("name", EXPLORERS)
def test_every_choice_shows_something_and_the_choices_matter(name):
    views = every_view(EXPLORERS[name])
    assert all(views)
    assert len(set(views)) >= min(len(views), 2)


def test_without_its_extra_lab_3s_code_says_so_plainly(monkeypatch):
    monkeypatch.setitem(sys.modules, "pydantic_ai", None)
    with pytest.raises(MissingExtraError, match=r"python3 start\.py"):
        framework.require()


def test_the_recording_is_what_the_framework_does_today():
    pytest.importorskip("pydantic_ai")
    stored = recording.FILE.read_text(encoding="utf-8")
    assert stored == recorder.record(), "Run: python -m aurora.labs.framework.recorder"


@pytest.mark.parametrize("name", [name for name in EXPLORERS if name.startswith("lab3")])
def test_without_its_extra_a_panel_shows_the_same_results_labelled_as_recorded(name, monkeypatch):
    pytest.importorskip("pydantic_ai")
    live = every_view(EXPLORERS[name])
    monkeypatch.setitem(sys.modules, "pydantic_ai", None)
    labels, replayed = zip(*(v.split("\n", 1) for v in every_view(EXPLORERS[name])), strict=True)
    assert list(replayed) == live
    assert all("Resultado gravado" in label for label in labels)
    assert not any("gravado" in view for view in live)


def test_importing_the_labs_loads_neither_sqlite_nor_the_framework_nor_threads():
    script = "import sys, aurora.labs.explorers, autograder.scoring.labs; print(*sys.modules)"
    loaded = set(subprocess.check_output([sys.executable, "-c", script], text=True).split())
    assert "aurora.labs.store.database" in loaded
    assert not loaded & {"sqlite3", "pydantic_ai", "concurrent.futures", "multiprocessing"}
