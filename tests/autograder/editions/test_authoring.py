"""A teacher makes the course their own, from a course folder."""

import json
import shutil
from pathlib import Path

import nbformat
import pytest
from nbformat import v4

from aurora import calls, session
from aurora.catalog.carried import catalog_of
from aurora.errors import AuroraError
from aurora.notebook import cells
from autograder import study
from autograder.course import Course, bundled
from autograder.editions.adding import add
from autograder.editions.build import build
from autograder.editions.init import init_course

KINDS = ("choice", "matching", "ordering", "table", "fill", "register", "text", "scenario")
OURS = "atividade/01_exercicios.ipynb"


@pytest.fixture
def folder(tmp_path, monkeypatch):
    """An empty course with one question, by a relative path."""
    monkeypatch.chdir(tmp_path)
    init_course(folder := Path("Ciências do 6º ano"), empty=True)
    add(Course(folder), "choice", "agua")
    return folder


@pytest.fixture
def kernel(monkeypatch):
    """Run a notebook's set-up cell, and return the kernel's checkers."""
    monkeypatch.setattr(session, "_carried", [])
    monkeypatch.setattr(calls, "checkers", {})

    def open_notebook(path):
        found = nbformat.read(path, 4).cells
        exec(next(cell.source for cell in found if "aurora.prepare(" in cell.source), {})
        return calls.checkers

    return open_notebook


def said(course):
    return "\n".join(build(course).warnings)


def edit(path, old, new):
    text = path.read_text(encoding="utf-8")
    assert old in text
    path.write_text(text.replace(old, new, 1), encoding="utf-8")


def test_each_sample_works_as_it_comes_and_only_self_study_gets_the_key(folder, kernel):
    for kind in KINDS:
        add(Course(folder), kind, f"meu_{kind}", "semana1")
    course = Course(folder)
    assert "nota toda" not in said(course)
    checkers = kernel(folder / "notebooks/semana1/01_exercicios.ipynb")
    questions = course.assignment("semana1").questions
    assert [checkers[q.exercise](q.reference)["fraction"] for q in questions] == [1] * len(KINDS)
    missed = checkers["meu_choice"]({"poca": "solidificou"})["marks"][0]
    assert missed["hint"] == "Para virar gelo, a água precisaria perder calor."
    assert checkers["meu_text"]("O sol esquenta o mar, e a água sobe e depois desce.")["review"]

    hand_out = (folder / "release/semana1/01_exercicios.ipynb").read_text(encoding="utf-8")
    for secret in (missed["hint"], "fotossíntese", "faz a água evaporar", "não fica aqui"):
        assert secret not in hand_out
    carried = catalog_of(json.loads(hand_out))
    assert carried.exercise_names() == sorted(f"meu_{kind}" for kind in KINDS)
    assert carried.about.name == folder.name


def test_a_reworded_question_and_a_new_hint_reach_the_student(tmp_path, kernel):
    init_course(tmp_path)
    for path in [*tmp_path.glob("source/*/*.ipynb")]:
        if path.stem != "03_aprovacao":
            path.unlink()
    exercise = tmp_path / "content/exercises/barreiras"
    edit(exercise / "exercise.toml", "Ligue cada situação", "Associe cada caso")
    edit(exercise / "hints.toml", "Silêncio não conta como um sim.", "Quem cala não consente.")
    build(Course(tmp_path))

    hand_out = tmp_path / "release/agentes/03_aprovacao.ipynb"
    assert kernel(hand_out) == {}
    assert session.catalog().exercise("barreiras").prompt.startswith("Associe cada caso")
    assert "Quem cala" not in hand_out.read_text(encoding="utf-8")
    checked = kernel(tmp_path / "notebooks/agentes/03_aprovacao.ipynb")["barreiras"]
    assert "Quem cala" in checked({"caso_a": "so_o_aprovado"})["marks"][0]["hint"]


def test_a_source_notebook_finds_the_content_of_its_course(folder, kernel, monkeypatch):
    monkeypatch.chdir(folder / "source/atividade")
    kernel(Path("01_exercicios.ipynb"))
    assert session.catalog().exercise_names() == ["agua"]


def test_a_notebook_with_no_set_up_cell_is_given_one(folder):
    notebook = nbformat.read(path := folder / "source" / OURS, 4)
    del notebook.cells[1]
    nbformat.write(notebook, path)
    build(Course(folder))
    assert catalog_of(nbformat.read(folder / "release" / OURS, 4)).exercise_names() == ["agua"]


def test_points_are_set_in_the_exercises_file_and_reach_every_cell(folder):
    edit(folder / "content/exercises/agua/exercise.toml", "points = 10", "points = 7.5")
    assert Course(folder).assignment("atividade").questions[0].points == 7.5
    assert "agua vale 7.5" in said(Course(folder))
    for edition in ("source", "release"):
        assert nbformat.read(folder / edition / OURS, 4).cells[-1].metadata.nbgrader.points == 7.5
    assert build(Course(folder), check=True).changed == []


def test_init_over_a_folder_with_no_content_keeps_the_points_in_its_cells(tmp_path):
    shutil.copytree(bundled() / "source/agentes", tmp_path / "source/agentes")
    edit(tmp_path / "source/agentes/03_aprovacao.ipynb", '"points": 12', '"points": 20')
    init_course(tmp_path)
    points = {q.exercise: q.points for q in Course(tmp_path).assignment("agentes").questions}
    assert points["barreiras"] == 20


def test_build_removes_what_has_no_source_and_nothing_of_the_teachers(folder):
    add(Course(folder), "fill", "folha", "semana2")
    build(Course(folder))
    (mine := folder / "release/slides/aula.txt").parent.mkdir()
    mine.write_text("minha", encoding="utf-8")
    shutil.rmtree(folder / "source/semana2")
    build(Course(folder))
    assert sorted(path.name for path in (folder / "release").iterdir()) == ["atividade", "slides"]
    assert [path.name for path in (folder / "notebooks").iterdir()] == ["atividade"]


@pytest.mark.parametrize(
    ("file", "old", "new", "message"),
    [
        ("exercise", "prompt =", "promt =", "“promt”.*quis dizer “prompt”"),
        ("exercise", 'title = "Os estados da água"', "", "“title”: está faltando"),
        ("exercise", '"Os estados da água"', '" "', "“title”: está em branco"),
        ("exercise", 'prompt = "', 'prompt = "" # ', "“prompt”: está em branco"),
        ("exercise", '"Evaporou"', '""', "“items, nº 1, options, nº 2, text”: está em branco"),
        ("exercise", '"choice"', '"escolha"', "“kind”.*Valem: .*matching"),
        ("exercise", "points = 10", 'points = "dez"', "“points”: escreva um número"),
        ("exercise", "points = 10", "points = -1", "“points”.*negativo"),
        ("exercise", "points = 10", "points = 7,5", "linha 7.*decimais com ponto"),
        ("exercise", '"Os estados da água"', "“Água”", "linha 6.*aspas retas"),
        ("exercise", "points = 10", "points = 1\npoints = 2", "linha 8.*já apareceu"),
        ("exercise", 'id = "copo"', 'id = "poca"', "“items, nº 2, id”.*se repete"),
        ("exercise", 'text = "Evaporou"', 'txt = "E"', "“items, nº 1, options, nº 2, txt”"),
        ("exercise", "format = 1", "", "“format”.*format = 1"),
        ("exercise", "format = 1", "format = 9", "“format”.*mais nova"),
        ("hints", "marks.copo", "marks.cpo", "“marks.cpo”.*quis dizer “copo”"),
        ("hints", "when.solidificou", "when.gelo", "“marks.poca.when”.*Valem: condensou"),
        ("hints", "hint =", "dica =", "“marks.poca.dica”"),
    ],
)
def test_a_mistake_in_content_names_the_file_the_key_and_the_remedy(
    folder, file, old, new, message
):
    edit(folder / f"content/exercises/agua/{file}.toml", old, new)
    with pytest.raises(AuroraError, match=f"agua.{file}.toml, .*{message}"):
        build(Course(folder))
    assert not (folder / "release").exists()


def test_files_in_windows_1252_build_alike(folder):
    build(Course(folder))
    for path in (folder / "content").rglob("*.toml"):
        path.write_bytes(path.read_text(encoding="utf-8").encode("cp1252"))
    build(Course(folder), check=True)


def test_files_that_nothing_reads_are_named(folder):
    exercise = folder / "content/exercises/agua"
    shutil.copytree(exercise, exercise.with_name("copia"))
    (exercise / "hints.toml").rename(exercise / "hints.toml.txt")
    printed = said(Course(folder))
    assert "hints.toml.txt não é lido" in printed
    assert "copia não chega aos estudantes" in printed


def test_content_that_has_no_effect_is_named(folder):
    add(Course(folder), "text", "chuva")
    add(Course(folder), "workplace", "loja")
    add(Course(folder), "fill", "folha")
    assert "ainda é a do exemplo" not in said(Course(folder))
    exercises = folder / "content/exercises"
    shutil.copy(exercises / "chuva/rubric.toml", exercises / "agua")
    shutil.copy(exercises / "agua/hints.toml", exercises / "chuva")
    edit(exercises / "chuva/exercise.toml", "a água do mar pode virar chuva", "nasce um rio")
    edit(folder / "content/course.toml", "\n[assignments]", '\n[assignments]\natividde = "Um"')
    printed = said(Course(folder))
    for warning in (
        "rubric.toml não é lido",
        "hints.toml não é lido",
        "loja.toml não chega",
        "de chuva ainda é a do exemplo",
        "quis dizer “atividade”",
    ):
        assert warning in printed


def test_rubrics_of_the_first_release_move_to_their_exercises_once(folder):
    add(Course(folder), "text", "chuva", "semana2")
    rubric = folder / "content/exercises/chuva/rubric.toml"
    (early := folder / "rubricas").mkdir()
    for name in "ab":
        text = f'exercise = "chuva" # {name}\n{rubric.read_text(encoding="utf-8")}'
        (early / f"{name}.toml").write_text(text, encoding="cp1252")
    rubric.unlink()
    build(Course(folder))
    assert rubric.read_text(encoding="utf-8") == text
    assert [path.name for path in early.iterdir()] == ["a.toml.antiga"]
    assert build(Course(folder)).changed == []


def test_a_stored_notebook_that_carries_an_early_rubric_still_checks(folder, kernel):
    add(Course(folder), "text", "chuva")
    edit(folder / "content/exercises/chuva/rubric.toml", "\nformat", '\nexercise = "chuva"\nformat')
    build(Course(folder))
    edit(folder / "notebooks" / OURS, "exercises/chuva/rubric.toml", "rubricas/minha.toml")
    marks = kernel(folder / "notebooks" / OURS)["chuva"]("A água sobe.")["marks"]
    assert [mark["id"] for mark in marks] == ["evaporacao", "condensacao"]


def test_the_model_answer_is_whichever_of_its_file_and_its_cell_was_edited(folder):
    def reference():
        return Course(folder).assignment("atividade").questions[-1].reference

    file = add(Course(folder), "text", "chuva")[-1]
    file.write_bytes("O sol é quente, e a água do mar sobe e vira nuvem.\r\n".encode("cp1252"))
    assert reference() == "O sol é quente, e a água do mar sobe e vira nuvem."
    build(Course(folder))
    assert "vira nuvem" in (folder / "notebooks" / OURS).read_text(encoding="utf-8")
    assert "vira nuvem" not in (folder / "release" / OURS).read_text(encoding="utf-8")
    edit(folder / "source" / OURS, "vira nuvem", "vira chuva")
    build(Course(folder))
    assert file.read_text(encoding="utf-8").strip() == reference()
    assert reference().endswith("vira chuva.")
    assert build(Course(folder)).changed == []


@pytest.mark.parametrize(
    ("kind", "name", "assignment", "cause"),
    [
        ("choice", "agua", None, "Já existe"),
        ("fill", "AGUA", None, "Já existe"),
        ("choise", "b", None, "quis dizer “choice”"),
        ("fill", "../fora", None, "não serve como id"),
        ("fill", "agua-nota", None, "não serve como id"),
        ("fill", "b", "../fora", "não serve como nome"),
    ],
)
def test_new_refuses_and_writes_nothing(folder, kind, name, assignment, cause):
    before = {path: path.is_file() and path.read_bytes() for path in Path().rglob("*")}
    with pytest.raises(AuroraError, match=cause):
        add(Course(folder), kind, name, assignment)
    assert {path: path.is_file() and path.read_bytes() for path in Path().rglob("*")} == before


def test_init_never_mixes_two_courses(folder):
    with pytest.raises(AuroraError, match="já tem outro curso"):
        init_course(folder)


def test_self_study_names_an_answer_pasted_from_the_model(references):
    model = references["correcao"]
    pasted = study.check("correcao", model, f"Bom, {model.replace('porque', 'pois')}")
    assert pasted["copied"]
    assert "resposta-modelo" in pasted["note"]
    own = "O envio não está no contrato, e por isso eu bloquearia a proposta. " * 6
    assert not study.check("correcao", model, own)["copied"]


def test_ordinary_nbgrader_cells_go_out_with_a_stub_in_portuguese(folder):
    flags = {"grade": True, "solution": True, "locked": False, "points": 5, "schema_version": 3}
    notebook = nbformat.read(path := folder / "source" / OURS, 4)
    for name, make in {"texto": v4.new_markdown_cell, "codigo": v4.new_code_cell}.items():
        notebook.cells.append(
            make("segredo = 1", metadata={"nbgrader": flags | {"grade_id": name}})
        )
    nbformat.write(notebook, path)
    build(Course(folder))
    for edition in ("release", "notebooks"):
        assert "segredo" not in (folder / edition / OURS).read_text(encoding="utf-8")
        for cell in nbformat.read(folder / edition / OURS, 4).cells[-2:]:
            assert "ESCREVA" in cell.source == cell.metadata.aurora.original


@pytest.mark.parametrize(
    ("kind", "source", "flags", "remedy"),
    [
        ("markdown", cells.render("agua", {"poca": "evaporou"}), {}, "iria para os estudantes"),
        ("code", "import autograder.kernel", {"grade_id": "rio-nota"}, "pontos de rio"),
        ("markdown", "", {"solution": True, "grade_id": "questão 1"}, "sem acento"),
        ("markdown", "", {"solution": True, "grade_id": "agua"}, "já tem o ID"),
        ("code", "", {"grade": True, "grade_id": "q"}, "faltam os pontos"),
        ("code", "### BEGIN SOLUTION", {"solution": True, "grade_id": "q"}, "END SOLUTION"),
        ("code", "### BEGIN HIDDEN TESTS\n### END HIDDEN TESTS", {}, "Autograder tests"),
    ],
)
def test_a_slip_in_a_cell_names_the_notebook_the_cell_and_the_remedy(
    folder, kind, source, flags, remedy
):
    notebook = json.loads((path := folder / "source" / OURS).read_bytes())
    notebook["cells"].append({"cell_type": kind, "source": source, "metadata": {"nbgrader": flags}})
    path.write_text(json.dumps(notebook), encoding="utf-8")
    with pytest.raises(AuroraError, match=f"exercicios.ipynb, célula 5 .*{remedy}"):
        build(Course(folder))
