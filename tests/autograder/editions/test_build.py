import shutil

import nbformat
import pytest

from aurora.errors import AuroraError
from aurora.notebook import cells
from autograder.course import Course, bundled
from autograder.editions.build import build
from autograder.editions.init import init_course

LESSON = "agentes/04_ciclo_e_registro.ipynb"


@pytest.fixture
def course(tmp_path):
    """A course of one lesson, which builds quickly."""
    for edition in ("source", "release", "notebooks"):
        (tmp_path / edition / "agentes").mkdir(parents=True)
        shutil.copy(bundled() / edition / LESSON, tmp_path / edition / LESSON)
    return Course(tmp_path)


def rewrite(path, exercise, source, **metadata):
    notebook = nbformat.read(path, 4)
    (cell,) = (cell for cell in notebook.cells if cells.exercise_of(cell.source) == exercise)
    cell.source = source
    cell.outputs = [nbformat.v4.new_output("stream", text=source)]
    notebook.metadata.update(metadata)
    nbformat.write(notebook, path)


def test_a_changed_reference_is_drift_until_rebuilt_and_never_reaches_the_hand_out(course):
    assert build(course, check=True).changed == []
    changed = cells.render("execucao", "segredo")
    rewrite(course.root / "source" / LESSON, "execucao", changed, widgets={"value": "segredo"})
    with pytest.raises(AuroraError, match=f"notebooks/{LESSON}"):
        build(course, check=True)

    assert [path.as_posix() for path in build(course).changed] == [f"notebooks/{LESSON}"]
    assert "segredo" in (course.root / "notebooks" / LESSON).read_text(encoding="utf-8")
    assert "segredo" not in (course.root / "release" / LESSON).read_text(encoding="utf-8")
    assert "segredo" in [question.reference for question in course.assignment("agentes").questions]
    assert not (course.root / "gradebook.db").exists()


def test_answers_typed_into_a_generated_notebook_are_set_aside(course):
    rewrite(course.root / "notebooks" / LESSON, "execucao", cells.render("execucao", "minha"))
    build(course)
    (kept,) = (course.root / "respostas-guardadas").iterdir()
    assert "minha" in kept.read_text(encoding="utf-8")
    assert build(course, check=True).changed == []


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        ('aurora.answer("execucao", 1, "sem fim', "alterado à mão"),
        (cells.render("execucao", None), "sem a solução"),
        (cells.render("outro", "x"), "“outro” não existe"),
        (cells.render("ciclo", ["x"]), "aparece de novo"),
    ],
)
def test_a_broken_source_is_named_and_nothing_is_written(course, source, cause):
    rewrite(course.root / "source" / LESSON, "execucao", source)
    with pytest.raises(AuroraError, match=f"04_ciclo.*{cause}"):
        build(course)
    for edition in ("release", "notebooks"):
        generated = (course.root / edition / LESSON).read_bytes()
        assert generated == (bundled() / edition / LESSON).read_bytes()


def test_a_reference_that_no_student_could_pick_is_refused(tmp_path, references):
    init_course(tmp_path)
    wrong = dict.fromkeys(references["permissoes"], "lua")
    path = tmp_path / "source/agentes/02_permissoes.ipynb"
    rewrite(path, "permissoes", cells.render("permissoes", wrong))
    with pytest.raises(AuroraError, match="“lua” não é uma das opções"):
        build(Course(tmp_path))


def test_init_keeps_what_a_teacher_changed(tmp_path):
    assert init_course(tmp_path) == []
    (tmp_path / "nbgrader_config.py").write_text("# minha", encoding="utf-8")
    assert tmp_path / "nbgrader_config.py" in init_course(tmp_path)
    assert (tmp_path / "nbgrader_config.py").read_text(encoding="utf-8") == "# minha"
    assert Course(tmp_path).assignments() == Course(bundled()).assignments()


def test_a_folder_that_is_no_course_is_explained(tmp_path):
    with pytest.raises(AuroraError, match="aurora init"):
        build(Course(tmp_path))
