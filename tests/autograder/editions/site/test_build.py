"""What `aurora site` refuses to do, and what it leaves alone."""

import shutil

import pytest

from aurora.errors import AuroraError
from autograder.course import bundled
from autograder.editions.local.outline import outline
from autograder.editions.site import build, runtime
from autograder.editions.site.packages import kernel_files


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


def test_without_node_the_message_says_what_to_install(tmp_path, monkeypatch):
    monkeypatch.setenv("AURORA_CACHE", str(tmp_path))
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(AuroraError, match=r"instale o Node\.js"):
        runtime.runtime(lambda _: None)
    assert list(tmp_path.iterdir()) == []
