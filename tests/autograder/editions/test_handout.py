"""What leaves a course folder: hand-outs, and next term's folder."""

import io
import json
import re
import shutil
from zipfile import ZipFile

import pytest
from nbgrader.converters import GenerateAssignment
from nbgrader.coursedir import CourseDirectory
from traitlets.config.loader import PyFileConfigLoader

from aurora import kinds
from aurora.catalog.carried import catalog_of
from aurora.errors import AuroraError
from autograder.course import Course, bundled
from autograder.editions.adding import add
from autograder.editions.build import build
from autograder.editions.handout import hand_out_zip
from autograder.editions.init import init_course
from autograder.editions.next_term import start_next_term
from autograder.files import course_files, write_whole
from autograder.publishing.editions import SAVE_CELLS
from autograder.rules.tasks import task_named, tasks_of, turma_of

RULES = """format = 1
scale = 100  # como a secretaria pede
[late]
percent = 10
excused = ["Dora Mentirinha"]  # atestado da Dora
[tasks.semana1]
assignment = "agentes"
steps = [1, 3]
due = 2027-03-10T23:59:00-03:00
[tasks.plantao]
assignment = "plantao"
[tasks.recuperacao]
assignment = "plantao"
replaces = "plantao"
"""


def read(path):
    return json.loads(path.read_bytes())


def held(folder):
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in course_files(folder)}


@pytest.fixture(scope="module")
def term(tmp_path_factory):
    """A course with tasks and a question of its own, and what its build said."""
    init_course(root := tmp_path_factory.mktemp("turma"))
    for folder in root.glob("source/*/"):
        if folder.name not in ("agentes", "plantao"):
            shutil.rmtree(folder)
    write_whole(root / "avaliacao.toml", RULES)
    write_whole(root / "source/agentes/gabarito.txt", "segredo")
    write_whole(root / "content/exercises/relato/reviewed.jsonl", '{"text": "Dora"}')
    add(Course(root), "text", "minha", step=3)
    warnings = "\n".join(build(Course(root)).warnings)
    return Course(root), warnings


def test_each_new_course_has_a_seed_of_its_own_and_keeps_it(tmp_path):
    for name in "aba":
        init_course(tmp_path / name)
    seeds = [turma_of(Course(root).catalog) for root in (tmp_path / "a", tmp_path / "b", bundled())]
    assert len(set(seeds)) == 3
    for path in (tmp_path / "a").glob("[rn]*/plantao/*.ipynb"):
        assert turma_of(catalog_of(read(path))) == seeds[0]
    assert build(Course(tmp_path / "a"), check=True).changed == []


def test_a_tasks_hand_out_has_its_steps_its_name_and_no_dead_link(term):
    course, _ = term
    files = held(folder := course.root / "tarefas/semana1")
    assert [name.removeprefix("agentes/") for name in files] == [
        "01_fluxo_ou_agente.ipynb",
        "03_aprovacao.ipynb",
        "imagens/barreiras.svg",
        "imagens/fluxo_e_agente.svg",
    ]
    first, last = map(read, sorted(folder.glob("*/*.ipynb")))
    assert first["metadata"]["aurora"]["task"] == "semana1"
    assert first["cells"][-1]["source"][-1].endswith("aprovação](03_aprovacao.ipynb)")
    assert "termina aqui" in last["cells"][-1]["source"][-1]
    for path in course.root.glob("tarefas/*/*/*.ipynb"):
        for target in re.findall(r"\]\(([\w./]+)\)", path.read_text(encoding="utf-8")):
            assert (path.parent / target).is_file()
    zipped = ZipFile(io.BytesIO(hand_out_zip(course, task_named(course, "semana1"))))
    assert {name: zipped.read(name) for name in zipped.namelist()} == files


def test_a_teachers_question_stands_in_its_step_before_the_closing_text(term):
    cells = read(term[0].root / "tarefas/semana1/agentes/03_aprovacao.ipynb")["cells"]
    assert [cell["id"] for cell in cells[-4:-1]] == ["barreiras-nota", "minha", "minha-nota"]
    with pytest.raises(AuroraError, match=r"não tem o passo 12\. Valem: 1, 2"):
        add(term[0], "text", "outra", step=12)


@pytest.mark.parametrize(
    ("notebook", "name"), [("01_turnos", "turnos"), ("02_contrato", "contrato")]
)
def test_a_make_up_has_cases_of_its_own(term, notebook, name):
    def cases(catalog):
        exercise = catalog.exercise(name)
        return kinds.module(exercise.kind).solved(exercise, "2026001")

    first, again = (
        catalog_of(read(term[0].root / f"tarefas/{task}/plantao/{notebook}.ipynb"))
        for task in ("plantao", "recuperacao")
    )
    assert turma_of(again) == task_named(term[0], "recuperacao").turma(term[0])
    assert cases(term[0].catalog) == cases(first) != cases(again)


def test_build_names_what_students_dont_get_and_takes_reviews_out_of_content(term):
    course, warnings = term
    assert "O exercício permissoes, de 02_permissoes, não vale nota" in warnings
    assert "source/agentes/gabarito.txt não vai para os estudantes" in warnings
    assert [path.parts[-3] for path in course.root.rglob("gabarito.txt")] == ["source"]
    assert [path.parts[-3] for path in course.root.rglob("reviewed.jsonl")] == ["revisoes"]


def test_build_and_nbgrader_hand_out_only_what_is_used_or_listed(tmp_path):
    init_course(tmp_path, empty=True)
    for step in (1, 2):
        add(Course(tmp_path), "fill", f"folha{step}", "aula", step)
    notebook = read(path := tmp_path / "source/aula/02_exercicios.ipynb")
    notebook["cells"][0]["source"] = "![x](figuras/uma%20flor.png) Não procure gabarito.txt."
    notebook["cells"][1]["source"] += ["\nimport ajuda\nopen('dados.csv')"]
    notebook["cells"][-1]["source"].insert(2, "open('esperado.csv')\n")
    write_whole(path, json.dumps(notebook))
    given = ["ajuda.py", "dados.csv", "figuras/uma flor.png", "leituras/a.pdf"]
    for name in (*given, "gabarito.txt", "esperado.csv", "figuras/prova.png", ".oculto"):
        write_whole(path.parent / name, "x")
    about = tmp_path / "content/course.toml"
    write_whole(about, b'hand_out = ["aula/leituras"]\n' + about.read_bytes())
    build(Course(tmp_path))
    built = held(tmp_path / "release/aula")
    assert list(built)[2:] == given
    config = PyFileConfigLoader(str(tmp_path / "nbgrader_config.py")).load_config()
    steps = [step for step in config.GenerateAssignment.preprocessors if step != SAVE_CELLS]
    layout = CourseDirectory(root=str(tmp_path), assignment_id="aula")
    GenerateAssignment(layout, preprocessors=steps, no_database=True, force=True).start()
    assert held(tmp_path / "release/aula").keys() == built.keys()
    assert not (tmp_path / "release/aula/.oculto").exists()


def test_a_task_that_is_gone_takes_its_hand_out_and_nothing_of_the_teachers(tmp_path):
    init_course(tmp_path, empty=True)
    add(Course(tmp_path), "fill", "folha", "aula")
    write_whole(tmp_path / "tarefas/minhas/aula/lista.txt", "minha")
    for name in ("um", "dois"):
        write_whole(tmp_path / "avaliacao.toml", f'format = 1\ntasks.{name}.assignment = "aula"')
        build(Course(tmp_path))
    assert sorted(path.name for path in tmp_path.glob("tarefas/*")) == ["dois", "minhas"]


def test_next_term_has_the_same_course_a_new_seed_and_nobodys_data(term, tmp_path):
    shutil.copytree(term[0].root, (last := Course(tmp_path / "antiga")).root)
    shutil.copy(bundled() / "autograder/scoring/text/model.json", last.root / "text-model.json")
    for name in ("gradebook.db", "reports/a.csv", "source/agentes/lista.csv", "content/a.toml"):
        write_whole(last.root / name, "Dora")
    write_whole(last.root / "nbgrader_config.py", "c.CourseDirectory.db_url = 'sqlite:///Dora'")
    before = held(last.root)
    assert "não foi copiado" in start_next_term(last, tmp_path / "nova")[0]
    files, course = held(tmp_path / "nova"), Course(tmp_path / "nova")
    assert not [name for name, data in files.items() if re.search(rb"\bDora\b", data)]
    assert course.model is None
    assert b"scale = 100  # como a secretaria pede" in files["avaliacao.toml"]
    assert turma_of(course.catalog) != turma_of(last.catalog)
    assert [(t.name, t.questions, t.due) for t in tasks_of(course)] == [
        (t.name, t.questions, None) for t in tasks_of(last)
    ]
    with pytest.raises(AuroraError, match="não está vazia"):
        start_next_term(course, last.root)
    assert held(last.root) == before
