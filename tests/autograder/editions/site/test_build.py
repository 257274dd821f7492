"""What `aurora site` refuses to do, and what it leaves alone."""

import json
import re
import shutil
from xml.etree import ElementTree
from zipfile import ZipFile

import nbformat
import pytest

from aurora.errors import AuroraError
from aurora.notebook import cells
from autograder.cli.site import command
from autograder.course import bundled
from autograder.editions.local.outline import outline
from autograder.editions.site import build, runtime
from autograder.editions.site.packages import kernel_files
from autograder.editions.site.pages import site_files


def test_only_self_study_ships_the_scoring():
    units = outline(bundled() / "release")
    graded, study = (kernel_files(each, units).keys() for each in ("release", "study"))
    assert {name.split("/")[0] for name in graded} == {"aurora", "site_kernel.py", "traitlets"}
    assert {"autograder/study.py", "autograder/scoring/__init__.py"} <= study - graded
    assert not any("gradebook" in name or "bundled" in name for name in study)


@pytest.mark.parametrize("leaked", ["source", "notebooks"])
def test_a_notebook_with_the_key_is_never_published_as_graded(tmp_path, leaked):
    shutil.copytree(bundled() / "release", tmp_path / "release")
    shutil.copy(bundled() / leaked / "agentes/02_permissoes.ipynb", tmp_path / "release/agentes")
    with pytest.raises(AuroraError, match=r"02_permissoes\.ipynb não é um caderno em branco"):
        build.build_site(tmp_path / "site", tmp_path, graded=True)
    assert not (tmp_path / "site").exists()


def test_a_folder_with_other_files_is_left_alone(tmp_path):
    (tmp_path / "index.html").write_text("meu site", encoding="utf-8")
    with pytest.raises(AuroraError, match="já tem outros arquivos"):
        build.build_site(tmp_path, bundled(), graded=False)
    assert [path.read_text(encoding="utf-8") for path in tmp_path.iterdir()] == ["meu site"]


def test_a_rebuild_removes_the_old_site_and_nothing_else(tmp_path):
    target = tmp_path / "site"

    def install(*names):
        build._install(dict.fromkeys(names, b""), target, build._previous_entries(target))

    install("index.html", "files/solucoes.ipynb", "velho.js")
    (target / "CNAME").touch()
    install("index.html", "files/prova.ipynb")
    left = {path.name for path in target.rglob("*") if path.is_file()}
    assert left == {"index.html", "prova.ipynb", "CNAME", build.MANIFEST}


def test_a_failed_download_says_so_and_leaves_nothing(tmp_path, monkeypatch):
    monkeypatch.setenv("AURORA_CACHE", str(tmp_path))
    monkeypatch.setenv("PIP_NO_INDEX", "1")
    with pytest.raises(AuroraError, match="Confira a conexão"):
        runtime.runtime(lambda _: None)
    assert list(tmp_path.iterdir()) == []


@pytest.fixture
def no_python(tmp_path, monkeypatch):
    monkeypatch.setattr(build, "runtime", lambda _: tmp_path / "no runtime")


def test_a_teachers_solutions_are_published_only_when_asked_for(tmp_path, no_python):
    own_course(tmp_path / "notebooks")
    with pytest.raises(AuroraError, match=r"--graded.*--self-study"):
        command(tmp_path / "site", course=tmp_path)
    assert not (tmp_path / "site").exists()
    command(tmp_path / "site", self_study=True, course=tmp_path)
    assert (tmp_path / "site/index.html").exists()


def test_a_package_holds_what_was_asked_for_and_replaces_only_a_package(tmp_path, no_python):
    own_course(tmp_path / "notebooks")
    options = {"graded": False, "scorm": True}
    for name in ("a", "z"):
        build.build_site(tmp_path / "p.zip", tmp_path, assignments=[name], **options)
        with ZipFile(tmp_path / "p.zip") as package:
            manifest = ElementTree.fromstring(package.read("imsmanifest.xml"))
            names = {*package.namelist()} - {"imsmanifest.xml"}
        assert {file.get("href") for file in manifest.findall(".//{*}file")} == names
        assert [n.split("/")[1] for n in names if n.endswith(".ipynb")] == [name]
        assert manifest.find(".//{*}item").get("identifier") == "aurora"  # Moodle keeps work by it

    with ZipFile(tmp_path / "entregas.zip", "w") as other:
        other.writestr("ana.ipynb", "{}")
    for target, given, cause in [
        ("entregas.zip", options, "não é um pacote do curso"),
        ("pasta", options, "como curso.zip"),
        ("q.zip", {"graded": False}, "acrescente --scorm"),
        ("q.zip", options | {"assignments": ["b"]}, "A atividade"),
    ]:
        with pytest.raises(AuroraError, match=cause):
            build.build_site(tmp_path / target, tmp_path, **given)


def own_course(folder):
    """A course on another subject, whose lessons carry its content as after `build`."""
    content = {
        "course.toml": 'format = 1\nname = "Química"\ntitle = "Água"\nstandalone = true\n'
        '[assignments]\nz = "Primeira"\na = "Segunda"',
        "exercises/gelo/exercise.toml": 'format = 1\nkind = "fill"\ntitle = "Gelo"\nprompt = "É?"',
    }
    sources = [f"import aurora\naurora.prepare({content!r})", cells.render("gelo", None)]
    for name in ("a", "z"):
        about = {"format": 1, "assignment": name, "notebook": "01", "edition": "study"}
        notebook = nbformat.v4.new_notebook(metadata={"aurora": about})
        notebook.cells = [
            nbformat.v4.new_code_cell(source, metadata={"aurora": {"role": role}})
            for source, role in zip(sources, ("setup", "answer"), strict=True)
        ]
        (folder / name).mkdir(parents=True)
        nbformat.write(notebook, folder / name / "01.ipynb")
    return folder


def test_a_course_on_another_subject_carries_nothing_of_the_shipped_one(tmp_path):
    units = outline(folder := own_course(tmp_path / "notebooks"))
    files = site_files(folder, units, "study", tmp_path / "no runtime")
    page = files["index.html"].decode()
    assert page.index(">Primeira</h2>") < page.index(">Segunda</h2>")
    assert json.loads(files["manifest.webmanifest"])["name"] == "Química"
    files |= kernel_files("study", units)
    shipped_words = re.compile(b"Oficinas? (Aurora|de Planilhas)|Passo 7|pode prosseguir")
    assert [name for name, content in files.items() if shipped_words.search(content)] == []
    assert [name for name in files if name.startswith(("aurora/content", "aurora/labs"))] == []


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("exercises/gelo", "exercises/neve", "não pôde ser mostrada"),
        ("{", "", "Não foi possível ler"),
    ],
)
def test_a_lesson_that_cannot_be_shown_stops_the_build(tmp_path, no_python, old, new, cause):
    lesson = own_course(tmp_path / "notebooks") / "a/01.ipynb"
    lesson.with_name("02_x.ipynb").write_bytes(
        lesson.read_bytes().replace(b'"01"', b'"02_x"').replace(old.encode(), new.encode())
    )
    with pytest.raises(AuroraError, match=f"02_x.ipynb.*{cause}|{cause}.*02_x.ipynb"):
        build.build_site(tmp_path / "site", tmp_path, graded=False)
    assert not (tmp_path / "site").exists()
