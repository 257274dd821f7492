import json
import os
import subprocess
import sys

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
