"""The two ways to install: `start.py` in a checkout, and the wheel."""

import os
import subprocess
import sys
import tomllib
import zipfile

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

import start
from autograder.files import course_files


@pytest.fixture
def commands(tmp_path, monkeypatch):
    """Point start.py at an empty checkout, and collect what it would run."""
    for name in ("pyproject.toml", "constraints.txt", "python"):
        (tmp_path / name).touch()
    for name, path in {"ROOT": tmp_path, "VENV": tmp_path, "PYTHON": tmp_path / "python"}.items():
        monkeypatch.setattr(start, name, path)
    ran = []
    monkeypatch.setattr(start, "succeeds", lambda *command, **_: ran.append(command) or True)
    return ran


def test_start_installs_once_and_again_when_a_pin_changes(commands, tmp_path):
    for testing in (False, False, True, True, False):
        start.install(testing)
    (tmp_path / "constraints.txt").write_text("pandas==9", encoding="utf-8")
    start.install(testing=False)
    installed = [command[-1] for command in commands if "--editable" in command]
    assert installed == [".[labs]", ".[labs,test]", ".[labs]"]


def test_a_failed_installation_is_explained_and_tried_again(commands, monkeypatch):
    monkeypatch.setattr(start, "succeeds", lambda *command, **_: "install" not in command)
    for _ in range(2):
        with pytest.raises(SystemExit, match="A instalação falhou"):
            start.install(testing=False)


def test_the_checkout_is_found_under_an_accented_path_in_any_code_page(tmp_path, monkeypatch):
    root = tmp_path / "Área de trabalho"
    path = root / ".venv/Lib/site-packages/_editable_impl_oficinas_aurora.pth"
    path.parent.mkdir(parents=True)
    path.write_text(str(root), encoding="utf-8")
    monkeypatch.setattr(start, "ROOT", root)
    monkeypatch.setattr(start, "VENV", root / ".venv")
    start.point_to_checkout()
    assert (path.parent / path.read_bytes().decode("cp1252").strip()).resolve() == root.resolve()


def test_every_dependency_is_pinned_within_its_range():
    lines = (start.ROOT / "constraints.txt").read_text(encoding="utf-8").splitlines()
    pins = {pin.name: next(iter(pin.specifier)).version for pin in map(Requirement, lines)}
    project = tomllib.loads((start.ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    for group in (project["dependencies"], *project["optional-dependencies"].values()):
        for wanted in map(Requirement, group):
            assert pins[canonicalize_name(wanted.name)] in wanted.specifier


def test_the_wheel_carries_the_course_and_works_away_from_the_checkout(tmp_path):
    build = [sys.executable, "-m", "hatchling", "build", "--target=wheel", "-d", tmp_path]
    subprocess.run(build, cwd=start.ROOT, check=True)
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        names = wheel.namelist()
        wheel.extractall(tmp_path / "installed")
    for package in ("aurora", "autograder"):
        files = course_files(start.ROOT / package)
        assert {file.relative_to(start.ROOT).as_posix() for file in files} <= set(names)
    assert any(name.endswith("labextensions/oficinas-aurora/package.json") for name in names)

    def aurora(*arguments):
        env = os.environ | {"PYTHONPATH": str(tmp_path / "installed")}
        subprocess.run(
            [sys.executable, "-m", "autograder", *arguments], cwd=tmp_path, env=env, check=True
        )

    carried = tmp_path / "installed/autograder/bundled/nbgrader_config.py"
    assert carried.read_bytes() == (start.ROOT / "nbgrader_config.py").read_bytes()
    carried.write_text("# wheel", "utf-8")
    aurora("init", "curso")
    aurora("build", "--course", "curso", "--check")
    assert (tmp_path / "curso/nbgrader_config.py").read_text(encoding="utf-8") == "# wheel"
    assert (tmp_path / "curso/content/exercises/relato/rubric.toml").is_file()
