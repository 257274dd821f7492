"""A student's folder that is filled from a teacher's course, and kept up with it."""

import shutil

import nbformat
import pytest

from aurora.errors import AuroraError
from aurora.notebook import cells
from autograder.course import bundled
from autograder.editions.local.folder import prepare

LESSON = "agentes/04_ciclo_e_registro.ipynb"


@pytest.fixture
def course(tmp_path):
    shutil.copytree(bundled() / "notebooks/agentes", tmp_path / "curso/notebooks/agentes")
    return tmp_path / "curso"


def rewrite(path, old, new):
    notebook = nbformat.read(path, 4)
    [cell] = [cell for cell in notebook.cells if old in cell.source]
    cell.source = cell.source.replace(old, new)
    nbformat.write(notebook, path)


def test_the_teachers_changes_arrive_and_the_answers_stay(course, tmp_path):
    prepare(folder := tmp_path / "meu", course, graded=False)
    mine = cells.render("execucao", "a minha")
    rewrite(folder / LESSON, cells.render("execucao", None), mine)
    rewrite(course / "notebooks" / LESSON, "# Passo 4", "# Novo passo 4")
    (folder / "agentes/03_aprovacao.ipynb").write_text("danificado, mas meu", encoding="utf-8")
    rewrite(course / "notebooks/agentes/03_aprovacao.ipynb", "# Passo 3", "# Novo passo 3")
    (course / "notebooks/agentes/07_revisao.ipynb").unlink()

    said = []
    prepare(folder, course, graded=False, announce=said.append)
    sources = [cell.source for cell in nbformat.read(folder / LESSON, 4).cells]
    assert mine in sources
    assert any(source.startswith("# Novo passo 4") for source in sources)
    assert (folder / "agentes/03_aprovacao.ipynb").read_bytes() == b"danificado, mas meu"
    assert not (folder / "agentes/07_revisao.ipynb").exists()
    assert [line.split()[1] for line in said] == ["mudou", "foi"]


def test_the_shipped_course_is_never_added_to_a_teachers(course, tmp_path):
    prepare(tmp_path / "meu", course, graded=False)
    assert prepare(tmp_path / "meu", bundled(), graded=False) == 0
    assert not (tmp_path / "meu/laboratorios").exists()


def test_two_courses_are_never_mixed(course, tmp_path):
    prepare(tmp_path / "meu", bundled(), graded=False)
    with pytest.raises(AuroraError, match="escolha outra pasta"):
        prepare(tmp_path / "meu", course, graded=False)

    prepare(tmp_path / "outro", course, graded=False)
    (course / "notebooks/agentes").rename(course / "notebooks/quimica")
    with pytest.raises(AuroraError, match="já guarda outro curso"):
        prepare(tmp_path / "outro", course, graded=False)
    assert (tmp_path / "outro" / LESSON).exists()
