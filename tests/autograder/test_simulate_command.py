import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

from aurora.simulation import FIELDS


def simulate(*arguments):
    command = [sys.executable, "-m", "autograder", "simulate", *arguments]
    legacy = os.environ | {"PYTHONIOENCODING": "cp1252"}
    return subprocess.run(command, capture_output=True, encoding="utf-8", env=legacy)


def test_json_is_the_register_alone():
    done = simulate("aurora", "consultar fonte", "enviar mensagens", "preparar rascunho", "--json")
    first, second = json.loads(done.stdout)
    assert list(first) == list(FIELDS)
    assert (second["etapa"], second["estado"]) == (2, "encerrado: fora do escopo")
    assert (done.returncode, "preparar rascunho" in done.stderr) == (0, True)


def test_a_granted_approval_releases_the_send():
    done = simulate("envio_com_aprovacao", "enviar mensagens", "--approval", "concedida")
    assert "Aprovação: válida\nAção executada: executada" in done.stdout


def test_an_unknown_scenario_gets_one_plain_line():
    done = simulate("lua", "consultar fonte")
    assert done.returncode == 1
    assert done.stderr.startswith("Erro: O cenário “lua” não existe.")
    assert len(done.stderr.splitlines()) == 1


def test_a_course_folder_adds_its_own_scenario(tmp_path):
    (folder := tmp_path / "content" / "scenarios").mkdir(parents=True)
    shutil.copy(Path(__file__).parents[1] / "fixtures" / "biblioteca.toml", folder)
    options = ("--approval", "concedida", "--course", str(tmp_path))
    assert "renovado uma vez" in simulate("biblioteca", "renovar empréstimo", *options).stdout
