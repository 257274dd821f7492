"""Filling a student's folder, and finding the lessons in it."""

import json
import shutil

import pytest

from aurora.errors import AuroraError
from autograder.course import bundled
from autograder.editions.local.folder import prepare
from autograder.editions.local.home import start_page
from autograder.editions.local.outline import outline

FIRST = "01_fluxo_ou_agente.ipynb"


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


@pytest.mark.parametrize(("graded", "edition"), [(False, "study"), (True, "release")])
def test_a_new_folder_gets_the_wanted_edition(tmp_path, graded, edition):
    prepare(tmp_path / "meu curso", bundled(), graded=graded)
    course, shifts, _, labs = outline(tmp_path / "meu curso")
    assert (shifts.assignment, labs.assignment) == ("plantao", "laboratorios")
    assert (course.assignment, course.edition, labs.edition) == ("agentes", edition, edition)
    assert [lesson.title[:7] for lesson in course.lessons] == [f"Passo {n}" for n in range(1, 8)]
    assert sum(len(lesson.exercises) for lesson in course.lessons) == 11
    assert any((tmp_path / "meu curso/agentes/imagens").glob("*.svg"))


def test_only_missing_files_are_copied(tmp_path):
    prepare(tmp_path, bundled(), graded=False)
    (tmp_path / "agentes" / FIRST).write_text("danificado, mas meu", encoding="utf-8")
    before = contents(tmp_path)
    (tmp_path / "agentes/02_permissoes.ipynb").unlink()
    assert prepare(tmp_path, bundled(), graded=False) == 1
    assert contents(tmp_path) == before


@pytest.mark.parametrize("opened", ["", "agentes"])
def test_a_fetched_hand_out_is_opened_as_it_came(tmp_path, opened):
    shutil.copytree(bundled() / "release/agentes", tmp_path / "agentes")
    before = contents(tmp_path)
    prepare(tmp_path / opened, bundled(), graded=False)
    assert contents(tmp_path) == before
    [unit] = outline(tmp_path / opened)
    assert all((tmp_path / opened / lesson.path).is_file() for lesson in unit.lessons)


@pytest.mark.parametrize(
    ("edition", "place", "cause"),
    [
        ("notebooks", "", "estudo livre"),
        ("source", "", "professor"),
        ("source", "source", "professor"),
    ],
)
def test_editions_are_never_mixed(tmp_path, edition, place, cause):
    shutil.copytree(bundled() / edition, tmp_path / place, dirs_exist_ok=True)
    before = contents(tmp_path)
    with pytest.raises(AuroraError, match=cause):
        prepare(tmp_path, bundled(), graded=True)
    assert contents(tmp_path) == before


def test_a_file_is_not_a_folder(tmp_path):
    (tmp_path / "notas.txt").touch()
    with pytest.raises(AuroraError, match="é um arquivo"):
        prepare(tmp_path / "notas.txt", bundled(), graded=False)


def test_copies_renames_and_strangers(tmp_path):
    shutil.copytree(bundled() / "release/agentes", tmp_path, dirs_exist_ok=True)
    shutil.copy(tmp_path / FIRST, tmp_path / "01_fluxo_ou_agente (1).ipynb")
    (tmp_path / "02_permissoes.ipynb").rename(tmp_path / "minhas respostas.ipynb")
    (tmp_path / "03_aprovacao.ipynb").write_bytes(b"\xff{")
    (tmp_path / "outro.ipynb").write_text("[]", encoding="utf-8")
    [unit] = outline(tmp_path)
    paths = [lesson.path for lesson in unit.lessons]
    assert paths[:3] == [FIRST, "minhas respostas.ipynb", "03_aprovacao.ipynb"]
    assert len(paths) == 7


def test_a_title_stays_text_on_the_start_page(tmp_path):
    notebook = json.loads((bundled() / "release/agentes" / FIRST).read_bytes())
    notebook["cells"][0]["source"] = "# </script><img src=x>"
    (tmp_path / FIRST).write_text(json.dumps(notebook), encoding="utf-8")
    page = start_page(outline(tmp_path), {"auroraStudent": "server"}, "static/", "home.js", [])
    assert "img src=x" in page
    assert "<img src=x" not in page
